"""A small picture that is drawn pixel by pixel, in the demo's palette, and saved as a PNG."""

import struct
import zlib
from pathlib import Path

# One letter for each colour, so that a sprite can be written as text. Values are 0xRRGGBBAA.
PALETTE = {
    "k": 0x33222bff, "_": 0x24301f50, "w": 0xfff6e0ff, "W": 0xe0d0b4ff,  # Ink, shadow, white.
    "1": 0x24483aff, "2": 0x32623fff, "3": 0x4a8244ff, "4": 0x6fa548ff, "5": 0xa3c95aff,  # Leaves.
    "g": 0x8bb356ff, "G": 0x7aa550ff, "f": 0x9fc263ff, "F": 0x66944aff,  # Grass.
    "a": 0x573628ff, "b": 0x7d4e30ff, "c": 0xa87040ff, "d": 0xcf9a5aff, "e": 0xebc485ff,  # Wood.
    "m": 0xc9a56eff, "M": 0xb38d5cff, "n": 0xe6d29aff, "z": 0xb0a890ff, "N": 0x968e7cff,  # Earth.
    "6": 0x56505eff, "7": 0x7b7580ff, "8": 0xa39ca0ff, "9": 0xcdc6bfff,  # Stone.
    "u": 0x3f86a6ff, "U": 0x54a3b5ff, "v": 0x86cdc8ff, "V": 0x36638fff,  # Water.
    "q": 0x8f2f3aff, "r": 0xcf4a3fff, "o": 0xec8a3cff, "y": 0xffd15cff, "i": 0xf2a0a5ff,  # Warm.
    "O": 0xb85c32ff, "l": 0x8a68b0ff,
    "~": 0x54a3d570, "-": 0xc8ecffa0,  # Plans.
    "s": 0xf6c9a0ff, "S": 0xdc9f7cff, "t": 0xc68d5eff, "T": 0xa36c48ff,  # Skin.
}
CLEAR = "."
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels: dict[tuple[int, int], str] = {}

    def put(self, x: int, y: int, colour: str) -> None:
        if colour != CLEAR and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = colour

    def fill(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        for row in range(y, y + height):
            for column in range(x, x + width):
                self.put(column, row, colour)

    def stamp(self, sprite: str, x: int = 0, y: int = 0) -> "Canvas":
        """Draws a sprite whose rows of palette letters are separated by white space."""
        for row, letters in enumerate(sprite.split()):
            for column, colour in enumerate(letters):
                self.put(x + column, y + row, colour)
        return self

    def paste(self, other: "Canvas", x: int = 0, y: int = 0) -> None:
        for (column, row), colour in other.pixels.items():
            self.put(x + column, y + row, colour)

    def outline(self, colour: str = "k") -> "Canvas":
        for x, y in list(self.pixels):
            for dx, dy in SIDES:
                if (x + dx, y + dy) not in self.pixels:
                    self.put(x + dx, y + dy, colour)
        return self

    def shadow(self, x: float, y: float, across: float, down: float) -> "Canvas":
        """Puts an ellipse with this centre and these radii behind what is drawn."""
        for column, row in ellipse(x, y, across, down):
            if (column, row) not in self.pixels:
                self.put(column, row, "_")
        return self

    def save(self, path: Path) -> None:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        rows = b"".join(
            b"\0" + b"".join(PALETTE.get(self.pixels.get((x, y), CLEAR), 0).to_bytes(4, "big")
                             for x in range(self.width)) for y in range(self.height))
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header)
                         + chunk(b"IDAT" + zlib.compress(rows, 9)) + chunk(b"IEND"))


def ellipse(x: float, y: float, across: float, down: float) -> list[tuple[int, int]]:
    return [(column, row) for row in range(int(y - down) - 1, int(y + down) + 2)
            for column in range(int(x - across) - 1, int(x + across) + 2)
            if ((column + 0.5 - x) / across) ** 2 + ((row + 0.5 - y) / down) ** 2 <= 1]


def recolour(sprite: str, old: str, new: str) -> str:
    return sprite.translate(str.maketrans(old, new))


def sheet(rows: list[list[Canvas]]) -> Canvas:
    """Lays out frames of one size in rows."""
    width, height = rows[0][0].width, rows[0][0].height
    whole = Canvas(width * max(map(len, rows)), height * len(rows))
    for y, row in enumerate(rows):
        for x, frame in enumerate(row):
            whole.paste(frame, x * width, y * height)
    return whole
