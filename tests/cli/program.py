"""Running the throng program in a scratch folder."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
THRONG = os.environ["THRONG"]
WORKSHOP = ROOT / "scenarios/workshop.toml"


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def throng(self, *arguments, code=0):
        result = subprocess.run([THRONG, *map(str, arguments)], cwd=self.folder, text=True,
                                capture_output=True, timeout=300)
        self.assertEqual(result.returncode, code, result.stderr)
        return result

    def wait_for_file(self, name, process):
        while not (self.folder / name).exists():
            self.assertIsNone(process.poll())
            time.sleep(0.01)

    def json(self, *arguments):
        result = self.throng(*arguments, "--json")
        self.assertEqual(result.stderr, "")
        return json.loads(result.stdout)

    def refuses(self, message, *arguments):
        result = self.throng(*arguments, code=2)
        self.assertIn(message, result.stderr)
        self.assertEqual(result.stdout, "")
