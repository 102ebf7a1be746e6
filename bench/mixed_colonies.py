"""Writes colonies as a player would lay them out: houses, floors, crafts, meals and raids.

Crops, trees and clay are ordered at a steady rate, and more furniture, paving and walls than the
workers can make of them. The files use nothing that the last release lacks.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path

Value = int | str | list["Value"] | dict[str, "Value"]

HOUSE = 7  # Its side, with the walls.
STREET = 3
OUTSKIRTS = 24  # Between the houses and the edge of the map.
ORDERS_EVERY = 3000
RAIDS_EVERY = 9000

# Each trade's job types, and its share of the workers.
TRADES: dict[str, tuple[list[Value], int]] = {
    "farmer": (["reap", "haul"], 2),
    "cook": (["bake", "mill"], 1),
    "woodcutter": (["fell", "saw"], 2),
    "joiner": (["join", "saw"], 1),
    "potter": (["fire", "dig"], 2),
    "builder": (["build", "pave"], 2),
    "porter": (["haul"], 2),
}


@dataclass(frozen=True)
class Plan:
    crews: int  # Of twelve workers.
    houses: int  # Along each side of the village.
    floors: int
    raiders: int  # Bands at a time.


COLONIES = {
    "hamlet": Plan(crews=1, houses=4, floors=1, raiders=0),
    "outpost": Plan(crews=2, houses=3, floors=2, raiders=3),
    "town": Plan(crews=6, houses=5, floors=3, raiders=3),
}


def toml_of(value: Value) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_of(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml_of, value)) + "]"
    return json.dumps(value)


class Colony:
    def __init__(self, plan: Plan, ticks: int, seed: int) -> None:
        self.plan = plan
        self.ticks = ticks
        self.seed = seed
        self.random = random.Random(seed)
        self.village = plan.houses * (HOUSE + STREET)
        self.side = self.village + 2 * OUTSKIRTS
        self.tiles = [[["#" if level else "."] * self.side for _ in range(self.side)]
                      for level in range(plan.floors)]
        self.tables: dict[str, list[Value]] = {}
        self.rooms: list[tuple[int, int, int]] = []
        for row in range(plan.houses):
            for column in range(plan.houses):
                self.raise_house(OUTSKIRTS + column * (HOUSE + STREET),
                                 OUTSKIRTS + row * (HOUSE + STREET))
        self.random.shuffle(self.rooms)
        self.furnish()
        self.order_work()

    def add(self, table: str, **keys: Value) -> None:
        self.tables.setdefault(table, []).append(keys)

    def raise_house(self, left: int, top: int) -> None:
        for level, tiles in enumerate(self.tiles):
            for y in range(HOUSE):
                for x in range(HOUSE):
                    is_wall = x in (0, HOUSE - 1) or y in (0, HOUSE - 1)
                    tiles[top + y][left + x] = "#" if is_wall else "."
            if self.plan.floors > 1:
                tiles[top + 1][left + 1] = "H"
            self.rooms.append((left + 2, top + 2, level))
        x, y = self.random.choice([(3, 0), (0, 3), (3, HOUSE - 1), (HOUSE - 1, 3)])
        self.tiles[0][top + y][left + x] = "."

    def store(self, kinds: list[Value], **more: Value) -> list[Value]:
        """Makes a room a stockpile, and returns a tile of it."""
        x, y, level = self.rooms.pop()
        self.add("stockpiles", area=[x, y, 4, 4], level=level, accepts=kinds, **more)
        return [x, y, level]

    def workshop(self, *bills: dict[str, Value]) -> None:
        x, y, level = self.rooms.pop()
        for place, bill in enumerate(bills):
            for bench in range(min(self.plan.crews, 4)):
                self.add("jobs", at=[x + bench, y + 3 * place, level], **bill)

    def furnish(self) -> None:
        crews = self.plan.crews
        pantry = self.store(["bread"], priority=1, capacity=2 * crews)
        self.add("items", kind="bread", at=pantry, quantity=24 * crews)
        self.store(["wheat", "flour", "bread"])
        self.store(["log", "plank", "chair"])
        self.store(["clay", "brick"])
        self.workshop(
            dict(type="mill", work=120, needs={"wheat": 2}, makes={"flour": 2}, keep=10 * crews),
            dict(type="bake", work=180, needs={"flour": 2}, makes={"bread": 4}, keep=30 * crews,
                 priority=1))
        self.workshop(
            dict(type="saw", work=120, needs={"log": 1}, makes={"plank": 2}, keep=20 * crews))
        self.workshop(
            dict(type="fire", work=180, needs={"clay": 2}, makes={"brick": 4}, keep=40 * crews))
        for _ in range(crews + 1):
            x, y, level = self.rooms.pop()
            for bed in range(8):
                self.add("items", kind="bed", at=[x + bed % 4, y + bed // 4 * 3, level])
        for does, share in TRADES.values():
            self.add("workers", count=share * crews, does=does, needs=["hunger", "rest"],
                     area=[OUTSKIRTS, OUTSKIRTS, self.village, self.village], level=0)

    def order_work(self) -> None:
        crews, village, far = self.plan.crews, self.village, self.side - 12
        self.add("jobs", type="reap", area=[OUTSKIRTS, far, village, 10], level=0, work=90,
                 makes={"wheat": 1}, count=16 * crews, every=ORDERS_EVERY)
        self.add("jobs", type="fell", area=[far, OUTSKIRTS, 10, village], level=0, work=240,
                 makes={"log": 2}, count=10 * crews, every=ORDERS_EVERY)
        self.add("jobs", type="dig", area=[OUTSKIRTS, 2, village, 8], level=0, work=120,
                 makes={"clay": 2}, count=12 * crews, every=ORDERS_EVERY)
        for tick in range(0, self.ticks, ORDERS_EVERY):
            for _ in range(crews):
                x, y, level = self.random.choice(self.rooms)
                self.add("jobs", type="join", area=[x, y, 4, 4], level=level, work=180,
                         needs={"plank": 2}, makes={"chair": 1}, count=6, tick=tick)
                self.add("jobs", type="pave", level=0, work=60, needs={"brick": 1}, count=16,
                         area=[self.random.randrange(OUTSKIRTS, OUTSKIRTS + village),
                               OUTSKIRTS + village, 8, 3], tick=tick)
        self.order_huts()
        if self.plan.raiders:
            self.add("dangers", area=[6, 6, self.side - 12, self.side - 12], level=0, radius=6,
                     ticks=2400, count=self.plan.raiders, tick=3000, every=RAIDS_EVERY)

    def order_huts(self) -> None:
        """Each is a ring of walls with a doorway, west of the village."""
        plots = [(x, y) for y in range(2, self.side - 6, 7) for x in (2, 9, 16)]
        self.random.shuffle(plots)
        every = 4 * ORDERS_EVERY // self.plan.crews
        for tick, (left, top) in zip(range(0, self.ticks, every), plots):
            for y in range(5):
                for x in range(5):
                    if (x in (0, 4) or y in (0, 4)) and (x, y) != (4, 2):
                        self.add("jobs", type="build", at=[left + x, top + y, 0], work=120,
                                 needs={"brick": 2}, becomes="#", tick=tick)

    def write(self, path: Path) -> Path:
        keys: dict[str, Value] = {
            "seed": self.seed,
            "ticks": self.ticks,
            "tiles": ["\n".join(map("".join, level)) for level in self.tiles],
            "kinds": {"bed": {"fixed": True}},
            "needs": {"hunger": {"ticks": 9000, "start": 50, "use": {"bread": 1}},
                      "rest": {"ticks": 27000, "start": 50, "use": {"bed": 1}, "takes": 2400}},
            **self.tables,
        }
        path.write_text("".join(f"{key} = {toml_of(value)}\n" for key, value in keys.items()))
        return path
