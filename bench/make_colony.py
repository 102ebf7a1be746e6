#!/usr/bin/env python3
"""Write the standard scale scenario for any number of workers, on any map.

The world is the map mirrored side by side, once for every 5,000 workers, so that every size has the
same density and the same trips. Roads are dug to the edges of a map that is walled in, so that its
copies join. The baseline knows only walls and even ground, so slow tiles and ladders become even.
"""

import argparse
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

WORKERS_PER_BLOCK = 5_000
STOCKPILE_GRID = 4
STOCKPILE_SIDE = 8
STOCKPILE_CAPACITY = 50
REPOST_EVERY = 6

# Counts are for one block.
CREWS = {
    '["gather", "haul"]': 1800,
    '["haul", "gather"]': 1500,
    '["craft", "haul"]': 1000,
    '["build", "haul"]': 500,
    '["mine", "haul"]': 200,
}
ITEMS = {"ore": 4000, "bar": 1500}


@dataclass(frozen=True)
class Job:
    at_start: int
    each_repost: int
    type: str
    work: int
    details: tuple[str, ...]


JOBS = (
    Job(10_000, 70, "gather", 120, ("makes = { ore = 1 }",)),
    Job(3_000, 15, "craft", 180, ("needs = { ore = 2 }", "makes = { bar = 1 }")),
    Job(1_500, 8, "build", 120, ("needs = { bar = 1 }", 'becomes = "#"')),
    Job(1_000, 4, "mine", 120, ("makes = { stone = 1 }", 'becomes = "."')),
    # There are no gems, so these wait for the whole run.
    Job(2_000, 0, "craft", 180, ("needs = { gem = 1 }", "makes = { ring = 1 }")),
)

Tile = tuple[int, int]


@dataclass(frozen=True)
class Square:
    x: int
    y: int
    side: int


def read_block(file: Path) -> list[str]:
    """A Moving AI map or a text map of one level, as rows of '.' and '@'."""
    rows = [line.strip() for line in file.read_text(encoding="utf-8-sig").splitlines()]
    rows = [row for row in rows if row]
    is_open, is_wall = ".H23456789", "#"
    if "map" in rows:
        rows = rows[rows.index("map") + 1:]
        is_open, is_wall = ".GS", "@OTW"
    if strange := set("".join(rows)) - set(is_open + is_wall):
        raise ValueError(f"{file}: {min(strange)!r} is not a tile of a map with one level")
    if len({len(row) for row in rows}) != 1:
        raise ValueError(f"{file}: there are no rows, or they differ in length")
    return ["".join("." if tile in is_open else "@" for tile in row) for row in rows]


def areas(rows: list[str]) -> Iterator[set[Tile]]:
    unseen = {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == "."}
    for start in sorted(unseen):
        if start not in unseen:
            continue
        area, edge = set[Tile](), {start}
        while edge:
            area |= edge
            unseen -= edge
            steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
            edge = {(x + dx, y + dy) for x, y in edge for dx, dy in steps} & unseen
        yield area


def largest_area(rows: list[str]) -> set[Tile]:
    return max(areas(rows), key=len, default=set[Tile]())


def dig_roads(rows: list[str]) -> list[str]:
    """Joins the largest area to each edge that it does not touch, by the shortest straight road."""
    floor = sorted(largest_area(rows))
    tiles = [list(row) for row in rows]
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)) if floor else ():
        _, (x, y) = max((x * dx + y * dy, (x, y)) for x, y in floor)
        while 0 <= x < len(rows[0]) and 0 <= y < len(rows):
            tiles[y][x] = "."
            x, y = x + dx, y + dy
    return ["".join(row) for row in tiles]


def find_stockpiles(rows: list[str]) -> list[Square]:
    """An open square in each cell of a grid over the block: smaller ones, if no cell has room."""
    floor = largest_area(rows)
    width, height = len(rows[0]) // STOCKPILE_GRID, len(rows) // STOCKPILE_GRID
    rng = random.Random(1)

    def find_in_cell(left: int, top: int, side: int) -> Square | None:
        for _ in range(10_000):
            x, y = left + rng.randrange(width - side), top + rng.randrange(height - side)
            if all((x + i % side, y + i // side) in floor for i in range(side * side)):
                return Square(x, y, side)
        return None

    grid = range(STOCKPILE_GRID)
    for side in range(min(STOCKPILE_SIDE, width - 1, height - 1), 0, -1):
        found = [find_in_cell(i * width, j * height, side) for j in grid for i in grid]
        if any(found):
            return [square for square in found if square]
    raise ValueError("the map has no room for a stockpile; it needs open tiles, and 8 by 8 in all")


def tables(rows: list[str], workers: int, across: int, down: int) -> Iterator[str]:
    def scaled(count: int) -> int:
        return math.ceil(count * workers / WORKERS_PER_BLOCK)

    def mirrored(start: int, side: int, block: int, length: int) -> int:
        return block * length + (length - start - side if block % 2 else start)

    yield "[kinds.gem]"
    unassigned = workers
    for does, count in CREWS.items():
        crew = min(scaled(count), unassigned)
        unassigned -= crew
        yield f"[[workers]]\ncount = {crew}\ndoes = {does}"
    for pile in find_stockpiles(rows):
        # A smaller stockpile is stacked higher, so that the room stays the same.
        capacity = STOCKPILE_CAPACITY * STOCKPILE_SIDE**2 // pile.side**2
        for j in range(down):
            for i in range(across):
                x = mirrored(pile.x, pile.side, i, len(rows[0]))
                y = mirrored(pile.y, pile.side, j, len(rows))
                area = [x, y, pile.side, pile.side]
                yield f"[[stockpiles]]\narea = {area}\ncapacity = {capacity}"
    for kind, count in ITEMS.items():
        yield f'[[items]]\ncount = {scaled(count)}\nkind = "{kind}"'
    for job in JOBS:
        keys = "\n".join((f'type = "{job.type}"', f"work = {job.work}", *job.details))
        yield f"[[jobs]]\ncount = {scaled(job.at_start)}\n{keys}"
        if job.each_repost:
            schedule = f"tick = {REPOST_EVERY}\nevery = {REPOST_EVERY}"
            yield f"[[jobs]]\n{schedule}\ncount = {scaled(job.each_repost)}\n{keys}"


def write_colony(workers: int, folder: Path, block: Path) -> Path:
    """Writes a scenario and its map, and returns the scenario's path."""
    if workers < 1:
        raise ValueError("there must be at least one worker")
    rows = dig_roads(read_block(block))
    blocks = math.ceil(workers / WORKERS_PER_BLOCK)
    down = next(n for n in range(math.isqrt(blocks), 0, -1) if blocks % n == 0)
    across = blocks // down
    band = ["".join(row[::(-1) ** i] for i in range(across)) for row in rows]
    world = [row for j in range(down) for row in band[::(-1) ** j]]

    scenario = folder / f"colony-{workers}.toml"
    map_file = scenario.with_suffix(".map")
    parts = [f'seed = 1\nmap = "{map_file.name}"', *tables(rows, workers, across, down)]
    header = ["type octile", f"height {len(world)}", f"width {len(world[0])}", "map"]
    folder.mkdir(parents=True, exist_ok=True)
    map_file.write_text("\n".join(header + world) + "\n")
    scenario.write_text("\n\n".join(parts) + "\n")
    return scenario


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workers", type=int)
    parser.add_argument("folder", type=Path, help="where the scenario and its map go")
    parser.add_argument("map", type=Path, help="a Moving AI map, or a text map of one level")
    arguments = parser.parse_args()
    try:
        print(write_colony(arguments.workers, arguments.folder, arguments.map))
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
