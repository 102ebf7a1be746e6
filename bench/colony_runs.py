"""Runs Throng and its peers on a scenario, and measures the run."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent.parent / "build/release/bin"
THRONG = os.environ.get("THRONG", str(PROGRAMS / "throng"))
LIST_SCAN = os.environ.get("LIST_SCAN_COLONY", str(PROGRAMS / "list_scan_colony"))
TICK_TIMES = os.environ.get("TICK_TIMES", str(PROGRAMS / "bench_tick_times"))

# The spans of a trace that make up a tick, and the others that are no parallel loop.
PHASES = ("apply", "minds", "assign", "advance", "publish")
SERIAL = ("frame", "settle rival claims", "act in turn")
# A loop has at most this many tasks, and each is worth a thread only if it takes some microseconds.
MOST_TASKS = 64
SHORTEST_TASK = 5


@dataclass(frozen=True)
class Run:
    seconds: float  # In ticks.
    other_seconds: float  # Reading the map before them, and reporting after.
    median_ms: float
    mean_ms: float
    p99_ms: float
    longest_ms: float
    jobs_done: float
    units_hauled: float
    mebibytes: float


def output_of(command: list[str]) -> tuple[str, float]:
    """Returns what a command prints, and its peak memory in MiB."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"this failed: {' '.join(command)}")
    return output, usage.ru_maxrss / 1024


def measure(label: str, command: list[str], ticks: int) -> Run:
    start = time.perf_counter()
    output, mebibytes = output_of(command)
    report = json.loads(output)
    seconds, tick_ms = report["seconds"], report["tick_ms"]
    print(f"  {label:<40}{seconds:8.2f} s", file=sys.stderr)
    return Run(seconds, time.perf_counter() - start - seconds, tick_ms["p50"],
               1000 * seconds / ticks, tick_ms["p99"], tick_ms["max"], report["jobs_done"],
               report["units_hauled"], mebibytes)


def throng(scenario: Path, ticks: int, threads: int, *more: str, program: str = THRONG) -> Run:
    command = [program, "run", str(scenario), "--ticks", str(ticks),
               "--threads", str(threads), "--json", *more]
    name = "Throng" if program == THRONG else "the release"
    return measure(f"{scenario.stem}, {name} on {threads}", command, ticks)


def list_scan(scenario: Path, ticks: int) -> Run:
    command = [LIST_SCAN, str(scenario), str(ticks)]
    return measure(f"{scenario.stem}, list scan", command, ticks)


def floor_seconds(program: Path, scenario: Path, workers: int, ticks: int, threads: int) -> float:
    """Runs a stripped-down tick that prints "wall SECONDS s"."""
    output, _ = output_of([str(program), str(scenario.with_suffix(".map")), str(scenario),
                           str(workers), str(threads), str(ticks)])
    found = re.search(r"wall ([\d.]+) s", output)
    if not found:
        sys.exit(f"{program} did not print its time")
    return float(found[1])


def tick_times(scenario: Path, ticks: int, threads: int, mode: str) -> list[float]:
    """Returns the milliseconds of each tick. tick_times.cpp has the modes."""
    output, _ = output_of([TICK_TIMES, str(scenario), str(ticks), str(threads), mode])
    return [float(ms) for ms in json.loads(output)]


def in_turns(rounds: int, *contenders: Callable[[], Run]) -> list[Run]:
    """For each contender, the median of each field."""
    runs = [[contender() for contender in contenders] for _ in range(rounds)]
    return [Run(*(statistics.median(field) for field in zip(*map(astuple, own))))
            for own in zip(*runs)]


class TaskTimes:
    """The parallel loops of a run on one thread, in microseconds."""

    def __init__(self, scenario: Path, ticks: int) -> None:
        trace = scenario.with_suffix(".trace")
        self.run = throng(scenario, ticks, 1, "--trace", str(trace))
        spans = [span for span in json.loads(trace.read_text()) if "dur" in span]
        self.total: float = sum(span["dur"] for span in spans if span["name"] in PHASES)
        self.loops: list[float] = [span["dur"] for span in spans
                                   if span["name"] not in PHASES + SERIAL]

    def serial_share(self) -> float:
        return 1 - sum(self.loops) / self.total

    def projected_gain(self, cores: int) -> float:
        """Shares each loop evenly among as many cores as it has tasks for."""
        shared = sum(loop / max(min(cores, MOST_TASKS, loop // SHORTEST_TASK), 1)
                     for loop in self.loops)
        return self.total / (self.total - sum(self.loops) + shared)
