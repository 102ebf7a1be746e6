#!/usr/bin/env python3
"""Draw valley.txt, the bundled map: a town on a river, between woods and mountains.

The same seed gives the same map. valley.toml refers to the places named here.
"""

import math
import random
from pathlib import Path

WIDTH, HEIGHT = 512, 384
TOWN = (176, 132, 160, 120)
BRIDGES = (70, 191, 310)
WOODS = ((95, 110, 75), (110, 290, 70), (440, 300, 55))

Tiles = list[list[str]]


class Hills:
    """Smooth noise between 0 and 1, with features about `size` tiles across."""

    def __init__(self, rng: random.Random, size: int) -> None:
        self.size = size
        columns, rows = WIDTH // size + 2, HEIGHT // size + 2
        self.heights = [[rng.random() for _ in range(columns)] for _ in range(rows)]

    def at(self, x: int, y: int) -> float:
        (column, dx), (row, dy) = divmod(x, self.size), divmod(y, self.size)
        u, v = (0.5 - 0.5 * math.cos(math.pi * d / self.size) for d in (dx, dy))
        upper, lower = (
            heights[column] * (1 - u) + heights[column + 1] * u
            for heights in self.heights[row:row + 2]
        )
        return upper * (1 - v) + lower * v


def fill(tiles: Tiles, left: int, top: int, width: int, height: int, tile: str) -> None:
    for row in tiles[top:top + height]:
        row[left:left + width] = tile * width


def raise_mountains(tiles: Tiles, rng: random.Random) -> None:
    ranges, ridges, crags = Hills(rng, 64), Hills(rng, 20), Hills(rng, 6)
    for y, row in enumerate(tiles):
        for x in range(WIDTH):
            to_edge = min(x, y, WIDTH - 1 - x, HEIGHT - 1 - y)
            rim = max(0.0, 1 - to_edge / 36)
            height = 0.45 * ranges.at(x, y) + 0.4 * ridges.at(x, y) + 0.15 * crags.at(x, y)
            if height + 0.6 * rim**2 > 0.69 or to_edge == 0:
                row[x] = "#"


def plant_woods(tiles: Tiles, rng: random.Random) -> None:
    for y, row in enumerate(tiles):
        for x in range(WIDTH):
            depth = max(1 - math.hypot(x - cx, y - cy) / radius for cx, cy, radius in WOODS)
            if rng.random() < min(0.1, 0.3 * depth):
                row[x] = "#"


def run_river(tiles: Tiles) -> None:
    for y in range(1, HEIGHT - 1):
        middle = round(376 + 16 * math.sin(y / 37) + 6 * math.sin(y / 13))
        on_bridge = any(abs(y - bridge) < 4 for bridge in BRIDGES)
        fill(tiles, middle - 6, y, 13, 1, ".")
        if not on_bridge:
            fill(tiles, middle - 4, y, 9, 1, "5")


def found_town(tiles: Tiles, rng: random.Random) -> None:
    left, top, width, height = TOWN
    fill(tiles, left - 6, top - 6, width + 12, height + 12, ".")
    for y in range(top + 8, top + height - 12, 18):
        for x in range(left + 9, left + width - 14, 18):
            if abs(x + 6 - WIDTH // 2) < 30 and abs(y + 6 - HEIGHT // 2) < 20:
                continue  # The market square.
            across, down = rng.randint(9, 13), rng.randint(8, 12)
            fill(tiles, x, y, across, down, "#")
            fill(tiles, x + 1, y + 1, across - 2, down - 2, ".")
            fill(tiles, x + rng.randint(2, across - 4), rng.choice((y, y + down - 1)), 2, 1, ".")


def main() -> None:
    rng = random.Random(11)
    tiles = [["."] * WIDTH for _ in range(HEIGHT)]
    raise_mountains(tiles, rng)
    plant_woods(tiles, rng)
    run_river(tiles)
    found_town(tiles, rng)
    text = "".join("".join(row) + "\n" for row in tiles)
    Path(__file__).with_name("valley.txt").write_text(text)


if __name__ == "__main__":
    main()
