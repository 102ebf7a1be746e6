"""The add-on and the demo as a new user gets them: unpacked, imported, exported and run."""

import platform
import shutil
import unittest
from pathlib import Path

from support import ROOT, PackageTest

GODOT = ROOT / "build/godot/godot"
DEBIAN = ROOT / "build/godot/root/usr"
TEMPLATE = DEBIAN / "bin/godot-template-release"
PRESET = f"""[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_path=""
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release="{TEMPLATE}"
binary_format/architecture="{platform.machine().replace("aarch64", "arm64")}"
"""
needs_template = unittest.skipUnless(TEMPLATE.exists(), "this Godot is not the one from Debian")


class GodotZips(PackageTest):
    def godot(self, project, *arguments):
        """Runs Godot with settings and caches of this test's own. It must report no error."""
        home = {f"XDG_{kind}_HOME": str(self.folder / kind) for kind in ("CACHE", "CONFIG", "DATA")}
        result = self.attempt(GODOT, "--headless", "--path", project, *arguments, **home)
        self.assertNotIn("ERROR", result.stderr)

    def new_game(self):
        project = self.unpack("throng-godot.zip")
        self.assertEqual([path.name for path in project.iterdir()], ["addons"])
        return shutil.copytree(Path(__file__).parent / "game", project, dirs_exist_ok=True)

    def export_and_run(self, project, *arguments):
        (project / "export_presets.cfg").write_text(PRESET)
        game = self.folder / "exported/game.bin"
        game.parent.mkdir()
        self.godot(project, "--export-release", "Linux", game)
        shutil.rmtree(project)
        # The template needs a newer system's loader. Godot looks for its files beside that.
        libraries = DEBIAN / f"lib/{platform.machine()}-linux-gnu"
        loader = shutil.copy(next(libraries.glob("ld-linux*")), game.with_suffix(""))
        return self.attempt(loader, "--library-path", f"{libraries}:{libraries}/pulseaudio", game,
                            "--headless", "--fixed-fps", 60, *arguments,
                            XDG_DATA_HOME=str(self.folder / "DATA"))

    def test_the_first_import_succeeds(self):
        # The editor takes another way once it has cached its help.
        for _ in ("without the cache", "with it"):
            self.godot(self.new_game(), "--import")

    @needs_template
    def test_an_exported_game_runs_a_colony(self):
        result = self.export_and_run(self.new_game())
        self.assertIn("20 jobs done, exported: true", result.stdout)
        self.assertIn("no_such_table", result.stderr)

    @needs_template
    def test_the_demo_opens_and_can_be_exported(self):
        project = self.unpack("throng-godot-demo.zip") / "throng-demo"
        self.godot(project, "--import")
        self.godot(project, "--quit-after", 60)
        errors = self.export_and_run(project, "--quit-after", 60).stderr
        # Debian's template says this of any Control in a container, with or without the add-on.
        self.assertNotRegex(errors, "ERROR(?!: Attempt to disconnect .*_changed', callable: '')")


if __name__ == "__main__":
    unittest.main()
