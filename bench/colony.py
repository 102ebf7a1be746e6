#!/usr/bin/env python3
"""Time the standard scale scenario, and harder ones, and report medians.

baseline  beside the list-scan baseline
release   beside a build of the last release: standard, idle, and with 50 workers
large     ten times the workers: beside the release and the floor, and on one thread
stalls    the longest ticks, with a gate, with autosaves and with snapshots
sizes     from a tenth to ten times the workers, and with the baseline up to half
hard      each of the hard cases, beside the standard one
hunters   a tenth as many hunters, after as many deer that run, and that stand still
"""

import argparse
import json
import os
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from colony_plot import Curve, draw
from colony_runs import Run, TaskTimes, floor_seconds, in_turns, list_scan, throng, tick_times
from hard_colonies import CASES, HUNTS
from make_colony import lay_out, read_block

ROOT = Path(__file__).resolve().parent.parent
PARTS = ("baseline", "release", "large", "stalls", "sizes", "hard", "hunters")
SMALL_COLONY = 50
GATE_EVERY = 60
FIRST_AUTOSAVE = 600
SIZES = (0.1, 0.2, 0.5, 1, 2, 3, 5, 10)


def default_map() -> Path:
    """Berlin, if the Moving AI maps are at hand. They are not part of the project."""
    data = Path(os.environ.get("THRONG_DATA", ROOT.parent / "shared/data"))
    berlin = data / "movingai/Berlin_0_512.map"
    return berlin if berlin.exists() else ROOT / "scenarios/valley.txt"


def write_case(case: str, workers: int, block: list[str], scenario: Path) -> Path:
    return {**CASES, **HUNTS}.get(case, lay_out)(workers, block).write(scenario)


def print_runs(runs: dict[str, Run]) -> None:
    print(f"\n{'':<20}{'seconds':>8}{'median ms':>10}{'p99 ms':>9}{'longest':>9}"
          f"{'jobs done':>11}{'hauled':>11}{'MiB':>7}{'other s':>9}")
    for name, run in runs.items():
        print(f"{name:<20}{run.seconds:8.3f}{run.median_ms:10.3f}{run.p99_ms:9.2f}"
              f"{run.longest_ms:9.0f}{run.jobs_done:11,.0f}{run.units_hauled:11,.0f}"
              f"{run.mebibytes:7,.0f}{run.other_seconds:9.1f}", flush=True)


class Bench:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.workers: int = arguments.workers
        self.ticks: int = arguments.ticks
        self.thread_count: int = arguments.threads
        self.rounds: int = arguments.rounds
        self.plot: Path | None = arguments.plot
        self.release_program: Path | None = arguments.release
        self.floor_program: Path | None = arguments.floor
        self.block = read_block(arguments.map)
        self.folder = folder
        self.standard = self.write(self.workers)
        self.results: list[dict[str, str | float | None]] = []

    def write(self, workers: int, case: str = "standard") -> Path:
        """In another process, since the peak memory of a run would count that of this one."""
        scenario = self.folder / f"{case}-{workers}.toml"
        with ProcessPoolExecutor(1) as pool:
            return pool.submit(write_case, case, workers, self.block, scenario).result()

    def ours(self, scenario: Path) -> partial[Run]:
        return partial(throng, scenario, self.ticks, self.thread_count)

    def compare(self, case: str, ours: float, peer: float, peer_name: str, unit: str) -> None:
        better, worse = (ours, peer) if unit in ("jobs", "units") else (peer, ours)
        ratio = better / worse if worse else None
        print(f"{case}: {'-' if ratio is None else f'{ratio:.2f}'} beside {peer_name} "
              f"({ours:,.3f} and {peer:,.3f} {unit})", flush=True)
        self.results.append({"case": case, "ours": ours, "peer": peer, "peer_name": peer_name,
                             "unit": unit, "ratio": ratio})

    def baseline(self) -> None:
        ours, peer = in_turns(self.rounds, self.ours(self.standard),
                              partial(list_scan, self.standard, self.ticks))
        print_runs({"Throng": ours, "list scan": peer})
        for case, unit in (("seconds", "s"), ("jobs_done", "jobs"), ("units_hauled", "units")):
            self.compare(case, getattr(ours, case), getattr(peer, case), "list scan", unit)

    def beside_release(self, case: str, scenario: Path, rounds: int) -> Run:
        contenders = {"Throng": self.ours(scenario)}
        if self.release_program:
            contenders["release"] = partial(self.ours(scenario), program=str(self.release_program))
        runs = dict(zip(contenders, in_turns(rounds, *contenders.values())))
        print_runs({f"{case}, {name}": run for name, run in runs.items()})
        for field, unit in (("seconds", "s"), ("jobs_done", "jobs"), ("units_hauled", "units")):
            if "release" in runs:
                self.compare(f"{case}_{field}", getattr(runs["Throng"], field),
                             getattr(runs["release"], field), "the release", unit)
        return runs["Throng"]

    def release(self) -> None:
        self.beside_release("standard", self.standard, self.rounds)
        self.beside_release("idle", self.write(self.workers, "idle"), self.rounds)
        self.beside_release("small", self.write(SMALL_COLONY), 5 * self.rounds)

    def large(self) -> None:
        workers = 10 * self.workers
        scenario = self.write(workers)
        many = self.beside_release("large", scenario, self.rounds)
        if self.floor_program:
            floor = floor_seconds(self.floor_program, scenario, workers, self.ticks,
                                  self.thread_count)
            self.compare("floor", many.seconds, floor, "the floor", "s")
        one = TaskTimes(scenario, self.ticks)
        self.compare("threads", many.seconds, one.run.seconds, "one thread", "s")
        print(f"The serial share is {one.serial_share():.1%}. A projection from task times, not "
              f"measured: {one.projected_gain(8):.1f} times one thread on 8 cores, "
              f"{one.projected_gain(16):.1f} on 16.")

    def stalls(self) -> None:
        """Runs are deterministic, so the median of a tick over the rounds leaves out the noise."""
        gate = self.write(self.workers, "gate")
        # The thread that saves needs a core too.
        beside_saver = max(self.thread_count - 1, 1)
        kinds = {"plain": (self.standard, self.thread_count, "plain"),
                 "snapshots": (self.standard, self.thread_count, "snapshots"),
                 "gate": (gate, self.thread_count, "plain"),
                 "autosave": (self.standard, beside_saver, "autosave")}
        rounds = [[tick_times(scenario, self.ticks, threads, mode)
                   for scenario, threads, mode in kinds.values()] for _ in range(self.rounds)]
        times = {kind: [statistics.median(tick) for tick in zip(*runs)]
                 for kind, runs in zip(kinds, zip(*rounds))}
        gate_ticks = times["gate"][GATE_EVERY::GATE_EVERY] or [0]
        for case, kind, ms in (
                ("worst_tick", "plain", max(times["plain"][1:], default=0)),
                ("gate_tick", "gate", statistics.median(gate_ticks)),
                ("autosave_tick", "autosave", max(times["autosave"][FIRST_AUTOSAVE:], default=0))):
            self.compare(case, ms, statistics.median(times[kind]), "the median tick", "ms")
        self.compare("snapshots", statistics.fmean(times["snapshots"][1:] or [0]),
                     statistics.fmean(times["plain"][1:] or [0]), "a tick without", "ms")

    def sizes(self) -> None:
        counts = sorted({max(round(self.workers * size), 1) for size in SIZES})
        scenarios = {count: self.write(count) for count in counts}
        ours = dict(zip(counts, in_turns(self.rounds, *map(self.ours, scenarios.values()))))
        peer = {n: list_scan(scenarios[n], self.ticks) for n in counts if 2 * n <= self.workers}
        print_runs({f"{n:,}": run for n, run in ours.items()}
                   | {f"{n:,} list scan": run for n, run in peer.items()})
        large, usual = (1e6 * run.seconds / max(run.jobs_done, 1)
                        for run in (ours[counts[-1]], ours[self.workers]))
        self.compare("time_per_job", large, usual, "a tenth of the workers", "us")
        if self.plot:
            curves = [Curve(f"{name}, {figure}", colour, figure == "p99",
                            [(n, getattr(run, f"{figure}_ms")) for n, run in runs.items()])
                      for name, colour, runs in (("Throng", "#1565c0", ours),
                                                 ("List scan", "#c62828", peer))
                      for figure in ("mean", "p99") if runs]
            self.plot.write_text(draw(curves))

    def hard(self) -> None:
        scenarios = {name: self.write(self.workers, name) for name in ("standard", *CASES)}
        runs = dict(zip(scenarios, in_turns(self.rounds, *map(self.ours, scenarios.values()))))
        print_runs(runs)
        for name in CASES:
            self.compare(name, runs[name].seconds, runs["standard"].seconds, "standard", "s")
            self.compare(f"{name}_jobs", runs[name].jobs_done, runs["standard"].jobs_done,
                         "standard", "jobs")

    def hunters(self) -> None:
        scenarios = [self.write(max(self.workers // 10, 1), name) for name in HUNTS]
        running, standing = runs = in_turns(self.rounds, *map(self.ours, scenarios))
        print_runs(dict(zip(HUNTS, runs)))
        self.compare("hunters", running.seconds, standing.seconds, "deer that stand", "s")
        self.compare("hunters_jobs", running.jobs_done, standing.jobs_done, "deer that stand",
                     "jobs")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench colony", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="by default all but sizes")
    parser.add_argument("--workers", type=positive, default=100_000)
    parser.add_argument("--ticks", type=positive, default=1_800)
    parser.add_argument("--threads", type=positive, default=2, help="the baseline has one")
    parser.add_argument("--rounds", type=positive, default=3)
    parser.add_argument("--map", type=Path, default=default_map())
    parser.add_argument("--release", type=Path, help="the `throng` program of the last release")
    parser.add_argument("--floor", type=Path, help="a stripped-down tick, for the part large")
    parser.add_argument("--plot", type=Path, help="where sizes draws its picture, as SVG")
    parser.add_argument("--json", action="store_true", help="end with the results on one line")
    arguments = parser.parse_args()
    parts = arguments.parts or [part for part in PARTS if part != "sizes" or arguments.plot]
    for part in set(parts) - set(PARTS):
        parser.error(f"there is no part '{part}'; use {', '.join(PARTS)}")

    with tempfile.TemporaryDirectory() as folder:
        try:
            bench = Bench(arguments, Path(folder))
            print(f"{bench.workers:,} workers on {arguments.map.name}, {bench.ticks:,} ticks, "
                  f"{bench.thread_count} threads, medians of {bench.rounds}", flush=True)
            for part in parts:
                getattr(bench, part)()
        except (OSError, ValueError) as error:
            parser.error(str(error))
    if arguments.json:
        print(json.dumps(bench.results))


if __name__ == "__main__":
    main()
