"""Colonists and raiders: four frames of 32 by 32 for each animation, with the feet at y 24.

The parts are drawn once, with H and h for hair, C and x for clothes and P for trousers.
"""

from typing import NamedTuple

from canvas import Canvas, recolour

HEAD = """
.ssssss.
ssssssss
ssssssss
Ssssssss
Ssskssks
Ssskssks
.SSssss.
"""
CLOSED_EYES = HEAD.replace("Ssskssks\nSsskssks", "Ssssssss\nSskkskks")
SHORT = ".......... ...HHHHH.. ..HHHHHHH. .HHHHHHHHH .hHHhHHhH. .hhh...... .hh....... .h........"
LONG = """.......... ...HHHHH.. ..HHHHHHH. .HHHHHHHHH hHHHHh.hHH hHHh.....h hHh....... hHh.......
          hHh....... hhh....... .hh......."""
BUN = ".HH....... HHHhHHHH.. hHhHHHHHH. .hHHHHHHHH .hHHHh..H. .hhh...... .hh....... .........."
BEARD = SHORT.replace(".h........", ".h........ ..hHHHHHH. ....hHHh..")
STRAW_HAT = "...eeee... ..eeeeed.. ..rrrrrq.. eeeeeeeeeee .dddddddd. .hh....... .h........"
HOOD = """...CCCC... ..CCCCCC.. .CCCCCCCC. xCCCCCCCCC xCCxxxxxxC xCx....... xCx....... xCx.......
          .xx......."""
HELMET = """w........w w..8998..w Ww899987wW .88998877. .66666666. .hh...6... .hh....... .h........
            ..hHHHHHH. ...hHHHh.."""
TORSO = "xCCCCC xCCCCC xCCCCC aaayaa"
STAND = "..PPPPPP.. ..PP..PP.. ..aa..aaa."
STRIDE = "..PPPPPP.. .PPP..PPa. .aa....aa."
PASS = "..PPPPPP.. ...aPPP... .....aaa.."
BRACE = "..PPPPPP.. .PP....PP. .aa....aaa"
BLANKET = """wwwwwwwwww CCCCCCCCCx CCCCCCCCCx xCCCCCCCxx xxxxxxxxxx"""


class Look(NamedTuple):
    hair: str
    colours: str  # What stands for each letter of "HhCxPsS".


class Held(NamedTuple):
    """The arms and what is in the hands, at an offset from the top left of the torso."""
    sprite: str
    x: int
    y: int


class Pose(NamedTuple):
    held: Held
    legs: str = STAND
    lean: int = 0
    bob: int = 0


COLONISTS = [Look(LONG, "oOUuasS"), Look(SHORT, "bayoVsS"), Look(STRAW_HAT, "bawWVtT"),
             Look(BUN, "ydlV6sS"), Look(BEARD, "98uVasS"), Look(LONG, "6kir6tT"),
             Look(HOOD, "ba32asS"), Look(SHORT, "6kvUbtT")]
RAIDER = Look(HELMET, "Oqrq6sS")

DOWN = Held(".x.... .x.... .s....s", 0, 0)
FORWARD = Held("..x... s..xs.", -1, 1)
BACK = Held(".x...... s......s", -1, 1)
LIFT = Held("s........s s........s C........C C........C .C......C.", -2, -4)
BASKET = Held("""..ir.ir... .irqirqir. dddddddddd .cdcdcdcb. ..cbcbcb.. .......... ..........
                 ..........""" + " " + LIFT.sprite, -2, -12)
AXE_UP = Held("99b.... 98b.... 87.b... ...b... ....b.. ....b.. ....s.. ....ss. .....C.", -4, -8)
AXE_HIGH = Held("....b99 ....b89 ...b.89 ...b... ..b.... ..b.... .ss.... CC.....", 5, -6)
AXE_DOWN = Held("CCssbbbbbb ........88 .......899 .......999", 3, 1)
AXE_HIT = Held(".............y ...........y.. CCssbbbbbb.... ........88..w. .......899.... "
               ".......999.y..", 3, -1)
REACH = Held(".......s ....CCC. xCCC..s. ...CCC..", 2, -1)
BOWL = Held("....ooo. xCsbcccb ....bbb.", 1, 1)
SIP = Held("....ooo. ...bcccb ..Csbbb. xC......", 2, -2)
SWORD_UP = Held("...w ...9 ...9 ...9 ...9 ..yyy .Cs. C...", 5, -6)
SWORD_SWING = Held("..ww..... ....ww... ......9w. .....9.ww ....9...w .y.9....w ..y...... "
                   "Cs.y.....", 5, -6)
SWORD_OUT = Held("....y...... CCCsy99999w ....y......", 3, 0)
BOW = Held("....Wc.. ....W.c. ....W..c ....W..c CCCCWssc ....W..c ....W..c ....W.c. ....Wc..",
           3, -4)
BOW_DRAWN = Held("....Wc.... ...W..c... ..W....c.. .W.....c.. sdddddddd9 .W.....c.. ..W....c.. "
                 "...W..c... ....Wc....", 3, -4)

POSES = {
    "idle": [Pose(DOWN), Pose(DOWN), Pose(DOWN, bob=1), Pose(DOWN, bob=1)],
    "walk": [Pose(FORWARD, STRIDE), Pose(DOWN, PASS, bob=-1), Pose(BACK, STRIDE),
             Pose(DOWN, PASS, bob=-1)],
    "work": [Pose(AXE_UP, BRACE, -1), Pose(AXE_HIGH, BRACE), Pose(AXE_HIT, BRACE, 1, 1),
             Pose(AXE_DOWN, BRACE, 1)],
    "carry": [Pose(LIFT, STRIDE), Pose(LIFT, PASS, bob=-1)] * 2,
    "haul": [Pose(BASKET, STRIDE), Pose(BASKET, PASS, bob=-1)] * 2,
    "gather": [Pose(FORWARD, BRACE), Pose(REACH, BRACE, 1), Pose(REACH, BRACE, 1, 1),
               Pose(DOWN, BRACE, 0, 1)],
    "eat": [Pose(BOWL, bob=1), Pose(BOWL, bob=1), Pose(SIP, bob=1), Pose(SIP)],
    "fight": [Pose(SWORD_UP, BRACE, -1), Pose(SWORD_SWING, BRACE), Pose(SWORD_OUT, STRIDE, 2, 1),
              Pose(SWORD_UP, BRACE)],
    "shoot": [Pose(BOW, BRACE), Pose(BOW_DRAWN, BRACE), Pose(BOW_DRAWN, BRACE, -1),
              Pose(BOW, BRACE, -1)],
}


def dress(look: Look, parts: list[tuple[str, int, int]]) -> Canvas:
    canvas = Canvas(32, 32)
    for sprite, x, y in parts:
        canvas.stamp(recolour(sprite, "HhCxPsS", look.colours), x, y)
    return canvas.outline()


def figure(look: Look, pose: Pose, head: str = HEAD) -> Canvas:
    x, y = 13 + pose.lean, 17 + pose.bob
    return dress(look, [("PPPPPP", 13, 20), (pose.legs, 11, 21), (TORSO, x, y),
                        (head, x - 1, y - 7), (look.hair, x - 2, y - 9),
                        (pose.held.sprite, x + pose.held.x, y + pose.held.y)])


def asleep(look: Look, step: int) -> Canvas:
    canvas = dress(look, [(CLOSED_EYES, 12, 11), (look.hair, 11, 9), (BLANKET, 11, 18)])
    return canvas.stamp("wwww ..w. .w.. wwww", 21 + step % 2, 7 - step)


def downed(look: Look, step: int) -> Canvas:
    canvas = Canvas(32, 32)
    for (x, y), colour in figure(look, Pose(DOWN), CLOSED_EYES).pixels.items():
        canvas.put(y, 36 - x, colour)
    x, y = ((7, 12), (11, 10), (15, 12), (11, 13))[step]
    return canvas.shadow(16, 25, 10, 2.5).stamp(".y. ywy .y.", x, y)


def draw(look: Look) -> dict[str, list[Canvas]]:
    animations = {name: [figure(look, pose).shadow(16, 24.5, 6, 2) for pose in poses]
                  for name, poses in POSES.items()}
    return animations | {"sleep": [asleep(look, step) for step in range(4)],
                         "downed": [downed(look, step) for step in range(4)]}
