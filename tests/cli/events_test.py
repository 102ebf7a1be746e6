"""What `throng run --events` writes."""

import json
import unittest
from collections import Counter

from program import ROOT, ProgramTest


class Events(ProgramTest):
    def run_with_events(self, *arguments):
        report = json.loads(self.throng("run", *arguments, "--events", "e", "--json").stdout)
        return report, [json.loads(line) for line in (self.folder / "e").read_text().splitlines()]

    def test_they_tell_the_whole_story(self):
        self.write("s.toml", """tiles = "..#"
            workers = [{ at = [0, 0], does = ["mine"] }]
            jobs = [{ at = [2, 0], type = "mine", work = 5, becomes = "3" }]
            edits = [{ at = [1, 0], tile = "#", tick = 30 }]""")
        _, events = self.run_with_events("s.toml")
        start, beside, rock = [0, 0, 0], [1, 0, 0], [2, 0, 0]
        job = {"job": 1, "type": "mine"}
        task = {"worker": 1, "task": "job", **job}
        self.assertEqual([(e.pop("tick"), e.pop("event"), e.pop("at"), e) for e in events], [
            (0, "join", start, {"worker": 1}),
            (0, "posted", rock, {"work": 5, "priority": 0, **job}),
            (0, "assigned", start, task),
            (0, "step", beside, {"worker": 1, "until": 15}),
            (0, "activity_changed", beside, {"activity": "walking", **task}),
            (15, "started", beside, task),
            (15, "progressed", rock, {"progress": 0, "rate": 100, "until": 20, **job}),
            (15, "activity_changed", beside, {"activity": "working", **task}),
            (20, "progressed", rock, {"progress": 5, "rate": 0, **job}),
            (20, "done", rock, task),
            (20, "tile", rock, {"tile": "3"}),
            (20, "activity_changed", beside, {"worker": 1, "activity": "idle"}),
            (30, "tile", beside, {"tile": "#"}),
            (30, "moved", start, {"worker": 1})])

    def test_they_add_up_to_the_report(self):
        for scenario in ("scenarios/workshop.toml", "examples/village/village.toml"):
            report, events = self.run_with_events(ROOT / scenario, "--ticks", 6000)
            units = Counter()
            for event in events:
                for place, sign in self.changes(event):
                    units[place, event["kind"]] += sign * event["quantity"]
                    self.assertGreaterEqual(units[place, event["kind"]], 0, event)
            items = Counter()
            for (_, kind), quantity in units.items():
                items[kind] += quantity
            self.assertEqual(+items, +Counter(report["items"]))
            count = Counter(event["event"] for event in events if not event.get("repeats")
                            or event["event"] == "posted")
            self.assertEqual(count["join"] - count["left"], report["workers"])
            self.assertEqual(count["posted"] - count["done"] - count["cancelled"],
                             report["jobs_open"])

    @staticmethod
    def changes(event):
        """The tiles and workers that gain or lose the event's units."""
        tile, worker = tuple(event["at"]), event.get("worker")
        holder = event.get("carried_by", tile)
        return {"created": [(holder, 1)], "destroyed": [(holder, -1)],
                "picked_up": [(tile, -1), (worker, 1)], "put_down": [(worker, -1), (tile, 1)],
                "shifted": [(tuple(event.get("from", ())), -1), (tile, 1)]}.get(event["event"], [])

    def test_names_stay_text(self):
        name = 'a"},\\\n\x01\u00e9'
        self.write("s.toml", f"""tiles = "."
            items = [{{ kind = {json.dumps(name)} }}]
            jobs = [{{ type = {json.dumps(name)} }}]""")
        _, events = self.run_with_events("s.toml")
        self.assertEqual([event.get("kind", event.get("type")) for event in events], [name] * 3)

    def test_a_tile_event_gives_the_symbol_of_a_surface(self):
        self.write("s.toml", 'tiles = "."\nsurfaces.sea.symbol = "~"\n'
                   'edits = [{ tile = "~", at = [0, 0] }]')
        _, events = self.run_with_events("s.toml")
        self.assertEqual([event["tile"] for event in events], ["~"])


if __name__ == "__main__":
    unittest.main()
