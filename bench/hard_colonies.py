"""The standard scale scenario, each time with one thing that real games do and it does not."""

import math
import random
from collections.abc import Callable

from make_colony import (STOCKPILE_CAPACITY, STOCKPILE_SIDE, Colony, Square, largest_area, lay_out,
                         stockpile_table, work_tables)

CORRIDOR = 8
PATCH = 8
LEVELS = 10
LADDERS = 4  # From each level to the next.
WORKERS_FOR_ONE = 50
WALL = 8  # Too thick for the miners.
CANCEL_AT = 600
HUNT_EVERY = 300

MIND = """\
for _ = 1, 20 do
  if not work(600) then return false end
  remember("done", (recall("done") or 0) + 1)
  if chance(5) then wander(3) end
end
"""


def paint(rows: list[str], square: Square, tile: str) -> None:
    for y in range(square.y, square.y + square.side):
        rows[y] = rows[y][:square.x] + tile * square.side + rows[y][square.x + square.side:]


def maze(workers: int, block: list[str]) -> Colony:
    """The block is a maze with one way between any two places."""
    pitch, rng = CORRIDOR + 1, random.Random(1)
    across, down = max(len(block[0]) // pitch, 5), max(len(block) // pitch, 5)
    rows = ["@" * (across * pitch + 1)] * (down * pitch + 1)
    unseen = {(x, y) for x in range(across) for y in range(down)} - {(0, 0)}
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        paint(rows, Square(x * pitch + 1, y * pitch + 1, CORRIDOR), ".")
        ways = [(dx, dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
                if (x + dx, y + dy) in unseen]
        if not ways:
            trail.pop()
            continue
        dx, dy = rng.choice(ways)
        paint(rows, Square(x * pitch + 1 + dx, y * pitch + 1 + dy, CORRIDOR), ".")
        trail.append((x + dx, y + dy))
        unseen.remove(trail[-1])
    return lay_out(workers, rows)


def weighted(workers: int, block: list[str]) -> Colony:
    """A quarter of the ground is two to five times as slow, in patches."""
    colony, rng = lay_out(workers, block), random.Random(1)
    rows = colony.levels[0]
    for top in range(0, len(rows), PATCH):
        costs = {x: rng.choice("2345" + "." * 12) for x in range(0, len(rows[0]), PATCH)}
        rows[top:top + PATCH] = [
            "".join(row[x:x + PATCH].replace(".", cost) for x, cost in costs.items())
            for row in rows[top:top + PATCH]]
    return colony


def levels(workers: int, block: list[str]) -> Colony:
    """The same ground on ten levels, with four ladders from each to the next."""
    colony, rng = lay_out(workers, block, LEVELS), random.Random(1)
    floor = sorted(largest_area(colony.levels[0]))
    colony.levels = [list(level) for level in colony.levels]
    for below, above in zip(colony.levels, colony.levels[1:]):
        for x, y in rng.sample(floor, LADDERS):
            paint(below, Square(x, y, 1), "H")
            paint(above, Square(x, y, 1), "H")
    return colony


def central(workers: int, block: list[str]) -> Colony:
    """One stockpile in the middle has the room of all the others."""
    colony = lay_out(workers, block)
    rows = colony.levels[0]
    side = min(STOCKPILE_SIDE * math.isqrt(len(colony.stockpiles)), len(rows) // 2,
               len(rows[0]) // 2)
    pile = Square((len(rows[0]) - side) // 2, (len(rows) - side) // 2, side)
    paint(rows, pile, ".")
    room = STOCKPILE_CAPACITY * STOCKPILE_SIDE**2 * len(colony.stockpiles)
    colony.stockpiles = [stockpile_table(pile, room // side**2)]
    return colony


def idle(workers: int, block: list[str]) -> Colony:
    """There are items and jobs for one worker in fifty."""
    colony = lay_out(workers, block)
    colony.work = [*work_tables(math.ceil(workers / WORKERS_FOR_ONE))]
    return colony


def gate(workers: int, block: list[str]) -> Colony:
    """A wall halves the map, and its one gate shuts or opens every second."""
    colony = lay_out(workers, block)
    rows = colony.levels[0]
    x = (len(rows[0]) - WALL) // 2
    west = largest_area([row[:x] for row in rows])
    east = largest_area([row[x + WALL:] for row in rows])
    ways = [y for y in range(len(rows)) if (x - 1, y) in west and (0, y) in east]
    y = max(ways or [0], key=lambda y: sum(abs(y - other) < WALL for other in ways))
    for i, row in enumerate(rows):
        rows[i] = row[:x] + ("." if i == y else "@") * WALL + row[x + WALL:]
    # A tile with a job on it gets no other, so nobody walls up the way or digs round the gate.
    kept = [(x + i, y) for i in range(-2, WALL + 2)] + [(x, y + i) for i in range(-WALL, WALL)]
    colony.work[:0] = [f'[[jobs]]\nat = {[i, j]}\ntype = "keep"'
                       for i, j in kept if 0 <= j < len(rows)]
    for start, tile in ((60, "#"), (120, ".")):
        colony.work.append(f'[[edits]]\nat = [{x}, {y}]\ntile = "{tile}"\n'
                           f"tick = {start}\nevery = 120")
    return colony


def cancel(workers: int, block: list[str]) -> Colony:
    """The jobs on half of the map are cancelled at once."""
    colony = lay_out(workers, block)
    area = [0, 0, len(colony.levels[0][0]) // 2, len(colony.levels[0])]
    colony.work.append(f"[[cancels]]\narea = {area}\ntick = {CANCEL_AT}")
    return colony


def lua(workers: int, block: list[str]) -> Colony:
    """Every worker has a Lua mind, which takes jobs, counts them and sometimes strolls."""
    colony = lay_out(workers, block)
    colony.crews = [f'{crew}\ntree = "worker"' for crew in colony.crews]
    colony.work.append('[[trees.worker]]\nname = "work"\npriority = 20\nsteps = ["mind.lua"]')
    colony.files["mind.lua"] = MIND
    return colony


def standing_deer(hunters: int, block: list[str]) -> Colony:
    """There is nothing but deer, and as many hunters. Each deer is hunted again and again."""
    colony = lay_out(2 * hunters, block)
    colony.stockpiles = []
    colony.crews = [f"[[workers]]\ncount = {hunters}\ndoes = {does}" for does in ([], ["hunt"])]
    colony.work = [f'[[jobs]]\ntype = "hunt"\ntarget = {deer + 1}\nreach = 5\nwork = 120\n'
                   f"tick = {deer % HUNT_EVERY}\nevery = {HUNT_EVERY}" for deer in range(hunters)]
    return colony


def running_deer(hunters: int, block: list[str]) -> Colony:
    """The deer wander without a rest, as fast as their hunters."""
    colony = standing_deer(hunters, block)
    colony.crews[0] += '\ntree = "deer"'
    colony.work.append('[[trees.deer]]\nname = "roam"\npriority = 5\nsteps = [{ wander = 8 }]')
    return colony


CASES: dict[str, Callable[[int, list[str]], Colony]] = {
    case.__name__: case for case in (maze, weighted, levels, central, idle, gate, cancel, lua)}
HUNTS = {case.__name__: case for case in (running_deer, standing_deer)}
