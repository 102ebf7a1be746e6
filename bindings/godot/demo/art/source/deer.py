"""A deer, in frames like those of the people."""

from canvas import Canvas

BODY = """
w.ccccccccc.
wcceccecccccc
.ccccecceccc
.bccccccccce
.bbbeeeebbe.
"""
HEAD_UP = """
e.e..e.e
.ee..ee.
..e..e..
.bcccc..
..cckcc.
..ccccck
.cccee..
.cce....
ccce....
"""
HEAD_DOWN = """
.....e.e
cc...ee.
cccb.e..
.ccccc..
..cckc..
...ccc..
....cc..
....ek..
"""
STAND = ".bb.....bb.. .ba.....ba.. .b.a....b.a. .a.a....a.a."
STRETCH = ".bb......bb.. bb.a....a.bb. b..a....a..ba a............"
GATHER = ".bb.....bb.. ..ba...ab... ...ba.ab.... ...a...a...."


def pose(head: str, head_y: int, legs: str, bob: int = 0) -> Canvas:
    canvas = Canvas(32, 32).stamp(legs, 8, 20 + bob).stamp(BODY, 8, 15 + bob)
    return canvas.stamp(head, 17, head_y + bob).outline().shadow(15, 24.5, 8, 2)


def draw() -> dict[str, list[Canvas]]:
    return {
        "idle": [pose(HEAD_UP, y, STAND) for y in (8, 8, 9, 9)],
        "walk": [pose(HEAD_UP, 8, legs, bob)
                 for legs, bob in ((STRETCH, -1), (STAND, 0), (GATHER, 0), (STAND, -1))],
        "eat": [pose(HEAD_DOWN, y, STAND) for y in (15, 16, 15, 16)],
    }
