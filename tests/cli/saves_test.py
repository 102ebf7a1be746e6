"""Saves and replays, through the throng program."""

import json
import signal
import subprocess
import unittest

from program import ROOT, THRONG, WORKSHOP, ProgramTest

VILLAGE = ROOT / "examples/village/village.toml"
STORED = ROOT / "tests/formats"


def without_times(report):
    return {key: value for key, value in report.items() if key not in ("seconds", "tick_ms")}


class Saves(ProgramTest):
    def report(self, *arguments):
        return without_times(json.loads(self.throng("run", *arguments, "--json").stdout))

    def start_endless_run(self):
        """Returns once it has autosaved."""
        command = [THRONG, "run", VILLAGE, "--ticks", "999999999", "--json", "--save", "v.save",
                   "--autosave", "20", "--record", "v.replay"]
        process = self.enterContext(
            subprocess.Popen(command, cwd=self.folder, text=True, stdout=subprocess.PIPE,
                             stderr=subprocess.PIPE))
        self.addCleanup(process.kill)
        self.wait_for_file("v.save", process)
        return process

    def test_a_run_in_pieces_reports_what_an_unbroken_one_does(self):
        for scenario in (VILLAGE, *sorted((ROOT / "scenarios").glob("[rsw]*.toml"))):
            self.report(scenario, "--ticks", 137, "--save", "s", "--threads", 1)
            self.report("s", "--ticks", 1000, "--save", "s", "--threads", 3)
            self.assertEqual(self.report("s", "--ticks", 863),
                             self.report(scenario, "--ticks", 2000))

    def test_a_save_runs_to_the_end_of_its_scenario(self):
        self.report(WORKSHOP, "--ticks", 5, "--save", "s")
        self.assertEqual(self.report("s", "--save", "s"), self.report(WORKSHOP))
        self.assertIn("its scenario is over", self.throng("run", "s").stderr)

    def test_the_stored_formats_open_whole(self):
        saves = sorted(STORED.glob("*.save"))
        self.assertGreater(len(saves), 1)
        for save in saves:
            expected = json.loads(save.with_suffix(".json").read_text())
            report = self.report(save, "--ticks", 0)
            self.assertEqual({key: report[key] for key in expected}, expected)
            later = self.report(save, "--ticks", 600, "--audit")
            self.assertGreater(later["jobs_done"], expected["jobs_done"])
            self.assertEqual(later["faults"], 0)
        self.assertIn("ticks 100 to 300 are played",
                      self.throng("replay", STORED / "smithy-2.replay").stdout)
        self.throng("replay", STORED / "played-2.replay", "--save", "s")  # One of each command.
        played = self.report("s", "--ticks", 0)
        self.assertEqual((played["workers"], played["items"], played["done_by"]),
                         (4, {"log": 7, "ore": 6}, {"cut": "ada"}))

    def test_a_released_save_finishes_its_pillar_and_leaves_the_block_in_mid_air(self):
        # Its builder is at work on the third block, and the second waits for that.
        later = self.report(STORED / "pillar-2.save", "--ticks", 600, "--audit")
        self.assertEqual((later["jobs_done"], later["jobs_open"]), (5, 1))

    def test_a_save_goes_on_with_a_script_that_has_been_mended(self):
        self.write("mind.lua", "wlak_to(4, 0)")
        self.write("s.toml", """tiles = "....."
            trees.t = [{ name = "go", priority = 5, steps = ["mind.lua"] }]
            workers = [{ at = [0, 0], does = [], tree = "t" }]""")
        (self.folder / "saves").mkdir()
        for save in ("s", "saves/s"):
            self.report("s.toml", "--ticks", 5, "--save", save)
        self.write("mind.lua", "walk_to(4, 0) wait(9999)")
        self.assertEqual(self.report("s", "--record", "r")["tiles_walked"], 4)
        self.assertIn("are as recorded", self.throng("replay", "r").stdout)
        self.assertIn("--scripts FOLDER loads mended ones", self.throng("run", "saves/s").stderr)
        self.assertEqual(self.report("saves/s", "--scripts", ".")["tiles_walked"], 4)

        self.report("s", "--ticks", 5, "--save", "sound")
        self.write("mind.lua", "wait(9999)")
        self.assertEqual(self.json("run", "sound")["tiles_walked"], 4)

    def test_bad_files_and_paths_are_refused_before_the_run(self):
        self.refuses("x.save: this is not a Throng save", "run", self.write("x.save", "ticks = 5"))
        self.report(WORKSHOP, "--save", "s")
        (self.folder / "cut").write_bytes((self.folder / "s").read_bytes()[:-5])
        self.refuses("cut: the save is damaged: it is cut short", "run", "cut")
        self.refuses("s: this is a save, not a replay", "replay", "s")
        self.refuses("s: is in use by this run", "run", "s", "--record", "s")
        self.refuses("is in use by this run", "run", self.write("a", 'tiles = "."'), "--save", "a")
        self.refuses("--autosave requires --save", "run", "s", "--autosave", 5)
        for option in ("--save", "--record"):
            self.refuses("no/s: cannot be written",
                         "run", VILLAGE, "--ticks", 10**12, option, "no/s")

    def test_ctrl_c_leaves_a_report_a_save_and_a_replay(self):
        process = self.start_endless_run()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=300)
        self.assertEqual(process.returncode, 0)
        report = without_times(json.loads(output))
        self.assertIn(f"interrupted at tick {report['tick']}", errors)
        self.assertEqual(self.report("v.save", "--ticks", 0), report)
        self.assertIn(report["hash"], self.throng("replay", "v.replay").stdout)

    def test_a_kill_leaves_the_last_autosave(self):
        process = self.start_endless_run()
        process.kill()
        process.wait()
        report = self.report("v.save", "--ticks", 0)
        self.assertEqual(report, self.report(VILLAGE, "--ticks", report["tick"]))
        self.assertIn("it breaks off", self.throng("replay", "v.replay").stderr)

    def test_replay_says_where_two_runs_part(self):
        for name, tick in (("a", 30), ("b", 40)):
            self.write("s.toml",
                       f'tiles = "..."\nedits = [{{ at = [1, 0], tile = "#", tick = {tick} }}]')
            self.report("s.toml", "--ticks", 99, "--record", name)
        self.assertIn("are alike", self.throng("replay", "a", "a").stdout)
        self.assertIn("  map: at tick 31, and alike at 30\n",
                      self.throng("replay", "a", "b", code=1).stdout)
        self.assertIn("ticks 0 to 35 are as recorded",
                      self.throng("replay", "b", "--ticks", 35, "--save", "s").stdout)
        self.assertEqual(self.report("s", "--ticks", 0), self.report("s.toml", "--ticks", 35))


if __name__ == "__main__":
    unittest.main()
