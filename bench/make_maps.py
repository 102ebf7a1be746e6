#!/usr/bin/env python3
"""Write the maps that colony games have, with trips on each, for the path benchmarks.

In NAME.txt, '#' is a wall, '.' plain ground, '=' a road at half the cost, and a digit is ground of
that cost. NAME.play and NAME.across list trips as "x y x y". Both ends are always connected.
"""

import argparse
import math
import random
from pathlib import Path

Tile = tuple[int, int]
Rows = list[list[str]]

# The side, and the percentage of lone trees.
FORESTS = [(150, 5), (100, 10), (250, 10), (200, 15), (200, 22)]
TOWN_SIDE = 200
TRIPS = 400
SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def fill(rows: Rows, corner: Tile, size: Tile, symbol: str) -> None:
    for row in rows[corner[1]:corner[1] + size[1]]:
        for x in range(corner[0], min(corner[0] + size[0], len(row))):
            row[x] = symbol


def add_lumps(rows: Rows, rng: random.Random, symbol: str, share: float, radius: int) -> None:
    """Covers a share of the map with ragged lumps, each made of a few discs."""
    side = len(rows)
    left = share * side * side
    while left > 0:
        x, y = rng.randrange(side), rng.randrange(side)
        for _ in range(rng.randint(2, 5)):
            reach = rng.randint(1, radius)
            for row in range(max(y - reach, 0), min(y + reach + 1, side)):
                for column in range(max(x - reach, 0), min(x + reach + 1, side)):
                    if math.hypot(column - x, row - y) <= reach and rows[row][column] != symbol:
                        rows[row][column] = symbol
                        left -= 1
            x, y = x + rng.randint(-reach, reach), y + rng.randint(-reach, reach)


def plant(rows: Rows, rng: random.Random, percent: int) -> None:
    for row in rows:
        for x in range(len(row)):
            if rng.randrange(100) < percent:
                row[x] = "#"


def forest(rng: random.Random, side: int, trees: int) -> Rows:
    rows = [["."] * side for _ in range(side)]
    add_lumps(rows, rng, "3", 0.10, 7)
    add_lumps(rows, rng, "#", 0.06, 5)
    plant(rows, rng, trees)
    return rows


def divide(rows: Rows, rng: random.Random, corner: Tile, size: Tile) -> None:
    """Parts a floor into rooms, by walls that each have a door."""
    (x, y), (width, height) = corner, size
    if max(size) < 9:
        rows[y + rng.randrange(height)][x + rng.randrange(width)] = "4"  # Furniture.
    elif width > height:
        wall = rng.randint(4, width - 5)
        fill(rows, (x + wall, y), (1, height), "#")
        divide(rows, rng, corner, (wall, height))
        divide(rows, rng, (x + wall + 1, y), (width - wall - 1, height))
        rows[y + rng.randrange(height)][x + wall] = "2"
    else:
        wall = rng.randint(4, height - 5)
        fill(rows, (x, y + wall), (width, 1), "#")
        divide(rows, rng, corner, (width, wall))
        divide(rows, rng, (x, y + wall + 1), (width, height - wall - 1))
        rows[y + wall][x + rng.randrange(width)] = "2"


def build_house(rows: Rows, rng: random.Random, corner: Tile, size: Tile) -> None:
    (x, y), (width, height) = corner, size
    fill(rows, corner, size, "#")
    fill(rows, (x + 1, y + 1), (width - 2, height - 2), ".")
    divide(rows, rng, (x + 1, y + 1), (width - 2, height - 2))
    across, down = x + rng.randint(1, width - 2), y + rng.randint(1, height - 2)
    doors = [(across, y), (across, y + height - 1), (x, down), (x + width - 1, down)]
    for door in rng.sample(doors, rng.randint(1, 3)):
        rows[door[1]][door[0]] = "2"


def town(rng: random.Random, side: int) -> Rows:
    """Streets two tiles wide, of which a few are missing, round houses and some parks."""
    rows = [["."] * side for _ in range(side)]
    plant(rows, rng, 4)

    def streets() -> list[int]:
        places = [rng.randint(2, 8)]
        while places[-1] + 34 < side:
            places.append(places[-1] + rng.randint(16, 30))
        return places

    columns, lines = streets(), streets()
    for left, right in zip(columns, columns[1:]):
        for top, bottom in zip(lines, lines[1:]):
            for corner, size in [((left, top), (right - left + 2, 2)),
                                 ((left, top), (2, bottom - top + 2))]:
                if rng.randrange(8) != 0:
                    fill(rows, corner, size, "=")
            if rng.randrange(6) != 0:
                build_house(rows, rng, (left + 3, top + 3), (right - left - 4, bottom - top - 4))
    return rows


def largest_area(rows: Rows) -> list[Tile]:
    unseen = {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "#"}
    largest: list[Tile] = []
    while len(unseen) > len(largest):
        area = [unseen.pop()]
        for x, y in area:
            for dx, dy in SIDES:
                if (x + dx, y + dy) in unseen:
                    unseen.remove((x + dx, y + dy))
                    area.append((x + dx, y + dy))
        largest = max(largest, area, key=len)
    return sorted(largest)


def trips(rng: random.Random, tiles: list[Tile], least: float, most: float) -> str:
    """Trips whose straight lengths are spread evenly between two bounds."""
    known = set(tiles)
    lines: list[str] = []
    while len(lines) < TRIPS:
        length = least + (most - least) * len(lines) / TRIPS
        (x, y), angle = rng.choice(tiles), rng.uniform(0, math.tau)
        goal = (x + round(length * math.cos(angle)), y + round(length * math.sin(angle)))
        if goal in known:
            lines.append(f"{x} {y} {goal[0]} {goal[1]}\n")
    rng.shuffle(lines)
    return "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    maps = {f"forest-{trees:02}-{side}": forest(rng, side, trees) for side, trees in FORESTS}
    maps[f"town-{TOWN_SIDE}"] = town(rng, TOWN_SIDE)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, rows in maps.items():
        tiles, side = largest_area(rows), len(rows)
        for suffix, text in [(".txt", "".join("".join(row) + "\n" for row in rows)),
                             (".play", trips(rng, tiles, 5, 60)),
                             (".across", trips(rng, tiles, 0.6 * side, 1.1 * side))]:
            (arguments.folder / (name + suffix)).write_text(text)


if __name__ == "__main__":
    main()
