"""The goals, costs, layouts and walks of `throng path`."""

import unittest

from program import ProgramTest

ROOM = ".......\n...#...\n...#...\n...#...\n.......\n"
HEXAGONS = ("<map orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='8' "
            "width='4' height='3' tilewidth='16' tileheight='16'><tileset firstgid='1'/>"
            "<layer name='Rock'><data encoding='csv'>0,1,0,0, 0,1,0,0, 0,0,0,0</data></layer>"
            "</map>")


class Paths(ProgramTest):
    def path(self, *arguments, start="2,2", goal="4,2", text=ROOM):
        file = self.write("m.tmx" if text.startswith("<") else "m.txt", text)
        [path] = self.json("path", file, "--from", start, "--to", goal, *arguments)
        return path

    def test_a_road_is_worth_a_detour(self):
        path = self.path("--neighbours", 4, start="0,0", goal="7,0", text="........\n========\n")
        self.assertEqual(path["length"], 5)

    def test_a_goal_in_range_is_in_sight_unless_that_is_ignored(self):
        self.assertEqual(self.path("--range", 3)["length"], 4)
        self.assertEqual(self.path("--range", 3, "--sight", "ignored")["length"], 0)
        self.assertEqual(self.path("--beside", goal="3,2")["end"], [2, 2, 0])

    def test_fleeing_weighs_extra_costs(self):
        flee = ("--away", "--range", 2)
        self.assertEqual(self.path(*flee, "--extra-cost", "0,0:2,2=3")["end"], [2, 3, 0])
        two_tiles = ("--extra-cost", "2,1=1", "--extra-cost", "2,3=0.5")
        self.assertEqual(self.path(*flee, *two_tiles)["end"], [1, 2, 0])

    def test_hexagons_are_given_and_shown_as_the_file_has_them(self):
        way = [[0, 0, 0], [0, 1, 0], [1, 2, 0], [2, 2, 0], [2, 1, 0], [2, 0, 0]]
        ends = {"start": "0,0", "goal": "2,0"}
        for path in (self.path("--tiles", "--walls", "Rock", text=HEXAGONS, **ends),
                     self.path("--tiles", "--neighbours", 6, "--stagger", "odd-rows",
                               text=".#..\n.#..\n....\n", **ends)):
            self.assertEqual((path["length"], path["tiles"]), (5, way))
        self.assertEqual(self.json("map", "m.tmx", "--walls", "Rock"),
                         {"width": 4, "height": 3, "levels": 1, "open_tiles": 10, "areas": 1})
        self.refuses("leave out --neighbours", "map", "m.tmx", "--walls", "Rock", "--neighbours", 8)

    def test_a_walk_follows_edits_and_is_the_same_with_reloads(self):
        for guide in ("field", "pursuit", "service"):
            walk = ("--walk", guide, "--tiles", "--neighbours", 4, "--extra-cost", "3,4=1",
                    "--edit", "1:3,0=0")
            path = self.path(*walk)
            self.assertEqual((path["reached"], path["length"], path["tiles"][1]),
                             (True, 8, [2, 1, 0]), guide)
            self.assertEqual(self.path(*walk, "--reload")["tiles"], path["tiles"], guide)
            shut = (*walk, "--edit", "2:3,4=0")
            self.assertFalse(self.path(*shut)["reached"], guide)
            self.assertTrue(self.path(*shut, "--edit", "50:3,2=1")["reached"], guide)
        late = self.throng("path", "m.txt", "--from", "0,0", "--to", "1,0", "--walk", "field",
                           "--edit", "9:0,0=0")
        self.assertIn("ended before step 9", late.stderr)

    def test_bad_options_name_the_cause(self):
        query = ("path", self.write("m.txt", ROOM), "--from", "0,0", "--to", "1,0")
        for message, *options in (("must be X,Y[,Z][:X,Y[,Z]]=COST", "--extra-cost", "1,1"),
                                  ("[9, 9] is off the map", "--extra-cost", "1,1:9,9=2"),
                                  ("has the cost 'much'", "--extra-cost", "1,1=much"),
                                  ("must be STEP:X,Y", "--walk", "field", "--edit", "x:1,1=0"),
                                  ("one of field, pursuit, service", "--walk", "fly"),
                                  ("takes none of --range", "--walk", "field", "--range", 2),
                                  ("--walk", "--reload")):
            self.refuses(message, *query, *options)


if __name__ == "__main__":
    unittest.main()
