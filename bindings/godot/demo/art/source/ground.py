"""The ground: a row of tiles for each terrain.

In every row but the grass's, a tile's column has a bit for each corner that the terrain covers:
1 top left, 2 top right, 4 bottom left and 8 bottom right. Columns from 15 on are all full tiles.
"""

import math
from collections.abc import Callable
from random import Random

from canvas import CLEAR, Canvas, sheet

SIDE = 16
COLUMNS = 24
FULL = 15
TUFTS = ["G.G .G.", "G..G .GG.", "..G G.G .G.", "f.f .f.", "ff", "G G", ".f f."]
FLOWERS = [".w. wyw .w. .F.", ".y. yoy .y. .F.", "i.. F.i ..F", "w...w ..w..", ".99. 9887 .GGG"]
UNDERGROWTH = ["F.F .F.", "F..F .FF.", "..F F.F .F.", "g.g .g.", "F.F.F .FFF."]
PEBBLES = ["nn MM", "M..M", "MMM", "n", "MM... ...MM"]
RUBBLE = ["99. 987 .77", "NN", "9", "99 NN", "G.G .F."]
RIPPLES = [".UU. U..U", "UUU", "UUvvU"]
LILY = ".444. 44i44 344.. .333."


def cover(corners: int, x: int, y: int, roughness: float) -> float:
    """Returns how far a pixel is inside the terrain, from 0 to 1. Tiles agree along their edges."""
    across, down = (x + 0.5) / SIDE, (y + 0.5) / SIDE
    weights = ((1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down)
    turn = 2 * math.pi
    wobble = math.sin(turn * (2 * across + down)) + math.sin(turn * (across - 3 * down) + 1)
    inside = sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1)
    return inside + wobble * roughness


def banded(bands: dict[float, str], roughness: float) -> Callable[[int, int, int], str]:
    """Colours a pixel by the deepest band that it is in."""
    def colour(corners: int, x: int, y: int) -> str:
        depth = cover(corners, x, y, roughness)
        return [CLEAR, *(band for start, band in bands.items() if depth >= start)][-1]
    return colour


def planks(corners: int, x: int, y: int) -> str:
    if not corners >> (x // 8 + y // 8 * 2) & 1:
        return CLEAR
    return "d" if y % 4 == 3 or (x, y // 4) in ((3, 0), (11, 2)) else "e"


def scatter(tile: Canvas, sprites: list[str], count: int, random: Random) -> Canvas:
    for _ in range(count):
        tile.stamp(random.choice(sprites), random.randrange(12), random.randrange(13))
    return tile


def terrain(colour: Callable[[int, int, int], str], details: list[str]) -> list[Canvas]:
    random = Random(1)
    tiles = [Canvas(SIDE, SIDE) for _ in range(COLUMNS)]
    for column, tile in enumerate(tiles):
        for y in range(SIDE):
            for x in range(SIDE):
                tile.put(x, y, colour(min(column, FULL), x, y))
        if details and column > FULL:
            scatter(tile, details, column % 3, random)
    return tiles


def grass() -> list[Canvas]:
    random = Random(2)
    tiles = [Canvas(SIDE, SIDE) for _ in range(COLUMNS)]
    for column, tile in enumerate(tiles):
        tile.fill(0, 0, SIDE, SIDE, "g")
        scatter(tile, TUFTS, column % 4, random)
    for tile, flower in zip(tiles[-len(FLOWERS):], FLOWERS):
        scatter(tile, [flower], 1, random)
    return tiles


def draw() -> Canvas:
    woodland = terrain(banded({-1: "g", 0.5: "G"}, 0.08), UNDERGROWTH)
    woodland[-1].stamp(".rr. rwrr .WW.", 8, 9)
    water = terrain(banded({0.14: "G", 0.2: "n", 0.4: "m", 0.47: "w", 0.53: "v", 0.64: "U",
                            0.86: "u"}, 0.025), RIPPLES)
    water[-1].stamp(LILY, 5, 6)
    return sheet([
        grass(), woodland,
        terrain(banded({0.36: "G", 0.44: "M", 0.52: "m"}, 0.045), PEBBLES),
        water,
        terrain(banded({0.36: "F", 0.44: "N", 0.52: "z"}, 0.06), RUBBLE),
        terrain(planks, []),
    ])
