"""A new project follows the tutorial that is in the add-on's zip, and is then played."""

import re
import unittest

from playing import GodotTest

NODE = r"a\s+`(\w+)`\s+named\s+`(\w+)`(?:,\s+with\s+this\s+script:\s+```gdscript\n(.*?)```)?"
EMPTY_PROJECT = """config_version=5
[application]
run/main_scene="res://main.tscn"
[rendering]
renderer/rendering_method="gl_compatibility"
"""
WORKERS = "colony.get_workers_in(Rect2i(0, 0, 36, 21))"


class Tutorial(GodotTest):
    def write_scene(self, nodes):
        scripts, children = "", ""
        for kind, name, script in nodes:
            children += f'[node name="{name}" type="{kind}" parent="."]\n'
            if script:
                (self.project / f"{name}.gd").write_text(script)
                scripts += f'[ext_resource type="Script" path="res://{name}.gd" id="{name}"]\n'
                children += f'script = ExtResource("{name}")\n'
        (self.project / "main.tscn").write_text(
            f'[gd_scene format=3]\n{scripts}[node name="Main" type="Node2D"]\n{children}')

    def follow(self):
        page = next(self.project.glob("addons/throng/**/godot-tutorial.md")).read_text()
        nodes = re.findall(NODE, page, re.S)
        self.assertEqual(sum(1 for *_, script in nodes if script), page.count("```gdscript"))
        (self.project / "project.godot").write_text(EMPTY_PROJECT)
        self.write_scene([])
        self.headless("--import")
        for count, (*_, script) in enumerate(nodes, 1):
            if script:  # The page says that the game runs after each step.
                self.write_scene(nodes[:count])
                self.headless("--quit-after", "3")

    def test_the_finished_game_chops_builds_stores_and_drafts(self):
        self.follow()
        self.play(1152, 648)
        thing = "game.get_node('Things').get_cell_atlas_coords(Vector2i{})".format
        self.assertEqual(self.ask(f"{WORKERS}.size()"), 4)
        self.assertEqual(self.ask(f"[{thing((22, 9))}.y, {thing((23, 11))}.y]"), [0, 0])

        self.drag("1", (23, 11), (22, 9))
        self.until(f"{WORKERS}.any(func(w): return w.node.animation == 'working')")
        self.drag("2", (16, 7), (19, 7))
        self.drag("3", (19, 12), (20, 13))
        self.photograph("tutorial")
        self.until("colony.get_totals().jobs_done == 6 and colony.get_stock('wood').stored == 6")
        self.assertEqual(self.ask("colony.count_items('wood')"), 6 + 2 * 4 - 4 * 2)
        self.assertEqual(self.ask(f"[{thing((22, 9))}, {thing((23, 11))}]"), [[-1, -1]] * 2)
        self.assertEqual([self.ask(thing((x, 7))) for x in range(16, 20)],
                         [[2, 1], [10, 1], [10, 1], [8, 1]])  # The pieces of wall have joined up.

        self.drag("4", (1, 2), (34, 19))
        self.xdotool("key", "r")
        self.until(f"{WORKERS}.all(func(w): return w.drafted)")
        self.right_click((12, 14))
        self.until(f"{WORKERS}.all(func(w): return w.state == 'holding' and "
                   "w.node.position.distance_to(colony.cell_to_global(Vector2i(12, 14))) < 40)")
        self.assertEqual(len(set(self.ask(f"{WORKERS}.map(func(w): return str(w.cell))"))), 4)
        self.photograph("tutorial_drafted")
        self.xdotool("key", "r")
        self.until(f"not {WORKERS}.any(func(w): return w.drafted)")


if __name__ == "__main__":
    unittest.main()
