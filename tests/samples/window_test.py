"""The viewer and the tank game, played with keys and a mouse in real windows."""

import json
import os
import struct
import unittest

from program import ROOT, THRONG, WORKSHOP
from screen import ScreenTest

HUNTER_KILLER = os.environ["HUNTER_KILLER"]
GROUND, WALL, STOCKPILE, ACCENT = 0x27332c, 0x6c7480, 0x66522a, 0xffd23f
JOB, BUTTON, HOVERED = 0x5f8a6c, 0x2b323d, 0x3a4453
PLAYER, HUNTER = 0xe6e9ee, 0xff6b57
YARD = """tiles = '''
............
.........##.
.........##.
............
............
............
'''
[[workers]]
name = "ada"
at = [0, 0]
does = ["build", "mine"]
"""
# Nobody does the jobs' type, so only an order gets one done.
CAMP = YARD.split("[[")[0] + "".join(f"""[[workers]]
at = [1, {y}]
does = ["build", "mine"]
""" for y in range(5)) + "".join(f"""[[jobs]]
name = "{name}"
type = "carve"
at = [5, {y}]
""" for y, name in enumerate(("statue", "bowl", "spoon"))) + """[[items]]
kind = "berry"
at = [5, 4]
quantity = 3
"""
# Nobody hunts or hauls, and the fourth worker is another owner's.
SQUAD = YARD.split("[[")[0] + "".join(f"""[[workers]]
at = [1, {y}]
does = ["build"]
owner = "{owner}"
ticks_per_tile = 1
""" for y, owner in enumerate(("blue", "blue", "blue", "red", "blue"))) + """[[workers]]
at = [7, 5]
does = ["build"]
[[jobs]]
name = "hunt"
type = "hunt"
target = 6
effect = "down"
work = 2
[[stockpiles]]
at = [11, 5]
accepts = ["log"]
""" + "".join(f"""[[items]]
kind = "{kind}"
at = [{x}, 4]
forbidden = {str(kind == "gold").lower()}
""" for x, kind in enumerate(("log", "axe", "gold", "stone"), 3))
INK, WARNING, ORDER = 0xe6e9ee, 0xff9f45, 0x7fd6ff
BUILDER, MINER = 0x44985f, 0xab8f31  # When idle.


class Viewer(ScreenTest):
    @staticmethod
    def pixel(x, y):
        """The yard is in the middle of what the panels leave, at 48 pixels a tile."""
        return 555 + 48 * (x + 0.5 - 6), 340 + 48 * (y + 0.5 - 3)

    def is_tile(self, x, y, colour):
        return self.shows(colour, *self.pixel(x - 0.45, y - 0.1))

    def drag(self, tool, first, last):
        start, end = (map(int, self.pixel(*tile)) for tile in (first, last))
        self.xdotool("key", tool, "mousemove", *start, "mousedown", 1, "mousemove", *end,
                     "mouseup", 1, "mousemove", 5, 5)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", *map(int, self.pixel(x, y)), "click", button, "mousemove", 5, 5)

    def click_with(self, key, x, y, button=1):
        self.xdotool("keydown", key, "mousemove", *map(int, self.pixel(x, y)), "click", button,
                     "keyup", key, "mousemove", 5, 5)

    def ringed(self):
        """The rows of the workers in column 1 that are marked as selected."""
        return [y for y in range(5) if self.has(ACCENT, *self.pixel(1.7, y), 5, 1)]

    def has(self, colour, x, y, width, height):
        return any(self.shows(colour, x + i, y + j) for i in range(width) for j in range(height))

    def press(self, x, y):
        """Clicks a button of a panel, which must see the pointer before the click."""
        self.wait_for(lambda: self.shows(BUTTON, x, y))
        # The cursor must not hide the pixel, and SDL's global pointer misses an absolute move.
        self.xdotool("mousemove", x + 5, y, "mousemove_relative", 1, 0)
        self.wait_for(lambda: self.shows(HOVERED, x, y))
        self.xdotool("click", 1)

    def title(self):
        return self.xdotool("search", "--name", "throng", "getwindowname")

    def test_play_is_seen_saved_loaded_and_replayed(self):
        self.open(1200, 800, THRONG, "view", self.write("yard.toml", YARD), "--speed", 0,
                  "--record", "play.replay")
        self.wait_for(lambda: self.is_tile(9, 1, WALL) and self.is_tile(4, 3, GROUND))
        self.drag("3", (3, 3), (5, 3))
        self.drag("3", (3, 3), (7, 3))
        self.drag("5", (7, 3), (6, 3))
        self.drag("5", (3, 3), (3, 3))
        self.drag("3", (3, 3), (3, 3))  # The new job outlives the cancellation before it.
        self.drag("2", (8, -2), (9, 2))
        self.drag("4", (2, 5), (1, 7))
        self.wait_for(lambda: self.is_tile(1, 5, STOCKPILE) and "tick 0, paused" in self.title())
        self.drag("6", (0, 4), (0, 4))
        self.xdotool("key", "n", "n")
        self.wait_for(lambda: "tick 2, paused" in self.title())
        self.xdotool("key", "F5", "key", "period", "period", "space")
        self.wait_for(lambda: all(self.is_tile(x, 3, WALL) for x in (3, 4, 5))
                      and all(self.is_tile(9, y, GROUND) for y in (1, 2)))
        self.assertTrue(self.is_tile(6, 3, GROUND) and self.is_tile(1, 5, STOCKPILE))
        self.drag("5", (1, 5), (1, 5))
        self.wait_for(lambda: self.is_tile(1, 5, GROUND) and self.is_tile(2, 5, STOCKPILE))

        self.xdotool("key", "space", "F9")
        self.wait_for(lambda: "tick 2, paused" in self.title() and self.is_tile(9, 1, WALL))
        self.drag("1", (11, 5), (11, 5))
        self.wait_for(lambda: self.shows(ACCENT, *self.pixel(10.49, 5)))
        for is_tinted in (True, True, True, True, False):  # Areas, regions, stuck, flow and none.
            before = self.colour(*self.pixel(8, 4.4))
            self.xdotool("key", "o")
            self.wait_for(lambda: self.colour(*self.pixel(8, 4.4)) != before
                          and self.is_tile(8, 4, GROUND) != is_tinted)
        self.xdotool("mousemove", 500, 300, "mousedown", 3, "mousemove", 500, 396, "mouseup", 3)
        self.wait_for(lambda: self.is_tile(10, 4, WALL))
        self.close()
        saved = self.json("run", "quick.save", "--ticks", 0)
        self.assertEqual((saved["tick"], saved["workers"], saved["jobs_open"]), (2, 2, 5))
        self.throng("replay", "play.replay", "--save", "end.save")
        self.assertEqual(self.json("run", "end.save", "--ticks", 0)["jobs_done"], 5)

    def test_unnamed_workers_are_commanded_in_a_pause(self):
        self.open(1200, 800, THRONG, "view", self.write("camp.toml", CAMP), "--speed", 0,
                  "--record", "orders.replay")
        self.wait_for(lambda: self.shows(BUILDER, *self.pixel(1, 0)))
        self.click(1, 0)
        self.click(5, 1, button=3)
        self.xdotool("key", "l", "f")
        self.click(5, 0)
        self.xdotool("mousemove", *map(int, self.pixel(5, 1)), "mousedown", 3, "mousemove_relative",
                     30, 0, "mousemove_relative", "--", -30, 0, "mouseup", 3)  # A pan is no order.
        self.click(1, 1)
        self.xdotool("key", "i")
        self.click(1, 2)
        self.xdotool("key", "r")
        self.wait_for(lambda: self.shows(MINER, *self.pixel(1, 2)))
        self.click(1, 3)
        self.xdotool("key", "Delete")
        self.wait_for(lambda: not self.shows(BUILDER, *self.pixel(1, 3)))
        self.click(1, 4)
        self.xdotool("key", "u")
        self.click(5, 4)
        self.click(5, 2)
        self.wait_for(lambda: self.shows(ACCENT, *self.pixel(4.49, 2)))
        self.wait_for(lambda: self.shows(JOB, *self.pixel(4.625, 2)))
        self.press(1116, 123)  # Cancel.
        self.wait_for(lambda: self.shows(GROUND, *self.pixel(4.625, 2)))
        self.assertIn("tick 0, paused", self.title())
        self.xdotool("key", "n")
        self.wait_for(lambda: "tick 1, paused" in self.title())
        self.close()

        self.throng("replay", "orders.replay", "--save", "end.save")
        self.assertIn("away until tick 300",
                      self.throng("run", "end.save", "--ticks", 0, "--explain", "#2").stdout)
        end = self.json("run", "end.save", "--ticks", 600)
        self.assertEqual((end["workers"], end["jobs_open"]), (4, 1))
        self.assertEqual((end["done_by"], end["stuck"]), ({"statue": "#1"}, {"bowl": "no_worker"}))
        self.assertEqual(end["items"], {"berry": 2})

    def test_a_squad_is_selected_and_ordered_with_the_mouse(self):
        self.open(1200, 800, THRONG, "view", self.write("squad.toml", SQUAD), "--speed", 0,
                  "--record", "squad.replay")
        self.wait_for(lambda: self.is_tile(9, 1, WALL))
        self.drag("1", (2, 3), (0, -1))
        self.wait_for(lambda: self.ringed() == [0, 1, 2])
        self.click_with("shift", 1, 4)
        self.click_with("shift", 1, 2)
        self.wait_for(lambda: self.ringed() == [0, 1, 4])
        self.press(1020, 100)  # Draft.
        self.wait_for(lambda: self.has(INK, *self.pixel(0.48, 1.4), 3, 1))
        self.click(5, 0, button=3)
        self.click_with("shift", 7, 1, button=3)
        self.wait_for(lambda: all(self.shows(ORDER, *self.pixel(*at)) for at in ((5, 0), (7, 1))))

        self.click(1, 2)
        self.click(5, 4, button=3)
        self.wait_for(lambda: self.has(WARNING, 902, 540, 60, 12))  # The gold is forbidden.
        self.click(0, 5, button=3)
        self.click_with("ctrl", 4, 4, button=3)  # It ends the walk.
        for tile in (3, 4), (7, 5), (6, 4):
            self.click_with("shift", *tile, button=3)
        self.click(1, 3)
        self.xdotool("key", "t", "m")
        self.click(3, 4)
        self.xdotool("key", "l")
        self.assertIn("tick 0, paused", self.title())
        self.xdotool("key", "n")
        self.wait_for(lambda: "tick 1, paused" in self.title())
        self.close()

        self.throng("replay", "squad.replay", "--save", "end.save")
        end = self.json("run", "end.save", "--ticks", 300, "--events", "events")
        self.assertEqual((end["done_by"], end["stored"]["log"]), ({"hunt": "#3"}, 1))
        events = [json.loads(line) for line in (self.folder / "events").read_text().splitlines()]
        ended = {worker: [(event["order"], event.get("cause")) for event in events
                          if event["event"] == "order_ended" and event["worker"] == worker]
                 for worker in range(1, 6)}
        walks = [("walk", None)] * 2
        self.assertEqual(ended, {1: walks, 2: walks, 4: [], 5: walks, 3: [
            ("equip", None), ("haul", None), ("job", None), ("haul", "no_room")]})
        for worker, holds in ("#1", True), ("#5", True), ("#4", False):
            said = self.throng("run", "end.save", "--ticks", 300, "--explain", worker).stdout
            self.assertEqual("until it is released" in said, holds, said)

    def test_a_screenshot_needs_no_display(self):
        for overlay in ("none", "areas", "regions", "stuck", "flow"):
            self.finish(THRONG, "view", ROOT / "scenarios/smithy.toml", "--frames", 2,
                        "--speed", 30, "--overlay", overlay, "--select", "ada",
                        "--screenshot", "a.png", "--record", "a.replay")
            picture = (self.folder / "a.png").read_bytes()
            self.assertEqual(struct.unpack_from(">II", picture, 16), (1440, 900))
            self.assertIn("ticks 0 to 60", self.throng("replay", "a.replay").stdout)

    def test_a_worker_is_selected_by_id_at_tick_0(self):
        self.finish(THRONG, "view", self.write("camp.toml", CAMP), "--frames", 1, "--speed", 0,
                    "--select", "#5", "--record", "a.replay")
        self.assertIn("ticks 0 to 0", self.throng("replay", "a.replay").stdout)

    def test_mistakes_are_named(self):
        for message, *arguments in (("there is no display",),
                                    ("did you mean 'miner'?", "--select", "minre"),
                                    ("there is no worker #99", "--select", "#99"),
                                    ("off the map", "--select", "99,0"),
                                    ("not a number from 0 to 64", "--speed", "nan"),
                                    ("requires --frames", "--screenshot", "a.png"),
                                    ("cannot be written", "--frames", 1, "--screenshot", "b/a")):
            self.assertIn(message, self.finish(THRONG, "view", WORKSHOP, *arguments, code=2))


class HunterKiller(ScreenTest):
    def is_on(self, colour, x, y):
        return self.shows(colour, 32 * x + 16, 48 + 32 * y + 16)

    def test_a_hunter_stops_on_the_closest_tile_until_a_tree_falls(self):
        rows = ["." * 40] * 22
        rows[0] = "." * 39 + "H"
        rows[8:13] = ["." * 10 + "T" * 9 + "." * 21] * 5
        rows[10] = "." * 10 + "TP......T" + "." * 21
        self.open(1280, 752, HUNTER_KILLER, "--arena", self.write("a.txt", "\n".join(rows)))
        self.wait_for(lambda: self.is_on(PLAYER, 11, 10) and self.is_on(HUNTER, 9, 10))
        self.xdotool("keydown", "d")
        self.wait_for(lambda: self.is_on(HUNTER, 19, 10))
        self.xdotool("keyup", "d", "keydown", "a")
        self.wait_for(lambda: self.is_on(HUNTER, 9, 10))
        self.xdotool("keyup", "a", "mousemove", 1200, 48 + 32 * 10 + 16, "mousedown", 1)
        self.wait_for(lambda: self.is_on(0x6b5137, 18, 10))
        self.xdotool("mouseup", 1)
        self.wait_for(lambda: self.is_on(HUNTER, 12, 10))
        self.xdotool("key", "Escape")
        self.assertEqual(self.program.wait(timeout=60), 0)
        self.assertTrue(any((self.folder / "sound.raw").read_bytes()))

    def test_a_screenshot_is_the_same_on_any_number_of_threads(self):
        for threads in (1, 3):
            self.finish(HUNTER_KILLER, "--hunters", 1000, "--frames", 8, "--threads", threads,
                        "--screenshot", f"{threads}.png")
        self.finish(HUNTER_KILLER, "--frames", 1, "--screenshot", "small.png")
        one, three, small = ((self.folder / f"{name}.png").read_bytes() for name in (1, 3, "small"))
        self.assertTrue(one == three != small)

    def test_mistakes_are_named(self):
        for message, *arguments in (("there is no display",),
                                    ("'0' is not a whole number", "--hunters", 0),
                                    ("none: cannot be read", "--frames", 1, "--arena", "none"),
                                    ("row 2 differs", "--frames", 1, "--arena",
                                     self.write("a", "P.\n..."))):
            self.assertIn(message, self.finish(HUNTER_KILLER, *arguments, code=2))


if __name__ == "__main__":
    unittest.main()
