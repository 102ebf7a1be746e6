@tool
class_name Landscape
extends RefCounted
## Paints the valley from noise: lakes, woods, rocks, two roads and a clearing for the camp.

## The rows of ground.png.
enum Terrain { GRASS, WOODLAND, PATH, WATER, SCREE, FLOOR }

const CORNERS: Array[Vector2i] = [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1)]
const ALL_CORNERS: int = 15
const COLUMNS: int = 24
const POND := Vector2(-14, 7)

var _noise := FastNoiseLite.new()
var _random := RandomNumberGenerator.new()
var _corners: Dictionary[Vector2i, Terrain] = {}


func paint(map: Map) -> void:
	_noise.seed = 5
	_noise.frequency = 0.03
	_noise.fractal_octaves = 3
	_random.seed = 1
	for corner: Vector2i in Map.cells_in(Rect2i(Vector2i.ZERO, Map.SIZE + Vector2i.ONE)):
		_corners[corner] = _terrain_at(corner - Map.HOME)
	for cell: Vector2i in Map.cells_in(Map.AREA):
		var top: Terrain = Terrain.GRASS
		for corner: Vector2i in CORNERS:
			top = maxi(top, _corners[cell + corner]) as Terrain
		var is_wooded: bool = _covered(cell, Terrain.WOODLAND) != 0
		map.ground.set_cell(cell, 0, _tile(cell, Terrain.WOODLAND if is_wooded else Terrain.GRASS))
		if top > Terrain.WOODLAND:
			map.terrain.set_cell(cell, 0, _tile(cell, top))
		map.things.set_cell(cell, Map.THINGS, _thing(cell, top))


## Chooses the terrain at an offset from the camp.
func _terrain_at(at: Vector2) -> Terrain:
	if Camp.FLOOR.has_point(at):
		return Terrain.FLOOR
	var to_road: float = minf(absf(at.y - 2 - 2 * sin(at.x / 9)), absf(at.x - 3 * sin(at.y / 8)))
	if to_road < 0.9 or (at - Vector2(0.5, 1.5)).length() < 3.2:
		return Terrain.PATH
	var wildness: float = clampf(minf(at.length() / 12 - 1, to_road / 4 - 0.4), 0, 1)
	var height: float = _noise.get_noise_2dv(at) * wildness
	if height < -0.36 or ((at - POND) * Vector2(0.7, 1.1)).length() < 3.8:
		return Terrain.WATER
	if height > 0.45:
		return Terrain.SCREE
	var trees: float = _noise.get_noise_2dv(at * 2 + Vector2(500, 0)) + 6 / maxf(at.length(), 12)
	var is_clearing: bool = (at * Vector2(0.72, 1)).length() < 9.5
	return Terrain.WOODLAND if trees > 0.28 and not is_clearing else Terrain.GRASS


## Returns a bit for each corner of the cell that has this terrain.
func _covered(cell: Vector2i, terrain: Terrain) -> int:
	var bits: int = 0
	for bit: int in CORNERS.size():
		bits |= int(_corners[cell + CORNERS[bit]] == terrain) << bit
	return bits


func _tile(cell: Vector2i, terrain: Terrain) -> Vector2i:
	if terrain == Terrain.GRASS:
		return Vector2i(_random.randi() % COLUMNS, terrain)
	var column: int = _covered(cell, terrain)
	if column == ALL_CORNERS and _random.randf() < 0.5:
		column = _random.randi_range(ALL_CORNERS, COLUMNS - 1)
	return Vector2i(column, terrain)


func _thing(cell: Vector2i, terrain: Terrain) -> Vector2i:
	var luck: float = _random.randf()
	if terrain == Terrain.SCREE and luck < 0.3:
		return Map.ROCKS[_random.randi() % Map.ROCKS.size()]
	# Trees stand only on every other cell, so that each can be seen and clicked.
	if terrain == Terrain.WOODLAND and luck < 0.42 and (cell.x + cell.y) % 2 == 0:
		return Map.TREES[_random.rand_weighted([4, 3, 3, 2, 1.2])]
	if terrain <= Terrain.WOODLAND and luck > 0.975 and cell.distance_to(Map.HOME) > 11:
		return [Map.BERRY_BUSH, Map.BERRY_BUSH, Map.BUSH, Map.ROCKS[1]][_random.randi() % 4]
	return Map.NOTHING
