## 1,500 workers on a TileMapLayer, and a path from the stockpile to the mouse.
extends Node2D

const Landscape := preload("landscape.gd")
const SIZE := Vector2i(160, 90)

var grid := ThrongGrid.new()

@onready var colony: ThrongColony = $Colony
@onready var ground: TileMapLayer = $Ground


func _ready() -> void:
	Landscape.paint(ground, SIZE)
	var sides: Dictionary[Node, float] = {$Stockpiles: 8.0, $Jobs: 6.0, $Items: 2.0, $Workers: 5.0}
	for layer: MultiMeshInstance2D in sides:
		var square := QuadMesh.new()
		square.size = Vector2.ONE * sides[layer]
		layer.multimesh.mesh = square

	grid.fill_from_tile_map_layer(ground)
	colony.start(grid, {seed = 1})
	colony.submit("workers", {count = 900, does = ["gather", "haul"], ticks_per_tile = 6})
	colony.submit("workers", {count = 500, does = ["haul"], ticks_per_tile = 6})
	colony.submit("workers", {count = 100, does = ["mine", "build", "haul"], ticks_per_tile = 6})
	colony.submit("jobs", {count = 200, type = "gather", makes = {berry = 1}, every = 120})
	colony.submit("jobs", {count = 20, type = "mine", becomes = ".", every = 240})
	colony.submit("stockpiles", {area = Rect2i(74, 41, 12, 8), capacity = 100000})
	colony.tile_changed.connect(_on_tile_changed)


func _process(_delta: float) -> void:
	colony.fill_multimesh($Workers.multimesh)
	colony.fill_multimesh($Items.multimesh, ThrongColony.ITEMS)
	colony.fill_multimesh($Jobs.multimesh, ThrongColony.JOBS)
	colony.fill_multimesh($Stockpiles.multimesh, ThrongColony.STOCKPILES)
	$Path.points = grid.get_point_path(SIZE / 2, _cell_under_mouse(), true)
	$Status.text = "{workers} workers, {jobs_done} jobs done. Click to build or mine.".format(
		colony.get_totals()
	)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		var cell: Vector2i = _cell_under_mouse()
		var becomes: String = "." if colony.is_point_solid(cell) else "#"
		colony.submit("jobs", {at = cell, type = "mine", becomes = becomes, priority = 1})


func _on_tile_changed(cell: Vector2i, solid: bool) -> void:
	ground.set_cell(cell, 0, Landscape.ROCK if solid else Landscape.GRASS)
	grid.set_point_solid(cell, solid)


func _cell_under_mouse() -> Vector2i:
	return ground.local_to_map(get_local_mouse_position()).clamp(Vector2i.ZERO, SIZE - Vector2i.ONE)
