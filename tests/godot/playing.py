"""A Godot project with the add-on from its zip, in a real window with real keys and a mouse."""

import json
import os
import re
import shutil
import subprocess
import zipfile

from program import ROOT
from screen import ScreenTest

GODOT = os.environ["GODOT"]
ADDON_ZIP = os.environ["ADDON_ZIP"]
PROBE = '\n[autoload]\nProbe="*res://play_probe.gd"\n'
NO_VSYNC = "WARNING: Could not set V-Sync mode"  # Xvfb has none.


class GodotTest(ScreenTest):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "project"
        zipfile.ZipFile(ADDON_ZIP).extractall(self.project)
        for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
            self.environment[name] = str(self.folder / "home")

    def assert_clean(self, output):
        faults = [line for line in output.splitlines()
                  if re.search("ERROR|WARNING", line) and not line.startswith(NO_VSYNC)]
        self.assertFalse(faults, output[-4000:])

    def headless(self, *arguments):
        result = subprocess.run([GODOT, "--headless", "--path", self.project, *arguments],
                                env=self.environment, text=True, timeout=300,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assert_clean(result.stdout)
        self.assertEqual(result.returncode, 0, result.stdout)

    def play(self, width, height):
        shutil.copy(ROOT / "tests/godot/play_probe.gd", self.project)
        with open(self.project / "project.godot", "a") as settings:
            settings.write(PROBE)
        self.log = self.folder / "log"
        self.log.touch()
        self.open(width, height, GODOT, "--path", self.project, "--audio-driver", "Dummy",
                  "--no-header", "--log-file", self.log)

    def until(self, expression):
        """Waits until a GDScript expression of `game` and `colony` has a true value. Returns it."""
        answer = self.project / "answer"
        (self.project / "asking").write_text(expression)
        (self.project / "asking").rename(self.project / "question")
        self.wait_for(lambda: self.assert_clean(self.log.read_text()) or answer.exists())
        value = json.loads(answer.read_text())
        answer.unlink()
        self.assert_clean(self.log.read_text())
        return value

    def ask(self, expression):
        return self.until(f"[{expression}]")[0]

    def pixel(self, cell):
        view = "game.get_viewport().get_final_transform() * game.get_canvas_transform()"
        return [int(part) for part in self.ask(f"{view} * colony.cell_to_global(Vector2i{cell})")]

    def drag(self, key, first, last=None):
        self.xdotool("key", key, "mousemove", *self.pixel(first), "mousedown", 1,
                     "mousemove", *self.pixel(last or first), "mouseup", 1)

    def right_click(self, cell):
        self.xdotool("mousemove", *self.pixel(cell), "click", 3)

    def photograph(self, name):
        """Saves a picture of the window, if SCREENSHOTS names a folder for that."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.ask("true")
            path = json.dumps(os.path.abspath(f"{folder}/{name}.png"))
            self.ask(f"game.get_viewport().get_texture().get_image().save_png({path})")
