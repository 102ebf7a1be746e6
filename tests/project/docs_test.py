"""The docs link to files that exist, and their code is code that is compiled or run."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import ROOT
from screen import SOFTWARE_RENDERING

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = {"c": ["examples/**/*.c"], "cmake": ["examples/*/CMakeLists.txt"],
           "cpp": ["examples/**/*.cpp"],
           "csharp": ["examples/**/*.cs", "tests/csharp/**/*.cs", "tests/bindings/*.cs"],
           "gdscript": ["bindings/godot/**/*.gd", "tests/godot/**/*.gd"],
           "lua": ["examples/**/*.lua", "tests/lua/*"]}


def blocks(language):
    found = [(page.name, block) for page in PAGES
             for block in re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)]
    assert found
    return found


class Docs(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub("```.*?```", "", page.read_text(), flags=re.S)
            for target in re.findall(r"\]\((?!https?:|#)([^)# ]+)[)#]", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_code_is_quoted_from_what_is_built_or_run(self):
        def squeeze(text):
            return " ".join(text.split())

        for page in PAGES:
            languages = set(re.findall(r"^```(\w+)", page.read_text(), re.M))
            self.assertLessEqual(languages, {*SOURCES, "sh", "text", "toml"}, page)
        for language, patterns in SOURCES.items():
            sources = [squeeze(file.read_text()) for pattern in patterns
                       for file in ROOT.glob(pattern)]
            for page, block in blocks(language):
                self.assertTrue(any(squeeze(block) in source for source in sources), page + block)

    def test_commands_run(self):
        programs = Path(os.environ["THRONG"]).parent
        starts = {"throng ": "throng", "./dev run ": "throng",
                  "build/release/bin/hunter-killer": "hunter-killer"}
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ("examples", "scenarios"):
            (folder / name).symlink_to(ROOT / name)
        lines = [line.split("#")[0] for _, block in blocks("sh") for line in block.splitlines()]
        commands = [[programs / program, *line.removeprefix(start).split()] for line in lines
                    for start, program in starts.items() if line.startswith(start)]
        for command in filter(lambda words: words != [programs / "throng"], commands):
            has_window = "view" in command or command[0].name == "hunter-killer"
            more = ["--frames", "1"] if has_window and "--frames" not in command else []
            result = subprocess.run(command + more, cwd=folder, capture_output=True, text=True,
                                    env=os.environ | SOFTWARE_RENDERING)
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_the_reference_of_commands_is_what_the_program_prints(self):
        printed = subprocess.run([os.environ["THRONG"], "commands"], capture_output=True,
                                 text=True, check=True).stdout
        self.assertEqual((ROOT / "docs/commands.md").read_text().split("-->\n\n")[1], printed)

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
