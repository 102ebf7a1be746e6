"""The throng program, as a user or a script sees it."""

import json
import math
import os
import pty
import struct
import subprocess
import unittest
import zlib

from program import ROOT, THRONG, WORKSHOP, ProgramTest


def colours_in_png(file):
    """The set of colours in an 8-bit RGB picture."""
    data = file.read_bytes()
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    width, height = struct.unpack(">II", data[16:24])
    packed = zlib.decompress(data[data.index(b"IDAT") + 4:])
    colours, above = set(), bytearray(3 * width + 3)
    for y in range(height):
        method, *filtered = packed[y * (3 * width + 1):(y + 1) * (3 * width + 1)]
        row = bytearray(3)
        for i, byte in enumerate(filtered):
            left, up, corner = row[i], above[i + 3], above[i]
            paeth = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
            row.append((byte + (0, left, up, (left + up) // 2, paeth)[method]) % 256)
        colours |= {bytes(row[i:i + 3]).hex() for i in range(3, len(row), 3)}
        above = row
    return colours


class Usage(ProgramTest):
    def test_every_help_has_examples(self):
        for command in ([], ["run"], ["check"], ["replay"], ["view"], ["path"], ["map"]):
            self.assertIn("Examples:\n  throng ", self.throng(*command, "--help").stdout)

    def test_mistakes_get_exit_2_and_the_near_name(self):
        self.refuses("Usage:")
        self.refuses("unknown command 'rnu'; did you mean 'run'?", "rnu", WORKSHOP)
        self.refuses("unknown option '--tiks'; did you mean '--ticks'?", "run", "x", "--tiks", 5)
        self.refuses("unexpected argument 'more'", "run", WORKSHOP, "more")
        self.refuses("SCENARIO is required", "run")
        self.refuses("'0' is not a whole number from 1", "run", WORKSHOP, "--threads", 0)
        self.refuses("'1e3' is not a whole number", "run", WORKSHOP, "--ticks", "1e3")
        self.refuses("none.toml: cannot be read", "run", "none.toml")


class Run(ProgramTest):
    def test_the_report_has_every_field(self):
        report = self.json("run", WORKSHOP, "--audit")
        self.assertRegex(report.pop("hash"), "^[0-9a-f]{16}$")
        times = report.pop("tick_ms")
        self.assertTrue(times["p50"] <= times["p99"] <= times["max"] <= 1e3 * report.pop("seconds"))
        self.assertGreater(report.pop("tiles_walked"), report.pop("path_searches"))
        self.assertEqual(list(report.pop("done")), ["breakthrough", "sword"])
        self.assertEqual(report, {
            "tick": 2400, "workers": 2, "jobs_open": 0, "jobs_done": 5, "units_hauled": 1,
            "items": {"ore": 1, "sword": 1}, "stored": {"ore": 0, "sword": 1},
            "done_by": {"breakthrough": "miner", "sword": "smith"}, "stuck": {},
            "why": {}, "reasons": {},
            "faults": 0, "met": {}, "unmet": {}})

    def test_ticks_are_decimal_and_stuck_jobs_are_explained(self):
        report = self.json("run", WORKSHOP, "--ticks", "010")
        self.assertEqual(report["tick"], 10)
        self.assertEqual(report["stuck"], {"breakthrough": "unreachable", "sword": "missing_input"})
        self.assertEqual(report["reasons"], {"unreachable": 3, "missing_input": 1})
        self.assertIn("lacks an input", self.throng("run", WORKSHOP, "--ticks", 10).stdout)

    def test_the_hash_is_the_same_at_any_thread_count(self):
        valley = ROOT / "scenarios/valley.toml"
        reports = [self.json("run", valley, "--ticks", 400, "--threads", n) for n in (1, 2, 7, 32)]
        self.assertEqual(len({report["hash"] for report in reports}), 1)
        self.assertGreater(reports[0]["jobs_done"], 0)

    def test_explain_takes_an_id(self):
        self.write("s.toml", """tiles = "..."
            workers = [{ count = 3, does = [] }]
            jobs = [{ count = 2, type = "sing", user = 9 }]""")
        run = ("run", "s.toml", "--ticks", 1, "--explain")
        for number, expected in (("#3", [(3, None)]), ("#2", [(2, None), (2, 9)])):
            said = json.loads(self.throng(*run, number, "--json").stdout)["explain"]
            self.assertEqual([(entry["id"], entry.get("user")) for entry in said], expected)
        self.assertIn("there is no worker #4", self.throng(*run, "#4", code=2).stderr)

    def test_the_trace_has_named_tasks_by_thread_and_changes_no_result(self):
        run = ("run", ROOT / "scenarios/valley.toml", "--ticks", 20, "--threads", 2)
        self.assertEqual(self.json(*run, "--trace", "t.json")["hash"], self.json(*run)["hash"])
        events = json.loads((self.folder / "t.json").read_text())
        tracks = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
        self.assertEqual(set(tracks.values()), {"frames", "main", "worker 1"})
        slices = [(tracks[e["tid"]], e) for e in events if e["ph"] == "X"]
        self.assertLessEqual({"frame", "apply", "run errands", "report steps", "assign",
                              "search for jobs", "advance", "find paths and move", "publish"},
                             {e["name"] for _, e in slices})
        self.assertEqual({track for track, e in slices if e["name"] == "apply"}, {"main"})
        frames = [e["args"] for track, e in slices if track == "frames"]
        self.assertEqual([frame["number"] for frame in frames], list(range(20)))
        for frame in frames:
            self.assertTrue(0 < frame["critical_path_us"] <= frame["work_us"], frame)
        self.assertIn("critical path", self.throng("run", WORKSHOP, "--trace", "t.json").stdout)

    def test_a_path_is_drawn_with_the_areas(self):
        self.write("open.txt", ".....")
        self.write("split.txt", "...#.")
        colours = {}
        for name in ("open", "split"):
            self.throng("path", f"{name}.txt", "--from", "0,0", "--to", "4,0", "--closest",
                        "--picture", "p.png")
            colours[name] = colours_in_png(self.folder / "p.png")
        self.assertIn("ffd23f", colours["open"])
        self.assertGreaterEqual(len(colours["split"] - colours["open"]), 2)
        self.refuses("would be overwritten", "path", "open.txt", "--from", "0,0", "--to", "1,0",
                     "--picture", "open.txt")

    def test_the_picture_shows_what_is_there(self):
        self.write("empty.toml", 'tiles = ".."')
        self.write("full.toml", 'tiles = ".#"\nworkers = [{ does = ["haul"] }]')
        colours = {}
        for name in ("empty", "full"):
            self.throng("run", f"{name}.toml", "--picture", f"{name}.png")
            colours[name] = colours_in_png(self.folder / f"{name}.png")
        self.assertEqual(len(colours["full"] - colours["empty"]), 2)

    def test_outputs_are_checked_first_and_overwrite_no_input(self):
        self.write("m.txt", "..")
        self.write("s.toml", 'map = "m.txt"\nticks = 1_000_000_000_000')
        self.write("old.jsonl", "kept")
        self.refuses("no/p.png: cannot be written", "run", "s.toml", "--events", "old.jsonl",
                     "--picture", "no/p.png")
        self.refuses("missing before --json", "run", "s.toml", "--events", "--json")
        self.refuses("pictures are PNG", "run", "s.toml", "--picture", "p.jpg")
        self.refuses("would be overwritten", "run", "s.toml", "--events", "./m.txt")
        self.refuses("would be overwritten", "run", "s.toml", "--events", "x", "--trace", "./x")
        self.assertEqual((self.folder / "old.jsonl").read_text(), "kept")
        self.refuses("/dev/full: cannot be written", "run", WORKSHOP, "--record", "/dev/full")

    def test_a_terminal_gets_a_progress_bar(self):
        try:
            screen, terminal = pty.openpty()
        except OSError:
            self.skipTest("this system has no terminals; in a chroot, mount /dev/pts")
        result = subprocess.run([THRONG, "run", WORKSHOP, "--json"], stdout=subprocess.PIPE,
                                stderr=terminal, check=True)
        self.assertRegex(os.read(screen, 4096), rb"^\r\[\.+\] +0% +tick 1 of 2400")
        self.assertEqual(json.loads(result.stdout)["tick"], 2400)
        os.close(screen)
        os.close(terminal)


class Check(ProgramTest):
    def test_exit_codes(self):
        self.write("unmet.toml", 'tiles = "."\n[expect]\nworkers = 1')
        self.write("typo.toml", 'tiles = "."\n[expect]\nworker = 1')
        self.assertIn("ok ", self.throng("check", WORKSHOP).stdout)
        output = self.throng("check", "unmet.toml", WORKSHOP, code=1).stdout
        self.assertIn("unmet.toml:3: workers should be 1, but is 0", output)
        self.assertIn("1 passed, 1 failed", output)
        self.assertIn("typo.toml:3", self.throng("check", "typo.toml", "unmet.toml", code=2).stderr)
        self.assertEqual(self.json("run", "typo.toml")["tick"], 3600)

    def test_a_script_that_goes_wrong_fails_unless_that_is_expected(self):
        self.write("mind.lua", "wlak_to(1, 0)")
        text = """tiles = ".."
            trees.t = [{ name = "go", priority = 5, steps = ["mind.lua"] }]
            workers = [{ does = [], tree = "t" }]\n"""
        self.assertIn("faults should be 0, but is 1",
                      self.throng("check", self.write("s.toml", text), code=1).stdout)
        self.throng("check", self.write("s.toml", text + "expect.faults = 1"))
        (self.folder / "mind.lua").write_bytes(b"\nprint('caf\xe9')")
        self.refuses("mind.lua:2: this line is not in UTF-8", "check", "s.toml")


class Navigation(ProgramTest):
    def test_map(self):
        self.assertEqual(self.json("map", self.write("m.txt", "H#.\n---\nH#9\n")),
                         {"width": 3, "height": 1, "levels": 2, "open_tiles": 4, "areas": 3})

    def test_a_tiled_map_takes_its_walls_from_named_layers(self):
        layers = [{"type": "tilelayer", "name": name, "data": data}
                  for name, data in (("Sol", [1] * 5), ("Haies vives", [0, 1, 0, 0, 0]),
                                     ("Murs", [0, 0, 0, 1, 0]))]
        town = self.write("town.tmj", json.dumps({
            "type": "map", "width": 5, "height": 1, "tilewidth": 8, "tileheight": 8,
            "layers": layers}))
        self.assertIn("its layers are 'Sol', 'Haies vives', 'Murs'",
                      self.throng("map", town).stderr)
        self.assertEqual(
            self.json("map", "--walls", "Murs", town, "--walls", "Haies vives")["areas"], 3)
        path = self.json("path", town, "--walls", "Murs", "--from", "0,0", "--to", "4,0")
        self.assertFalse(path[0]["reached"])
        self.refuses("did you mean 'Murs'?", "map", town, "--walls", "murs")
        self.refuses("a scenario has 'walls'", "map", WORKSHOP, "--walls", "Murs")

    def test_a_tiled_map_takes_its_walls_and_costs_from_named_properties(self):
        def layer(name, value, data):
            return {"type": "tilelayer", "data": data,
                    "properties": [{"name": name, "value": value}]}

        town = self.write("town.tmj", json.dumps({
            "type": "map", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
            "layers": [layer("solid", True, [0, 0, 1]), layer("mud", 4, [0, 1, 0]),
                       layer("cost", 9, [0, 1, 0])]}))
        self.assertIn("likely ones are --wall-property 'solid'", self.throng("map", town).stderr)
        query = ("--from", "0,0", "--to", "2,0", "--closest")
        for name, length in (("mud", 4), ("", 1)):
            scenario = self.write("s.toml", f"map = '{town}'\nwall_properties = 'solid'\n"
                                  f"cost_property = '{name}'")
            for source in ([town, "--wall-property", "solid", "--cost-property", name], [scenario]):
                self.assertEqual(self.json("path", *source, *query)[0]["length"], length)

    def test_names_stay_text(self):
        name = 'Zo\u00eb "la" \\ <b>\t007'
        scenario = self.write("names.toml", f"""tiles = '..'
workers = [{{ name = {json.dumps(name)}, does = ['a'] }}]
jobs = [{{ name = '007', type = 'a' }}]""")
        report = self.json("run", scenario, "--ticks", 200, "--trace", "trace.json")
        self.assertEqual(report["done_by"], {"007": name})
        self.assertTrue(json.loads((self.folder / "trace.json").read_text()))

    def test_a_path_goes_round_slow_ground(self):
        self.write("m.txt", "...\n.9.\n###\n")
        [path] = self.json("path", "m.txt", "--from", "0,1", "--to", "2,1,0", "--tiles")
        self.assertAlmostEqual(path.pop("length"), 2 * math.sqrt(2))
        self.assertEqual(path, {"reached": True, "end": [2, 1, 0],
                                "tiles": [[0, 1, 0], [1, 0, 0], [2, 1, 0]]})

    def test_no_path_is_an_answer(self):
        query = ("path", self.write("m.txt", "...#."), "--from", "0,0", "--to", "3,0")
        self.assertEqual(self.json(*query), [{"reached": False, "end": [0, 0, 0], "length": 0}])
        self.assertEqual(self.json(*query, "--closest"),
                         [{"reached": False, "end": [2, 0, 0], "length": 2}])
        self.assertIn("no path", self.throng(*query).stdout)

    def test_queries_are_answered_in_order_on_any_threads(self):
        self.write("m.txt", "." * 99)
        rows = "".join(f"0 m 99 1 0 0 {x} 0 -1\n" for x in range(99))
        self.write("q.scen", "version 1\n" + rows)
        paths = self.json("path", "m.txt", "--scen", "q.scen", "--threads", 5, "--fast")
        self.assertEqual([path["length"] for path in paths], list(range(99)))

    def test_a_scenario_is_a_map_with_movers(self):
        river = ROOT / "scenarios/river.toml"
        island = ("path", river, "--from", "11,3", "--to", "11,1")
        self.assertFalse(self.json(*island)[0]["reached"])
        self.assertEqual(self.json(*island, "--mover", "swimmer")[0]["length"], 4)
        self.assertEqual(self.json("path", river, "--from", "15,0", "--to", "7,0")[0]["length"], 8)
        self.assertEqual(self.json("map", river, "--mover", "swimmer")["areas"], 2)
        self.refuses("no mover named 'fish'; it has walker, swimmer", *island, "--mover", "fish")

    def test_four_neighbours(self):
        query = ("path", self.write("m.txt", "..\n.."), "--from", "0,0", "--to", "1,1")
        self.assertEqual(self.json(*query, "--neighbours", 4)[0]["length"], 2)
        self.refuses("must be 4 or 8", *query, "--neighbours", 5)

    def test_bad_queries(self):
        self.write("m.txt", "..")
        self.refuses("--to [2, 0] is off the map", "path", "m.txt", "--from", "0,0", "--to", "2,0")
        for text in ("1", "1,", "a,b", "1,2,3,4", "1.5,0"):
            self.refuses("must be X,Y", "path", "m.txt", "--from", text, "--to", "0,0")
        self.refuses("--from requires --to", "path", "m.txt", "--from", "0,0")
        self.refuses("needs --from and --to, or --scen", "path", "m.txt")


class Minds(ProgramTest):
    def test_blanks_at_the_ends_of_a_script_change_nothing_but_in_a_long_string(self):
        self.write("s.toml", """tiles = "..."
            trees.t = [{ name = "go", priority = 5, steps = ["mind.lua"] }]
            workers = [{ at = [0, 0], does = [], tree = "t" }]""")
        hashes = set()
        for form in ("{}\n{}\n", "{} \t\r\n{}", "{}\r{}\r", "{}\n{}\n\n  \n"):
            self.write("mind.lua", form.format("walk_to(2, 0)", "wait(9999)"))
            hashes.add(self.json("run", "s.toml")["hash"])
        self.assertEqual(len(hashes), 1)
        self.write("mind.lua", "print(#[[a  \nb]]) wait(9999)")
        self.assertIn(": 5\n", self.throng("run", "s.toml").stderr)

    def test_a_fault_is_told_once_and_the_tree_is_explained(self):
        self.write("mind.lua", "print('hello', 1)\nif not name() then x.y = 1 end\nwait(99)")
        self.write("s.toml", """
            tiles = "..."
            needs.rest = {}
            trees.t = [{ name = "muse", priority = 30, steps = ["mind.lua"] },
                       { name = "work", priority = 20, steps = ["work"] }]
            workers = [{ does = [], tree = "t", name = "ada", needs = ["rest"] },
                       { does = [], tree = "t", count = 3 }]""")
        result = self.throng("run", "s.toml", "--ticks", 9, "--json", "--explain", "ada")
        self.assertIn("tick 0, worker 'ada': hello\t1\n", result.stderr)
        self.assertEqual(result.stderr.count("is stopped: mind.lua:2: attempt to index"), 1)
        report = json.loads(result.stdout)
        self.assertEqual((report["faults"], report["met"]), (3, {"rest": 0}))
        self.assertEqual([node["verdict"] for node in report["explain"][0]["tree"]],
                         ["opened", "inapplicable", "inapplicable", "opened", "running", "pruned"])
        text = self.throng("run", "s.toml", "--ticks", 9, "--explain", "ada").stdout
        self.assertIn("Its mind is on 'muse', at mind.lua:3; rest is 0.", text)
        self.assertIn(">     muse runs at 30, on the step 'mind.lua'", text)


if __name__ == "__main__":
    unittest.main()
