#!/usr/bin/env python3
"""Write the standard scale scenario for any number of workers, on any map.

The world is the map mirrored side by side, once for every 5,000 workers, so that every size has the
same density and the same trips. Roads are dug to the edges of a map that is walled in, so that its
copies join. The baseline knows only walls and even ground, so slow tiles and ladders become even.
"""

import argparse
import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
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


def largest_area(rows: list[str]) -> set[Tile]:
    """Joins the runs of open tiles in each row to those that they touch in the row above."""
    runs = [(y, *run.span()) for y, row in enumerate(rows) for run in re.finditer(r"\.+", row)]
    leaders = list(range(len(runs)))

    def leader(run: int) -> int:
        while leaders[run] != run:
            leaders[run] = leaders[leaders[run]]
            run = leaders[run]
        return run

    first = 0
    for run, (y, start, end) in enumerate(runs):
        while (runs[first][0], runs[first][2]) <= (y - 1, start):
            first += 1
        above = first
        while runs[above][:2] < (y - 1, end):
            leaders[leader(above)] = leader(run)
            above += 1
    sizes = Counter[int]()
    for run, (_, start, end) in enumerate(runs):
        sizes[leader(run)] += end - start
    largest = max(sizes, key=sizes.__getitem__, default=None)
    return {(x, y) for run, (y, start, end) in enumerate(runs) if leader(run) == largest
            for x in range(start, end)}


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


def stockpile_table(pile: Square, capacity: int, level: int = 0) -> str:
    area = [pile.x, pile.y, pile.side, pile.side]
    table = f"[[stockpiles]]\narea = {area}\ncapacity = {capacity}"
    return f"{table}\nlevel = {level}" if level else table


def stockpile_tables(rows: list[str], across: int, down: int, level: int = 0) -> Iterator[str]:
    def mirrored(start: int, side: int, block: int, length: int) -> int:
        return block * length + (length - start - side if block % 2 else start)

    for pile in find_stockpiles(rows):
        # A smaller stockpile is stacked higher, so that the room stays the same.
        capacity = STOCKPILE_CAPACITY * STOCKPILE_SIDE**2 // pile.side**2
        for j in range(down):
            for i in range(across):
                x = mirrored(pile.x, pile.side, i, len(rows[0]))
                y = mirrored(pile.y, pile.side, j, len(rows))
                yield stockpile_table(Square(x, y, pile.side), capacity, level)


def scaled(count: int, workers: int) -> int:
    return math.ceil(count * workers / WORKERS_PER_BLOCK)


def crew_tables(workers: int) -> Iterator[str]:
    unassigned = workers
    for does, count in CREWS.items():
        crew = min(scaled(count, workers), unassigned)
        unassigned -= crew
        yield f"[[workers]]\ncount = {crew}\ndoes = {does}"


def work_tables(workers: int) -> Iterator[str]:
    yield "[kinds.gem]"
    for kind, count in ITEMS.items():
        yield f'[[items]]\ncount = {scaled(count, workers)}\nkind = "{kind}"'
    for job in JOBS:
        keys = "\n".join((f'type = "{job.type}"', f"work = {job.work}", *job.details))
        yield f"[[jobs]]\ncount = {scaled(job.at_start, workers)}\n{keys}"
        if job.each_repost:
            schedule = f"tick = {REPOST_EVERY}\nevery = {REPOST_EVERY}"
            yield f"[[jobs]]\n{schedule}\ncount = {scaled(job.each_repost, workers)}\n{keys}"


@dataclass
class Colony:
    levels: list[list[str]]  # Rows as `read_block` gives them, or of a text map.
    crews: list[str]
    stockpiles: list[str]
    work: list[str]
    files: dict[str, str] = field(default_factory=dict)

    def write(self, scenario: Path) -> Path:
        rows = self.levels[0]
        if len(self.levels) == 1 and all(not row.strip(".@") for row in rows):
            map_file = scenario.with_suffix(".map")
            lines = ["type octile", f"height {len(rows)}", f"width {len(rows[0])}", "map", *rows]
        else:
            map_file = scenario.with_suffix(".txt")
            lines = [row.replace("@", "#") for level in self.levels for row in ("---", *level)][1:]
        parts = [f'seed = 1\nmap = "{map_file.name}"', *self.crews, *self.stockpiles, *self.work]
        scenario.parent.mkdir(parents=True, exist_ok=True)
        map_file.write_text("\n".join(lines) + "\n")
        scenario.write_text("\n\n".join(parts) + "\n")
        for name, text in self.files.items():
            scenario.with_name(name).write_text(text)
        return scenario


def lay_out(workers: int, block: list[str], levels: int = 1) -> Colony:
    """With several levels, all alike, the copies of the block are shared out among them."""
    if workers < 1:
        raise ValueError("there must be at least one worker")
    rows = dig_roads(block)
    blocks = math.ceil(workers / WORKERS_PER_BLOCK / levels)
    down = next(n for n in range(math.isqrt(blocks), 0, -1) if blocks % n == 0)
    across = blocks // down
    band = ["".join(row[::(-1) ** i] for i in range(across)) for row in rows]
    world = [row for j in range(down) for row in band[::(-1) ** j]]
    stockpiles = [table for z in range(levels) for table in stockpile_tables(rows, across, down, z)]
    return Colony([world] * levels, [*crew_tables(workers)], stockpiles, [*work_tables(workers)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workers", type=int)
    parser.add_argument("folder", type=Path, help="where the scenario and its map go")
    parser.add_argument("map", type=Path, help="a Moving AI map, or a text map of one level")
    arguments = parser.parse_args()
    try:
        colony = lay_out(arguments.workers, read_block(arguments.map))
        print(colony.write(arguments.folder / f"colony-{arguments.workers}.toml"))
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
