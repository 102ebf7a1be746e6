@tool
class_name Map
extends Node2D
## The three layers of tiles, and the names of the things that stand on them.

const SIZE := Vector2i(192, 112)
const AREA := Rect2i(Vector2i.ZERO, SIZE)
const CELL: int = 16
## The middle of the camp.
const HOME := SIZE / 2
const RAIDERS_ROAD := Rect2i(HOME + Vector2i(24, 1), Vector2i(4, 3))

## The TileSet's source for things, and their places in it.
const THINGS: int = 1
const TREES: Array[Vector2i] = [
	Vector2i(0, 0), Vector2i(1, 0), Vector2i(2, 0), Vector2i(3, 0), Vector2i(4, 0)
]
const ROCKS: Array[Vector2i] = [Vector2i(5, 0), Vector2i(6, 0)]
const BERRY_BUSH := Vector2i(7, 0)
const BUSH := Vector2i(8, 0)
const STUMP := Vector2i(9, 0)
const WALL := Vector2i(0, 1)
const DOOR := Vector2i(0, 2)
const BED := Vector2i(1, 2)
const FIRE := Vector2i(2, 2)
const NOTHING := Vector2i(-1, -1)

const SIDES: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]

@onready var ground: TileMapLayer = $Ground
@onready var terrain: TileMapLayer = $Terrain
@onready var things: TileMapLayer = $Things


static func centre_of(cell: Vector2i) -> Vector2:
	return (Vector2(cell) + Vector2(0.5, 0.5)) * CELL


static func cells_in(area: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			cells.append(Vector2i(x, y))
	return cells


func _notification(what: int) -> void:
	# The editor shows the valley too, but its 30,000 tiles are kept out of the scene's file.
	if what == NOTIFICATION_READY or what == NOTIFICATION_EDITOR_POST_SAVE:
		Landscape.new().paint(self)
		Camp.paint(self)
	elif what == NOTIFICATION_EDITOR_PRE_SAVE:
		for layer: TileMapLayer in [ground, terrain, things]:
			layer.clear()
			layer.update_internals()


func thing_at(cell: Vector2i) -> Vector2i:
	return things.get_cell_atlas_coords(cell)


## Puts a thing on a cell, and has the walls round it join up.
func put(cell: Vector2i, thing: Vector2i) -> void:
	things.set_cell(cell, THINGS, thing)
	_join(cell)
	for side: Vector2i in SIDES:
		_join(cell + side)


## A wall's column in the atlas has a bit for each side on which it goes on.
func _join(cell: Vector2i) -> void:
	if thing_at(cell).y != WALL.y:
		return
	var joins: int = 0
	for bit: int in SIDES.size():
		var neighbour: Vector2i = thing_at(cell + SIDES[bit])
		if neighbour.y == WALL.y or neighbour == DOOR:
			joins |= 1 << bit
	things.set_cell(cell, THINGS, Vector2i(joins, WALL.y))
