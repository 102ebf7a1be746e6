"""SpriteFrames for the first colonist of pawns.png, named after a worker's activities."""

ROWS = {"idle": "idle", "walking": "walk", "working": "work", "using_items": "eat",
        "downed": "downed"}
HEADER = """[gd_resource type="SpriteFrames" format=3]

[ext_resource type="Texture2D" path="pawns.png" id="pawns"]

"""
FRAME = """[sub_resource type="AtlasTexture" id="{name}_{step}"]
atlas = ExtResource("pawns")
region = Rect2({x}, {y}, 32, 32)

"""


def animation(name: str) -> str:
    frames = ",\n".join(f'{{"duration": 1.0, "texture": SubResource("{name}_{step}")}}'
                        for step in range(4))
    return f'{{"name": &"{name}", "loop": true, "speed": 8.0, "frames": [\n{frames}\n]}}'


def text(rows: list[str]) -> str:
    frames = "".join(FRAME.format(name=name, step=step, x=32 * step, y=32 * rows.index(row))
                     for name, row in ROWS.items() for step in range(4))
    return f"{HEADER}{frames}[resource]\nanimations = [{', '.join(map(animation, ROWS))}]\n"
