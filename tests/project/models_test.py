"""spin finds no fault in the modelled protocols, and does find each one that is planted."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

MODELS = sorted(Path(__file__).parents[1].glob("*/models/*.pml"))


def verify(model, *macros):
    """What the verifier prints after a search of every interleaving."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(model, folder)
        # -E: threads that are asleep at the end are no error by themselves. Each model judges.
        for command in (["spin", "-a", *(f"-D{macro}" for macro in macros), model.name],
                        ["cc", "-w", "-DSAFETY", "-o", "pan", "pan.c"],
                        ["./pan", "-E", "-m1000000"]):
            result = subprocess.run(command, cwd=folder, text=True, capture_output=True)
            assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout


class Models(unittest.TestCase):
    def test_the_protocols_hold(self):
        self.assertEqual(len(MODELS), 5)
        for model in MODELS:
            with self.subTest(model=model.name):
                output = verify(model)
                self.assertIn("errors: 0", output)
                self.assertNotRegex(output, "too small|not completed|out of memory")

    def test_each_planted_fault_is_found(self):
        for model in MODELS:
            faults = set(re.findall(r"FAULT_[A-Z_]+", model.read_text()))
            self.assertGreaterEqual(len(faults), 3)
            for fault in sorted(faults):
                with self.subTest(model=model.name, fault=fault):
                    self.assertIn("assertion violated", verify(model, fault))


if __name__ == "__main__":
    unittest.main()
