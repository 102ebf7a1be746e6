"""Nothing is lost when an output fails, or is aimed at another file."""

import json
import os
import resource
import shlex
import signal
import subprocess
import unittest

from program import ROOT, THRONG, WORKSHOP, ProgramTest

VILLAGE = ROOT / "examples/village/village.toml"
ENDLESS = [THRONG, "run", VILLAGE, "--ticks", "999999999", "--json", "--save", "v.save"]
STREAMS = ("--events", "--record", "--trace")


class FailingOutputs(ProgramTest):
    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        process = self.enterContext(
            subprocess.Popen([*ENDLESS, *arguments], cwd=self.folder, text=True, **options))
        self.addCleanup(process.kill)
        return process

    def expect_saved(self, report_text):
        report = json.loads(report_text)
        self.assertGreater(report["tick"], 0)
        saved = json.loads(self.throng("run", "v.save", "--ticks", 0, "--json").stdout)
        self.assertEqual(saved["hash"], report["hash"])
        (self.folder / "v.save").unlink()

    def test_a_file_that_grows_too_large_is_named_and_the_run_is_saved(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (30000, 30000))

        for option in STREAMS:
            process = self.start(option, option[2:], preexec_fn=limit)
            output, errors = process.communicate(timeout=300)
            self.assertEqual(process.returncode, 2)
            self.assertIn(f"{option[2:]}: cannot be written: File too large", errors)
            self.expect_saved(output)

    def test_a_picture_that_cannot_be_written_leaves_the_old_one(self):
        self.throng("run", WORKSHOP, "--picture", "p.png")
        old = (self.folder / "p.png").read_bytes()
        result = subprocess.run(
            [THRONG, "run", WORKSHOP, "--picture", "p.png"], cwd=self.folder, capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertEqual((result.returncode, (self.folder / "p.png").read_bytes()), (2, old))
        self.assertIn(b"jobs done", result.stdout.lower())

    def test_a_pipe_that_is_closed_is_named_and_the_run_is_saved(self):
        os.mkfifo(self.folder / "pipe")
        for option in STREAMS:
            process = self.start(option, "pipe")
            with open(self.folder / "pipe", "rb") as pipe:
                pipe.read(20000)
            output, errors = process.communicate(timeout=300)
            self.assertEqual(process.returncode, 2)
            self.assertIn("pipe: cannot be written: Broken pipe", errors)
            self.expect_saved(output)

    def test_the_report_goes_to_standard_error_if_its_own_pipe_is_closed(self):
        process = self.start("--events", "/dev/stdout")
        process.stdout.readline()
        process.stdout.close()
        errors = process.stderr.read()
        self.assertEqual(process.wait(), 2)
        self.expect_saved(next(line for line in errors.splitlines() if line.startswith("{")))

    def test_a_stream_that_fills_the_disk_makes_room_for_the_save(self):
        (self.folder / "disk").mkdir()
        mount = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
        enter = "mount -t tmpfs -o size=256k none disk && cd disk"
        if subprocess.run([*mount, enter], cwd=self.folder, capture_output=True).returncode:
            self.skipTest("this system does not let a test mount a small disk")
        script = f"{enter}; {shlex.join(map(str, ENDLESS))} --events e; cp v.save .."
        result = subprocess.run([*mount, script], cwd=self.folder, text=True, capture_output=True)
        self.assertIn("e: cannot be written: No space left", result.stderr)
        self.assertIn("e: is cut short, to make room for the save", result.stderr)
        self.expect_saved(result.stdout)

    def test_a_hangup_is_saved_though_it_comes_twice_and_takes_standard_error(self):
        process = self.start("--autosave", "20")
        self.wait_for_file("v.save", process)
        process.stderr.close()
        for _ in range(2):
            process.send_signal(signal.SIGHUP)
        output = process.stdout.read()
        self.assertEqual(process.wait(), 0)
        self.expect_saved(output)

    def test_under_nohup_a_hangup_changes_nothing(self):
        process = self.start("--autosave", "20",
                             preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        for _ in range(4):
            self.wait_for_file("v.save", process)
            process.send_signal(signal.SIGHUP)
            (self.folder / "v.save").unlink()


class Replacing(ProgramTest):
    def test_a_file_replaces_only_its_own_kind(self):
        options = ("--save", "--picture", *STREAMS)
        run = ("run", WORKSHOP, "--ticks", 30)
        for option in options:
            for _ in range(2):
                self.throng(*run, option, option[2:])
            self.throng(*run, option, self.write("empty", ""))
        self.write("scenario", 'tiles = "."')
        self.write("report", self.throng(*run, "--json").stdout)
        for name in ("scenario", "report", *(option[2:] for option in options)):
            before = (self.folder / name).read_bytes()
            for option in options:
                if option[2:] != name:
                    self.refuses("and would be overwritten", *run, option, name)
            self.assertEqual((self.folder / name).read_bytes(), before)
        self.refuses("save: is a save, not a replay,", *run, "--record", "save")
        self.refuses("trace: is a trace, not a save,", "replay", "record", "--save", "trace")
        self.refuses("scenario: is not a picture,", "path", self.write("m.txt", ".."),
                     "--from", "0,0", "--to", "1,0", "--picture", "scenario")


if __name__ == "__main__":
    unittest.main()
