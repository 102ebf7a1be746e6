"""The docs link to files that exist, and their code is code that is compiled or run."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    found = [(page.name, block) for page in PAGES
             for block in re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)]
    assert found
    return found


class Docs(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:|#)([^)# ]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_cpp_is_quoted_from_an_example(self):
        def squeeze(text):
            return " ".join(text.split())

        examples = [squeeze(file.read_text()) for file in (ROOT / "examples").rglob("*.cpp")]
        for page, block in blocks("cpp"):
            self.assertTrue(any(squeeze(block) in example for example in examples), page)

    def test_scenarios_meet_their_expectations(self):
        for page, block in blocks("toml"):
            with tempfile.NamedTemporaryFile("w", suffix=".toml") as file:
                file.write(block)
                file.flush()
                result = subprocess.run([os.environ["THRONG"], "check", file.name],
                                        capture_output=True, text=True)
                self.assertEqual((result.returncode, result.stderr), (0, ""), page + result.stdout)


if __name__ == "__main__":
    unittest.main()
