"""Runs Throng and the list-scan baseline on a scenario, and measures the run."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent.parent / "build/release/bin"
THRONG = os.environ.get("THRONG", str(PROGRAMS / "throng"))
LIST_SCAN = os.environ.get("LIST_SCAN_COLONY", str(PROGRAMS / "list_scan_colony"))

# The spans of a trace that are shared among all cores, and those that make up a tick.
SHARED = ("search for jobs", "find paths and move", "find long paths")
PHASES = ("apply", "minds", "assign", "advance", "publish")


@dataclass(frozen=True)
class Run:
    seconds: float  # In ticks.
    other_seconds: float  # Reading the map before them, and reporting after.
    mean_ms: float
    p99_ms: float
    longest_ms: float
    jobs_done: float
    units_hauled: float
    mebibytes: float


def measure(label: str, command: list[str], ticks: int) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"this failed: {' '.join(command)}")
    report = json.loads(output)
    seconds, tick_ms = report["seconds"], report["tick_ms"]
    print(f"  {label:<40}{seconds:8.2f} s", file=sys.stderr)
    return Run(seconds, time.perf_counter() - start - seconds, 1000 * seconds / ticks,
               tick_ms["p99"], tick_ms["max"], report["jobs_done"], report["units_hauled"],
               usage.ru_maxrss / 1024)


def throng(scenario: Path, ticks: int, threads: int, *more: str) -> Run:
    command = [THRONG, "run", str(scenario), "--ticks", str(ticks),
               "--threads", str(threads), "--json", *more]
    return measure(f"{scenario.stem}, Throng on {threads}", command, ticks)


def list_scan(scenario: Path, ticks: int) -> Run:
    command = [LIST_SCAN, str(scenario), str(ticks)]
    return measure(f"{scenario.stem}, list scan", command, ticks)


def in_turns(rounds: int, *contenders: Callable[[], Run]) -> list[Run]:
    """For each contender, the median of each field."""
    runs = [[contender() for contender in contenders] for _ in range(rounds)]
    return [Run(*(statistics.median(field) for field in zip(*map(astuple, own))))
            for own in zip(*runs)]


def serial_share(scenario: Path, ticks: int) -> float:
    """Of the time on one thread. Work that only overlaps with other work counts as serial."""
    trace = scenario.with_suffix(".trace")
    throng(scenario, ticks, 1, "--trace", str(trace))
    spent = Counter[str]()
    for span in json.loads(trace.read_text()):
        spent[span["name"]] += span.get("dur", 0)
    return 1 - sum(spent[name] for name in SHARED) / sum(spent[name] for name in PHASES)
