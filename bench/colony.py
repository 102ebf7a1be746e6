#!/usr/bin/env python3
"""Time the standard scale scenario, and harder ones, and report medians.

baseline  beside the list-scan baseline
threads   on one thread and on several, with the serial share
sizes     from a tenth to ten times the workers, and with the baseline up to half
hard      each of the hard cases, beside the standard one
"""

import argparse
import json
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from colony_plot import Curve, draw
from colony_runs import Run, in_turns, list_scan, serial_share, throng
from hard_colonies import CASES
from make_colony import lay_out, read_block

ROOT = Path(__file__).resolve().parent.parent
PARTS = ("baseline", "threads", "sizes", "hard")
SIZES = (0.1, 0.2, 0.5, 1, 2, 3, 5, 10)


def default_map() -> Path:
    """Berlin, if the Moving AI maps are at hand. They are not part of the project."""
    data = Path(os.environ.get("THRONG_DATA", ROOT.parent / "shared/data"))
    berlin = data / "movingai/Berlin_0_512.map"
    return berlin if berlin.exists() else ROOT / "scenarios/valley.txt"


def write_case(case: str, workers: int, block: list[str], scenario: Path) -> Path:
    return CASES.get(case, lay_out)(workers, block).write(scenario)


def print_runs(runs: dict[str, Run]) -> None:
    print(f"\n{'':<18}{'seconds':>8}{'mean ms':>9}{'p99 ms':>9}{'longest':>9}{'jobs done':>11}"
          f"{'hauled':>11}{'MiB':>7}{'other s':>9}")
    for name, run in runs.items():
        print(f"{name:<18}{run.seconds:8.2f}{run.mean_ms:9.2f}{run.p99_ms:9.2f}"
              f"{run.longest_ms:9.0f}{run.jobs_done:11,.0f}{run.units_hauled:11,.0f}"
              f"{run.mebibytes:7,.0f}{run.other_seconds:9.1f}", flush=True)


class Bench:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.workers: int = arguments.workers
        self.ticks: int = arguments.ticks
        self.thread_count: int = arguments.threads
        self.rounds: int = arguments.rounds
        self.plot: Path | None = arguments.plot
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
        print(f"{case}: {'-' if ratio is None else f'{ratio:.2f}'} beside {peer_name}", flush=True)
        self.results.append({"case": case, "ours": ours, "peer": peer, "peer_name": peer_name,
                             "unit": unit, "ratio": ratio})

    def baseline(self) -> None:
        ours, peer = in_turns(self.rounds, self.ours(self.standard),
                              partial(list_scan, self.standard, self.ticks))
        print_runs({"Throng": ours, "list scan": peer})
        for case, unit in (("seconds", "s"), ("jobs_done", "jobs"), ("units_hauled", "units")):
            self.compare(case, getattr(ours, case), getattr(peer, case), "list scan", unit)

    def threads(self) -> None:
        many, one = in_turns(self.rounds, self.ours(self.standard),
                             partial(throng, self.standard, self.ticks, 1))
        share = serial_share(self.standard, self.ticks)
        print_runs({"1 thread": one, f"{self.thread_count} threads": many})
        self.compare("threads", many.seconds, one.seconds, "one thread", "s")
        eight, sixteen = (1 / (share + (1 - share) / cores) for cores in (8, 16))
        print(f"The serial share is {share:.0%}. A projection by Amdahl's law, not measured: "
              f"{eight:.2f} times one thread on 8 cores, {sixteen:.2f} on 16.")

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
