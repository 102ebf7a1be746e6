"""What stands on the ground. Each frame is 32 by 48, and its cell is at x 8 to 24, y 30 to 46."""

from random import Random

from canvas import Canvas, ellipse, sheet

Clumps = list[tuple[float, float, float]]

TRUNK = """
.cbbba.
.cbbba.
..cbba.
..cbba.
..cbaa.
..cbba.
..cbba.
.ccbbaa
cb.ba.a
"""
# The centre and radius of each clump of leaves, from the back to the front.
CROWN: Clumps = [(16, 13, 7), (9, 19, 6.5), (23, 19, 6.5), (16, 20, 7), (8, 26, 5.5),
                 (24, 26, 5.5), (16, 28, 6.5)]
SAPLING: Clumps = [(16, 19, 6), (11, 25, 5.5), (21, 25, 5.5), (16, 29, 5.5)]
SHRUB: Clumps = [(16, 36, 4.5), (12.5, 39.5, 4), (19.5, 39.5, 4), (16, 40.5, 3.5)]
BOULDER = """
.....99999......
...999999988....
..99999998887...
..99999988887...
.9899988888777..
.88888888787777.
988888887877777.
8888788877777767
8887888777777667
7888777777776666
.77777767766666.
..666666666666..
"""
STONES = """
.......9998...
......999887..
......988877..
..998.8887776.
.99887.877766.
988877.777666.
887776..6666..
.7666.........
"""
STUMP = ".eeee. eddded ceeeeb cbbbba cbbaba b.ba.a"
BED = """
cddddddddddc
bccccccccccb
bWWWWWWWWWWb
bWwwwwwwwwWb
bWwwwwwwwwWb
bWWWWWWWWWWb
bwwwwwwwwwwb
brrrrrrrrrrb
brorrorrorqb
brrrrrrrrrqb
brrorrorrrqb
brrrrrrrrrqb
bqqqqqqqqqqb
cddddddddddc
bbbbbbbbbbbb
a..........a
"""
HEARTH = """
...98.98.98...
.98aaaaaaaa98.
987aaaaaaaa877
.7acbbaabbca7.
98aaacbbcaaa98
877.98.98.9877
....77.77.77..
"""
FLAMES = [
    "...r.... ...rr... ..ror..r ..roorr. .rooyor. .royyoor rooywyor roywwyor .oywwyo.",
    ".....r.. ....r... ...rr... r.roor.. .rooorr. .royyor. royywoor roywwyor .oywwyo.",
    "..o..... ........ ....rr.. ...ror.. ..rooor. .rooyor. rooyyyor roywwyor .oywwyo.",
    "........ ..r...o. ..rr.... ..ror... .roorr.. .royoor. roywyoor roywwyor .oywwyo.",
]
DOOR = """
dddddddddddddddd
cccccccccccccccc
cccccccccccccccc
dddddddddddddddd
cbaaaaaaaaaaaacb
cbaUuUuUuUuUuacb
cbaUuUuUuUuUuacb
cbaUuUuUuUuUuacb
cbaUuUuUuUuUuacb
cbaVVVVVVVVVVacb
cbaUuUuUuUuUuacb
cbaUuUuUuUyyuacb
cbaUuUuUuUuUuacb
cbaVVVVVVVVVVacb
cbaUuUuUuUuUuacb
cbaUuUuUuUuUuacb
"""


def frame() -> Canvas:
    return Canvas(32, 48)


def leaves(canvas: Canvas, clumps: Clumps, shades: str) -> Canvas:
    """Draws clumps that are lit from the top left. `shades` goes from dark to light."""
    random = Random(3)
    for x, y, radius in clumps:
        for column, row in ellipse(x, y, radius, radius * 0.9):
            light = ((x - column) * 0.45 + (y - row) * 0.9) / radius + (24 - min(y, 30)) / 40
            scallop = 0.22 * ((column + row // 2 * 2) % 4 < 2) + random.random() * 0.12
            canvas.put(column, row, shades[max(0, min(3, int(1.55 + 1.5 * (light + scallop))))])
    return canvas


def tree(clumps: Clumps, shades: str, ink: str) -> Canvas:
    canvas = leaves(frame().stamp(TRUNK, 12, 33), clumps, shades)
    return canvas.outline(ink).shadow(17, 41.5, 11, 4)


def pine(tiers: int) -> Canvas:
    canvas = frame().stamp(TRUNK, 12, 33)
    for tier in range(tiers):
        bottom, reach = 35 - tier * 6, 2.4 * (tiers - tier) + 1.6
        for x in range(32):
            side = (x - 15.5) / reach
            if abs(side) <= 1:
                hem = bottom - (x % 3 == 0) - int(2 * side * side)
                canvas.fill(x, hem, 1, 2, "1")
                top = bottom - 2 - int(10 * (1 - abs(side)))
                for y in range(top, hem + 1):
                    lit = side + 0.15 * ((x + y) % 3)
                    canvas.put(x, y, "4" if lit < -0.45 else "3" if lit < 0.25 else "2")
    return canvas.outline("1").shadow(17, 41.5, 10, 3.5)


def bush(berries: bool) -> Canvas:
    canvas = leaves(frame(), SHRUB, "2345")
    for x, y in ((11, 38), (15, 34), (19, 37), (15, 40), (20, 41)) if berries else ():
        canvas.stamp("ir rq", x, y)
    return canvas.outline("1").shadow(17, 43, 9, 3)


def prop(sprite: str, bottom: int = 44) -> Canvas:
    rows = sprite.split()
    width = len(rows[0])
    canvas = frame().stamp(sprite, 16 - width // 2, bottom - len(rows))
    return canvas.outline().shadow(17, bottom - 0.5, width / 2 + 2, 2.5)


def wall(joins: int) -> Canvas:
    """Draws a log wall that joins its neighbours: 1 north, 2 east, 4 south and 8 west."""
    arms = {1: (12, 14, 8, 14), 2: (12, 26, 16, 6), 4: (12, 26, 8, 12), 8: (4, 26, 16, 6)}
    top = frame()
    top.fill(12, 26, 8, 6, "d")
    for bit, area in arms.items():
        if joins & bit:
            top.fill(*area, "d")
    canvas = frame()
    for x, y in top.pixels:
        if (x, y + 1) not in top.pixels:
            canvas.stamp("a c b a c b a c b a", x, y + 1)
        is_rim = any(near not in top.pixels for near in ((x - 1, y), (x, y - 1), (x, y + 1)))
        canvas.put(x, y, "d" if is_rim else "b" if (x + 1, y) not in top.pixels else "c")
    canvas.outline()
    # The arms were drawn too long, so that no outline crosses a joint.
    canvas.pixels = {(x, y): colour for (x, y), colour in canvas.pixels.items()
                     if 8 <= x < 24 and y >= 22}
    return canvas


def draw() -> Canvas:
    nature = [tree(CROWN, "2345", "1"), tree(SAPLING, "2345", "1"), pine(4), pine(3),
              tree(CROWN, "qOoy", "a"), prop(BOULDER), prop(STONES), bush(True), bush(False),
              prop(STUMP, 42)]
    door = frame().stamp("k" * 16 + DOOR + "k" * 16, 8, 25)
    fires = [prop(HEARTH).stamp(flame, 12, 32) for flame in FLAMES]
    return sheet([nature, [wall(joins) for joins in range(16)], [door, prop(BED, 46), *fires]])
