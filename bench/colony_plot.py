"""Draws tick time against workers as an SVG picture, with both axes logarithmic."""

import math
from dataclasses import dataclass

WIDTH, HEIGHT = 720, 420
LEFT, RIGHT, TOP, BOTTOM = 70, 570, 30, 365
FRAME_MS = 1000 / 60
LEAST = 0.001  # What is shorter may be reported as 0.


@dataclass(frozen=True)
class Curve:
    name: str
    colour: str
    is_dashed: bool
    points: list[tuple[int, float]]  # Workers and milliseconds.


class Axis:
    def __init__(self, values: list[float], start: int, end: int) -> None:
        self.low = math.floor(math.log10(max(min(values), LEAST)))
        self.high = max(math.ceil(math.log10(max(values))), self.low + 1)
        self.start, self.end = start, end

    def place(self, value: float) -> float:
        share = (math.log10(max(value, LEAST)) - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def marks(self) -> list[tuple[float, str]]:
        return [(self.place(10.0**power), f"{10.0**power:,.{max(-power, 0)}f}")
                for power in range(self.low, self.high + 1)]


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#333") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(points: list[tuple[float, float]], colour: str, width: int = 1, dash: int = 0) -> str:
    return (f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" fill="none" '
            f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dash}"/>')


def draw(curves: list[Curve]) -> str:
    points = [point for curve in curves for point in curve.points]
    across = Axis([workers for workers, _ in points], LEFT, RIGHT)
    up = Axis([FRAME_MS, *(ms for _, ms in points)], BOTTOM, TOP)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
             'font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>',
             text(10, TOP - 12, "Milliseconds a tick"),
             text((LEFT + RIGHT) / 2, HEIGHT - 12, "Workers", "middle")]
    for x, label in across.marks():
        parts += [line([(x, TOP), (x, BOTTOM)], "#ddd"), text(x, BOTTOM + 20, label, "middle")]
    for y, label in up.marks():
        parts += [line([(LEFT, y), (RIGHT, y)], "#ddd"), text(LEFT - 8, y + 4, label, "end")]
    frame = up.place(FRAME_MS)
    parts += [line([(LEFT, frame), (RIGHT, frame)], "#333"),
              text(RIGHT + 8, frame + 4, "60 ticks a second")]
    for curve in curves:
        places = [(across.place(workers), up.place(ms)) for workers, ms in curve.points]
        parts.append(line(places, curve.colour, 2, 5 if curve.is_dashed else 0))
        parts += [f'<circle cx="{x}" cy="{y}" r="3" fill="{curve.colour}"/>' for x, y in places]
        parts.append(text(places[-1][0] + 8, places[-1][1] + 4, curve.name, colour=curve.colour))
    return "\n".join([*parts, "</svg>\n"])
