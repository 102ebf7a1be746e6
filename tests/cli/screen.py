"""A virtual X screen: programs on it, keys and the mouse, and its pixels."""

import os
import struct
import subprocess
import time

from program import ProgramTest

# A driver for the GPU would not be built with the sanitizers.
SOFTWARE_RENDERING = {"SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"}


class ScreenTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment = {name: value for name, value in os.environ.items()
                            if "DISPLAY" not in name and not name.startswith("SDL_")}
        self.environment |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "sound.raw",
                             "LSAN_OPTIONS": "suppressions=leaks", **SOFTWARE_RENDERING}
        self.write("leaks", "leak:libdbus\n")  # SDL never shuts it down.

    def start(self, *command, **options):
        process = self.enterContext(subprocess.Popen(list(map(str, command)), cwd=self.folder,
                                                     env=self.environment, text=True, **options))
        self.addCleanup(process.terminate)
        return process

    def finish(self, *command, code=0):
        process = self.start(*command, stderr=subprocess.PIPE)
        errors = process.communicate(timeout=300)[1]
        self.assertEqual(process.returncode, code, errors)
        return errors

    def open(self, width, height, *command):
        """Runs a program whose window fills the screen."""
        server = self.start("Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-fbdir", ".", "-screen",
                            0, f"{width}x{height}x24", stdout=subprocess.PIPE)
        self.environment["DISPLAY"] = ":" + server.stdout.readline().strip()
        self.program = self.start(*command)

    def close(self):
        self.program.terminate()
        self.assertEqual(self.program.wait(timeout=60), 0)

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, text=True,
                              capture_output=True, timeout=60).stdout.strip()

    def colour(self, x, y):
        """Blue, green and red, from the server's file in the format of xwd."""
        with open(self.folder / "Xvfb_screen0", "rb") as image:
            header = struct.unpack(">20I", image.read(80))
            image.seek(header[0] + 12 * header[19] + header[12] * int(y) + 4 * int(x))
            return image.read(3)

    def shows(self, colour, x, y):
        wanted = colour.to_bytes(3, "little")
        return all(abs(a - b) <= 7 for a, b in zip(self.colour(x, y), wanted))

    def wait_for(self, holds):
        deadline = time.monotonic() + 120
        while not holds():
            self.assertIsNone(self.program.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)
