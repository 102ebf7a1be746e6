"""Draws the demo's art into the folder above this one. Run it after changing a sprite."""

from pathlib import Path

import deer
import ground
import icons
import people
import sprite_frames
import things
import tile_set
from canvas import sheet

FOLDER = Path(__file__).resolve().parent.parent


def main() -> None:
    ground.draw().save(FOLDER / "ground.png")
    things.draw().save(FOLDER / "things.png")
    icons.draw().save(FOLDER / "icons.png")
    (FOLDER / "tiles.tres").write_text(tile_set.text())
    looks = [*map(people.draw, [*people.COLONISTS, people.RAIDER]), deer.draw()]
    sheet([[frame for look in looks for frame in look.get(name, look["idle"])]
           for name in looks[0]]).save(FOLDER / "pawns.png")
    (FOLDER / "colonist.tres").write_text(sprite_frames.text(list(looks[0])))


if __name__ == "__main__":
    main()
