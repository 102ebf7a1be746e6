"""The C library's exports, and its Lua wrapper in LuaJIT and LÖVE."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from program import ROOT
from screen import ScreenTest

LIBRARY = Path(os.environ["THRONG_LIBRARY"])
HERE = Path(__file__).parent


class Hosts(ScreenTest):
    def setUp(self):
        super().setUp()
        modules = LIBRARY.parents[1] / "lua"
        self.environment |= {"LD_LIBRARY_PATH": str(LIBRARY.parent), "ALSOFT_DRIVERS": "null",
                             "LUA_PATH": f"{modules}/?.lua;{modules}/?/init.lua",
                             "HOME": str(self.folder), "SDL_AUDIODRIVER": "dummy"}
        del self.environment["THRONG_LIBRARY"], self.environment["SDL_FRAMEBUFFER_ACCELERATION"]

    def test_the_library_exports_its_header_and_nothing_else(self):
        header = "".join(part.read_text() for part in (ROOT / "bindings/c/include").rglob("*.h"))
        exports = subprocess.check_output(["nm", "-Dj", "--defined-only", LIBRARY], text=True)
        self.assertCountEqual(exports.split(), re.findall(r"^THRONG_API .*?(\w+)\(", header, re.M))

    def test_luajit(self):
        self.finish("luajit", HERE / "luajit_test.lua")

    def test_the_guards_of_the_guides_eat_and_patrol(self):
        def output_of(*command):
            return subprocess.check_output(command, env=self.environment, text=True)

        self.assertEqual(output_of("luajit", ROOT / "examples/love/guard.lua"),
                         "worker 1 has eaten\n1 left, and back on patrol\n")
        program = self.folder / "mind"
        output_of("cc", "-std=c99", "-I", ROOT / "bindings/c/include", "-o", program,
                  ROOT / "examples/hello_c/mind.c", LIBRARY)
        self.assertEqual(output_of(program), "4 meals left, and back on 'guard'\n")

    def test_a_click_in_love_has_a_wall_built(self):
        wall, ground = 0x6b7380, 0x26332b
        self.open(960, 600, "love", ROOT / "examples/love")
        self.wait_for(lambda: self.shows(wall, 366, 300) and self.shows(ground, 486, 306))
        self.xdotool("mousemove", 486, 306, "click", 1)
        self.wait_for(lambda: self.shows(wall, 486, 306) and self.shows(wall, 481, 301))
        self.close()


if __name__ == "__main__":
    unittest.main()
