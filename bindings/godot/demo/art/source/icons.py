"""Items, marks on the map and the tool bar's pictures, 16 by 16 each."""

from canvas import Canvas, sheet

LOGS = """
...cccccccee.
...bcbbcbedde
...bbbbbbedde
...aaaaaaaee.
.cccccccee...
.bbcbbbeddeee
.bbbbcbeddede
.aaaaaaaeeaee
"""
BERRIES = """
....43....
..ir.3ir..
.irqirrqr.
.rqirqirq.
dddddddddd
cdcdcdcdcb
.cbcbcbcb.
..bbbbbb..
"""
MEAT = """
..rrrr.....
.riirrr....
rirrrrrq...
rrrrrrrq...
qrrrrrqq...
.qqrrqqw...
..qqqq.wwww
........wW.
........w..
"""
MEAL = """
...w..w....
..w..w.....
...........
.ddddddddd.
doyo4ooyood
cdoooro4odb
.cdddddddb.
.ccccccbbb.
...bbbbb...
"""
POINTER = "w...... ww..... www.... wwww... wwwww.. wwwwww. wwwwwwW wwwwW.. wW.wW.. ...wW.."
AXE = """
.....99....
....9998.c.
...99988cb.
...9988cb7.
....9.cb77.
.....cb....
....cb.....
...cb......
..cb.......
.cb........
.b.........
"""
WALL = """eeeeeeeeeeee dddddddddddd bbbbbbbbbbbb cccccccccccc cccbcccccbcc aaaaaaaaaaaa
          cccccccccccc bbbbbbcbbbbb aaaaaaaaaaaa cccccccccccc bbbbbbbbbbbb"""
DOOR = """.dddddddd. dcaaaaaacb daUuUuUuab daUuUuUuab daVVVVVVab daUuUuUuab daUuUuyuab daUuUuUuab
          daVVVVVVab daUuUuUuab daUuUuUuab"""
BED = """d........... d........... dwww.......d dwwwwrrrrrrd dWWWwrorrord cWWWWqqqqqqc
         cccccccccccc b..........b"""
CRATE = """eeeeeeeeeee dbbbbbbbbdc dbccccccddc dbcccccddbc dbccccddcbc dbccddcccbc dbcddccccbc
           dbddcccccbc dddbbbbbbbc ccccccccccc"""
BOW = """..cccc....9w .....cc..d99 ..W....cd... ...W...dc... ....W.d..c.. .....d...c.. ....d.W..cc.
         ...d...W..c. rrd.....W.c. .rr.......c. .r.........."""
CROSS = "rr.....rr rrr...rrr .rrr.rrr. ..rrrrr.. ...rrr... ..rrrrq.. .rrq.rrq. rrq...rrq qq.....qq"
SWORD = """.........ww ........w98 .......w98. ......w98.. .y...w98... .yy.w98.... ..yy98.....
           ...yy...... ..b.yy..... yb...y..... yy........."""
PERSON = """..oooooo.. .oooooooo. .oOssssOo. .Osksskso. .OsksskSO. ..SssssS.. ..UUUUUU.. .UUUUUUUu.
            .sUUUUUus."""
PICTURES = [LOGS, BERRIES, MEAT, MEAL, POINTER, AXE, WALL, DOOR, BED, CRATE, BOW, CROSS, SWORD,
            PERSON]


def centred(sprite: str) -> Canvas:
    rows = sprite.split()
    return Canvas(16, 16).stamp(sprite, (16 - len(rows[0])) // 2, (16 - len(rows)) // 2).outline()


def plan(sprite: str) -> Canvas:
    """Draws what is yet to be built: a white outline, with its dark lines on clear blue."""
    canvas = centred(sprite)
    canvas.pixels = {at: "w" if colour == "k" else "-" if colour in "abVqw" else "~"
                     for at, colour in canvas.pixels.items()}
    return canvas


def badge(sprite: str) -> Canvas:
    return Canvas(16, 16).stamp(sprite, 7, 2).outline().outline("w")


def pallet() -> Canvas:
    canvas = Canvas(16, 16)
    for x in (2, 12):
        canvas.fill(x, 1, 2, 14, "b")
    for y in (1, 6, 11):
        canvas.stamp("dddddddddddddd dcdddddddddcdd dddddddddddddd cccccccccccccc", 1, y)
    return canvas


def draw() -> Canvas:
    marks = [badge("..99... .998d.. .98d8.. ..d.... .d..... d......"),
             badge("....44 ..ir4. ..rrir ....rr"),
             plan(WALL), plan(DOOR), plan(BED), pallet()]
    return sheet([[*map(centred, PICTURES), *marks]])
