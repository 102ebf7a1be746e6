#!/usr/bin/env python3
"""Count what the same workers get done in long, mixed colonies, beside the last release."""

import argparse
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from colony_runs import THRONG, output_of
from mixed_colonies import COLONIES, Colony


@dataclass
class Outcome:
    jobs: int = 0
    tiles: int = 0
    unmet: int = 0

    def add_run(self, program: str, scenario: Path) -> None:
        output, _ = output_of([program, "run", str(scenario), "--json"])
        report = json.loads(output)
        self.jobs += report["jobs_done"]
        self.tiles += report["tiles_walked"]
        self.unmet += sum(report["unmet"].values())

    def figures(self) -> dict[str, float]:
        return {"jobs": self.jobs, "tiles a job": self.tiles / max(self.jobs, 1),
                "needs unmet": self.unmet}


def result(name: str, unit: str, ours: float, peer: float | None) -> dict[str, str | float | None]:
    """A ratio above 1 means that Throng is better."""
    ratio = None
    if ours and peer:
        ratio = ours / peer if unit == "jobs" else peer / ours
    return {"case": f"{name}, {unit}", "ours": ours, "peer": peer, "peer_name": "the release",
            "unit": unit, "ratio": ratio}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=108_000)
    parser.add_argument("--seeds", type=int, default=5, help="how many layouts of each colony")
    parser.add_argument("--release", help="the throng program of the last release")
    parser.add_argument("--keep", type=Path, help="a folder to leave the scenarios in")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    programs = {"Throng": THRONG}
    if arguments.release:
        programs["the release"] = arguments.release

    results = []
    print(f"{'':<24}{'jobs done':>10}{'tiles a job':>13}{'needs unmet':>13}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name, plan in COLONIES.items():
            outcomes = {label: Outcome() for label in programs}
            for seed in range(arguments.seeds):
                scenario = Colony(plan, arguments.ticks, seed).write(folder / f"{name}-{seed}.toml")
                for label, program in programs.items():
                    outcomes[label].add_run(program, scenario)
            for label, outcome in outcomes.items():
                jobs, tiles, unmet = outcome.figures().values()
                print(f"{f'{name}, {label}':<24}{jobs:10,}{tiles:13.1f}{unmet:13,}", flush=True)
            peer = outcomes["the release"].figures() if arguments.release else {}
            results += [result(name, unit, ours, peer.get(unit))
                        for unit, ours in outcomes["Throng"].figures().items()]
    if arguments.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
