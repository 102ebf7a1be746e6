"""The TileSet for ground.png and things.png, which says what is solid and what is slow to cross."""

from ground import COLUMNS

SOLID = "custom_data_0 = true"
PATH, WATER, SCREE = 2, 3, 4
JOINS = {1: "top", 2: "right", 4: "bottom", 8: "left"}
TEMPLATE = """[gd_resource type="TileSet" format=3]

[ext_resource type="Texture2D" path="ground.png" id="ground"]
[ext_resource type="Texture2D" path="things.png" id="things"]

[sub_resource type="TileSetAtlasSource" id="ground"]
resource_name = "Ground"
texture = ExtResource("ground")
{ground}
[sub_resource type="TileSetAtlasSource" id="things"]
resource_name = "Things"
texture = ExtResource("things")
texture_region_size = Vector2i(32, 48)
2:2/animation_frame_0/duration = 0.14
2:2/animation_frame_1/duration = 0.14
2:2/animation_frame_2/duration = 0.14
2:2/animation_frame_3/duration = 0.14
{things}
[resource]
terrain_set_0/mode = 2
terrain_set_0/terrain_0/name = "Wall"
custom_data_layer_0/name = "solid"
custom_data_layer_0/type = 1
custom_data_layer_1/name = "weight"
custom_data_layer_1/type = 3
custom_data_layer_2/name = "surface"
custom_data_layer_2/type = 4
sources/0 = SubResource("ground")
sources/1 = SubResource("things")
"""


def tile(column: int, row: int, properties: list[str]) -> str:
    name = f"{column}:{row}/0"
    return f"{name} = 0\n" + "".join(f"{name}/{line}\n" for line in properties)


def ground_tile(column: int, row: int) -> str:
    corners = min(column, 15).bit_count()
    if row == WATER and corners > 1:
        return tile(column, row, [SOLID])
    weight = {PATH: 0.7, SCREE: 1.5}.get(row, 1.0) if corners > 1 else 1.0
    return tile(column, row, [f"custom_data_1 = {weight}"])


def thing(column: int, row: int, *properties: str) -> str:
    return tile(column, row, ["texture_origin = Vector2i(0, 14)", *properties])


def wall(joins: int) -> str:
    sides = [f"terrains_peering_bit/{side}_side = 0" for bit, side in JOINS.items() if joins & bit]
    return thing(joins, 1, "terrain_set = 0", "terrain = 0", *sides, SOLID)


def text() -> str:
    ground = [ground_tile(column, row) for row in range(6) for column in range(COLUMNS)]
    plants_and_rocks = [thing(column, 0, SOLID) for column in range(9)]
    # A stump or a bed sorts before whoever is on it.
    stump = thing(9, 0, "y_sort_origin = -7")
    bed = thing(1, 2, "y_sort_origin = -7")
    door, fire = thing(0, 2, 'custom_data_2 = "door"'), thing(2, 2, SOLID)
    things = [*plants_and_rocks, stump, *map(wall, range(16)), door, bed, fire]
    return TEMPLATE.format(ground="".join(ground), things="".join(things))
