#!/usr/bin/env python3
"""Run Throng and the list-scan baseline in turn on the standard scale scenario; report medians."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from make_colony import write_colony

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "build/release/bin"
PEER = "list scan"

# A field of the report, its unit, and whether more is better.
CASES = (("seconds", "s", False), ("jobs_done", "jobs", True), ("units_hauled", "units", True))


def default_map() -> Path:
    """Berlin, if the Moving AI maps are at hand. They are not part of the project."""
    data = Path(os.environ.get("THRONG_DATA", ROOT.parent / "shared/data"))
    berlin = data / "movingai/Berlin_0_512.map"
    return berlin if berlin.exists() else ROOT / "scenarios/valley.txt"


def measure(name: str, command: list[str]) -> dict[str, float]:
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    print(f"  {name:<10}{report['seconds']:8.2f} s", file=sys.stderr)
    return {field: report[field] for field, _, _ in CASES}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench colony", description=__doc__)
    parser.add_argument("--workers", type=positive, default=50_000)
    parser.add_argument("--ticks", type=positive, default=1_800)
    parser.add_argument("--threads", type=positive, default=2, help="the baseline has one")
    parser.add_argument("--rounds", type=positive, default=3)
    parser.add_argument("--map", type=Path, default=default_map())
    parser.add_argument("--json", action="store_true", help="end with the results on one line")
    arguments = parser.parse_args()

    ours, peer = [], []
    with tempfile.TemporaryDirectory() as folder:
        try:
            scenario = str(write_colony(arguments.workers, Path(folder), arguments.map))
        except (OSError, ValueError) as error:
            parser.error(str(error))
        print(f"{arguments.workers:,} workers on {arguments.map.name}, {arguments.ticks:,} ticks, "
              f"{arguments.threads} threads, medians of {arguments.rounds}", flush=True)
        ticks, threads = str(arguments.ticks), str(arguments.threads)
        run = ["run", scenario, "--ticks", ticks, "--threads", threads, "--json"]
        for _ in range(arguments.rounds):
            ours.append(measure("Throng", [str(PROGRAMS / "throng"), *run]))
            peer.append(measure(PEER, [str(PROGRAMS / "list_scan_colony"), scenario, ticks]))

    results = []
    print(f"{'':<14}{'Throng':>12}{PEER:>12}{'ratio':>8}")
    for field, unit, more_is_better in CASES:
        a, b = (statistics.median(report[field] for report in side) for side in (ours, peer))
        better, worse = (a, b) if more_is_better else (b, a)
        ratio = better / worse if worse else None
        shown = "-" if ratio is None else f"{ratio:.2f}"
        digits = 0 if more_is_better else 2
        print(f"{field:<14}{a:>12,.{digits}f}{b:>12,.{digits}f}{shown:>8}")
        results.append({"case": field, "ours": a, "peer": b, "peer_name": PEER, "unit": unit,
                        "ratio": ratio})
    if arguments.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
