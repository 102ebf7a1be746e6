"""The demo, played from start to end with the mouse and the keys."""

import shutil
import subprocess
import sys
import unittest
import zlib

from playing import GodotTest
from program import ROOT

DEMO = ROOT / "bindings/godot/demo"
HOME = (96, 56)
PALLET, INK = 0xcf9a5a, 0x33222b
PAWNS = "game.get_node('%Pawns').get_children()"
SELECTED = "game.selection.handles"


def at(x, y):
    return HOME[0] + x, HOME[1] + y


def area(cell):
    return f"Rect2i(Vector2i{cell}, Vector2i.ONE)"


def thing(cell):
    return f"game.get_node('Map').thing_at(Vector2i{cell})"


def workers(sort):
    return f"game.get_node('%Pawns').get_workers().filter(func(w): return w.type == Rules.{sort})"


def widget(name):
    return f"game.hud.get_node('%{name}')"


def contents(file):
    """Returns a text, or the pixels of a PNG of one chunk, since compressors differ."""
    return zlib.decompress(file.read_bytes()[41:-16]) if file.suffix == ".png" else file.read_text()


class Demo(GodotTest):
    def press(self, button):
        x, y = self.ask(f"{widget(button)}.get_global_rect().get_center()")
        self.xdotool("mousemove", int(x), int(y), "click", 1)

    def set_paused(self, paused):
        self.xdotool("key", "space")
        self.until(f"colony.paused == {str(paused).lower()}")

    def zoom_out_to(self, zoom):
        self.xdotool("mousemove", 640, 360, "click", 5)
        self.until(f"game.get_node('Camera').zoom.x == {zoom}")

    def looks_crowded(self):
        """Returns whether the outlines of sprites cover much of the window."""
        return sum(self.shows(INK, x, y) for x in range(0, 1280, 21)
                   for y in range(100, 540, 21)) > 60

    def until_shown(self, animation):
        self.until(f"{PAWNS}.any(func(p): return p.animation == '{animation}' and p.worker.name)")

    def test_a_whole_game(self):
        shutil.copytree(DEMO, self.project, dirs_exist_ok=True)
        self.headless("--import")
        self.play(1280, 720)
        self.until_shown("work")  # Before the player has done anything.
        self.set_paused(True)
        self.xdotool("key", "F9")
        self.until(f"'no save' in {widget('Hint')}.text")
        for part in (self.inspect, self.look_round, self.plan, self.hunt, self.save_and_load,
                     self.fight, self.grow):
            part()
        self.assertTrue(self.ask("colony.audit()"))

    def inspect(self):
        cell = tuple(self.ask(f"colony.get_nearest_worker(Vector2i{at(0, -2)}, 'haul').cell"))
        name = self.ask(f"colony.get_workers_in({area(cell)}, 'haul')[0].name")
        self.drag("1", cell)
        self.until(f"{widget('Inspector')}.visible and '{name}' in {widget('Title')}.text")
        shown = self.ask(f"[{widget('Why')}.text, {widget('Hunger')}.value]")
        self.assertEqual(shown, self.ask(f"[{SELECTED}[0].explain(), {SELECTED}[0].needs.hunger]"))
        self.assertIn("hunger", shown[0])
        self.photograph("inspect")

    def look_round(self):
        self.zoom_out_to(2)
        x, y = self.pixel(HOME)
        self.xdotool("mousedown", 2, "mousemove", 600, 360, "mouseup", 2)
        self.wait_for(lambda: self.pixel(HOME) == [x - 40, y])
        self.xdotool("key", "F3")
        self.until("game.get_node('Overlay').visible")
        self.photograph("overlay")
        self.xdotool("key", "F3")

    def plan(self):
        tree, bed, door, dropped = at(13, -5), at(-6, 6), at(4, 5), at(2, -8)
        walls = [at(3, 5), at(5, 5)]
        self.assertTrue(self.ask(f"{thing(tree)} in Map.TREES"))
        self.drag("2", at(14, -6), tree)
        self.drag("3", *walls)
        self.drag("4", door)
        self.drag("5", bed)
        self.drag("3", dropped)
        self.until(f"colony.get_jobs_in({area(dropped)}).size() == 1")
        self.drag("8", dropped)
        self.drag("8", at(4, -1), at(7, 0))  # The first stockpile, so that the new one is filled.
        self.drag("6", at(-3, 3), at(-1, 4))
        self.until("colony.get_ids(ThrongColony.STOCKPILES).size() == 6")
        x, y = self.pixel(at(-3, 3))
        self.wait_for(lambda: self.shows(PALLET, x, y - 1))
        self.photograph("plans")
        self.xdotool("key", "f")
        self.set_paused(False)
        self.until_shown("carry")
        self.until_shown("eat")
        self.until_shown("sleep")
        self.photograph("asleep")
        self.until(f"{thing(tree)} == Map.STUMP and {thing(door)} == Map.DOOR and "
                   f"{thing(bed)} == Map.BED and {thing(walls[0])} == Vector2i(2, 1) and "
                   f"{thing(walls[1])} == Vector2i(8, 1)")
        self.assertEqual([self.ask(f"colony.is_point_solid(Vector2i{cell})")
                          for cell in (tree, door, dropped, *walls)], [False] * 3 + [True] * 2)
        self.until(f"colony.get_stockpiles_in({area(at(-3, 3))})[0].contents.size() > 0")

    def hunt(self):
        self.set_paused(True)
        self.zoom_out_to(1)  # The deer have wandered.
        deer = self.ask(f"colony.get_nearest_worker(Vector2i{at(0, -2)}, '', -1, "
                        "func(w): return w.type == Rules.DEER).id")
        self.assertLess(self.ask("colony.count_items('meat')"), 5)
        self.drag("7", tuple(self.ask(f"colony.get_worker({deer}).cell")))
        self.until(f"colony.get_worker({deer}).targeted_by.size() == 1")
        self.set_paused(False)
        self.until(f"colony.get_worker({deer}) == null and colony.count_items('meat') >= 5")
        self.until(f"not {PAWNS}.any(func(p): return p.worker.id == {deer})")

    def save_and_load(self):
        self.set_paused(True)
        world = (f"[str(colony.get_hash()), {thing(at(6, 5))}, "
                 f"{PAWNS}.map(func(p): return p.worker.cell)]")
        saved = self.ask(world)
        self.xdotool("key", "F5")
        self.until(f"{widget('Hint')}.text == 'Saved.'")
        self.drag("3", at(6, 5))
        self.set_paused(False)
        self.until(f"{thing(at(6, 5))}.y == Map.WALL.y")
        self.set_paused(True)
        self.press("Load")
        self.until(f"{widget('Hint')}.text == 'Loaded.'")
        self.assertEqual(self.ask(world), saved)

    def fight(self):
        self.drag("1", at(-25, -15), at(25, 12))
        squad = self.until("game.selection.get_colonists().size()")
        self.assertGreater(squad, 4)
        self.until(f"{widget('Draft')}.is_visible_in_tree()")
        self.press("Draft")
        self.until("game.selection.get_colonists().all(func(w): return w.drafted)")
        self.right_click(at(6, 2))
        self.set_paused(False)
        self.until("game.selection.get_colonists().all(func(w): return w.state == 'holding' and "
                   f"w.cell.distance_to(Vector2i{at(6, 2)}) < 3)")
        self.set_paused(True)
        self.press("Raid")
        self.until(f"{workers('RAIDER')}.size() == 4")
        self.set_paused(False)
        self.until_shown("shoot")
        self.photograph("raid")
        self.until(f"{workers('RAIDER')}.any(func(w): return w.downed)")
        self.until(f"{workers('RAIDER')}.is_empty()")
        self.until(f"not {workers('COLONIST')}.any(func(w): return w.downed)")
        self.xdotool("key", "r")
        self.until(f"not {workers('COLONIST')}.any(func(w): return w.drafted)")

    def grow(self):
        self.xdotool("key", "f")
        done = self.ask("colony.get_totals().jobs_done")
        self.assertFalse(self.looks_crowded())
        self.press("Crowd")
        self.until(f"{widget('Colonists')}.text == '10000'")
        self.assertGreaterEqual(self.ask("game.crowd.multimesh.visible_instance_count"), 10000)
        self.until(f"colony.get_totals().jobs_done > {done + 100}")
        self.wait_for(self.looks_crowded)
        self.photograph("crowd")

    def test_the_art_is_what_its_program_draws(self):
        art = shutil.copytree(DEMO / "art/source", self.folder / "art/source").parent
        subprocess.run([sys.executable, art / "source/draw.py"], check=True)
        self.assertEqual(*({file.name: contents(file) for file in folder.glob("*.*")}
                           for folder in (art, DEMO / "art")))


if __name__ == "__main__":
    unittest.main()
