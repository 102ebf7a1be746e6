"""The benchmark's generator gives scenarios that Throng and the baseline both run, on any map."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

GENERATOR = Path(__file__).resolve().parents[2] / "bench/make_colony.py"

OPEN_FIELD = ("." * 19 + "#3" + "." * 19 + "\n") * 40
CORRIDORS = "type octile\nheight 40\nwidth 40\nmap\n" + ("G" * 40 + "\n" + ".T" * 20 + "\n") * 20


class MakeColony(unittest.TestCase):
    def generate(self, workers, text):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "block").write_text(text)
        return subprocess.run([sys.executable, GENERATOR, str(workers), folder, folder / "block"],
                              capture_output=True, text=True)

    def report(self, *command):
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    def test_both_programs_work_on_any_map(self):
        for text in (OPEN_FIELD, CORRIDORS):
            scenario = self.generate(77, text).stdout.strip()
            for report in (self.report(os.environ["THRONG"], "run", scenario, "--json"),
                           self.report(os.environ["LIST_SCAN_COLONY"], scenario, "900")):
                self.assertEqual(report["workers"], 77)
                self.assertGreater(report["jobs_done"], 100)
                self.assertGreater(report["units_hauled"], 10)

    def test_the_block_is_mirrored_for_every_5000_workers(self):
        scenario = Path(self.generate(30_000, OPEN_FIELD).stdout.strip())
        rows = scenario.with_suffix(".map").read_text().splitlines()[4:]
        self.assertEqual((len(rows[0]), len(rows)), (120, 80))
        self.assertEqual([x for x, tile in enumerate(rows[0]) if tile == "@"], [19, 60, 99])

    def test_the_copies_of_a_walled_map_are_joined(self):
        walled = "#" * 24 + "\n" + ("##" + "." * 20 + "##\n") * 20 + "#" * 24
        scenario = Path(self.generate(30_000, walled).stdout.strip())
        report = self.report(os.environ["THRONG"], "map", scenario.with_suffix(".map"), "--json")
        self.assertEqual(report["areas"], 1)

    def test_every_part_of_the_benchmark_runs(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "block").write_text(OPEN_FIELD)
        output = subprocess.run(
            [sys.executable, "-B", GENERATOR.with_name("colony.py"), "--workers", "40", "--rounds",
             "1", "--ticks", "610", "--map", folder / "block", "--plot", folder / "p", "--json",
             "--release", os.environ["THRONG"]],
            check=True, capture_output=True, text=True).stdout
        results = {row["case"]: row for row in json.loads(output.splitlines()[-1])}
        figures = ("seconds", "jobs_done", "units_hauled")
        hard = ("maze", "weighted", "levels", "central", "idle", "gate", "cancel", "lua")
        self.assertEqual(list(results), [
            *figures,
            *(f"{case}_{figure}" for case in ("standard", "idle", "small", "large")
              for figure in figures),
            "threads", "worst_tick", "gate_tick", "autosave_tick", "snapshots", "time_per_job",
            *(case + suffix for case in (*hard, "hunters") for suffix in ("", "_jobs"))])
        self.assertGreater(results["hunters_jobs"]["ours"], 0)
        self.assertEqual(results["large_jobs_done"]["ratio"], 1)
        self.assertGreater(results["jobs_done"]["ours"], 40)
        self.assertRegex(output, r"serial share is \d+\.\d%")
        self.assertEqual((folder / "p").read_text().count("<circle"), 2 * (8 + 3))

    def test_workers_keep_busy_and_fed_in_the_mixed_colonies(self):
        output = subprocess.run(
            [sys.executable, "-B", GENERATOR.with_name("sense.py"), "--ticks", "9000", "--seeds",
             "1", "--json", "--release", os.environ["THRONG"]],
            check=True, capture_output=True, text=True).stdout
        results = {row["case"]: row for row in json.loads(output.splitlines()[-1])}
        for colony in ("hamlet", "outpost", "town"):
            self.assertGreater(results[f"{colony}, jobs"]["ours"], 100)
            self.assertEqual(results[f"{colony}, jobs"]["ratio"], 1)
        self.assertEqual(results["hamlet, needs unmet"]["ours"], 0)

    def test_a_map_that_cannot_be_used_is_refused(self):
        for text, cause in (("..\n.", "differ in length"), ("#" * 9, "no room"), (".x", "'x'")):
            result = self.generate(10, text)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
