extends "grid_checks.gd"
## What the colony's cases share. Their colonies are ticked by hand, and freed with the cases.

const ROCK := Vector2i(Tile.WALL, 0)
const FIELD := Rect2i(-8, -4, 24, 12)


func make_field(area: Rect2i, shape: int = 0, layout: int = 0) -> TileMapLayer:
	var layer: TileMapLayer = make_layer(make_tile_set(["solid"]))
	layer.tile_set.tile_shape = shape as TileSet.TileShape
	layer.tile_set.tile_layout = layout as TileSet.TileLayout
	paint(layer, area, Tile.GRASS)
	return layer


func make_colony(layers: Array = []) -> ThrongColony:
	var colony := ThrongColony.new()
	colony.running = false
	colony.layers = layers if layers else [make_field(FIELD)]
	add_child(colony)
	return colony


func worker_type(does: Array = ["chop", "haul"]) -> ThrongWorkerType:
	var type := ThrongWorkerType.new()
	type.does = does
	type.ticks_per_tile = 2
	return type


func job_type(type_name: String, makes: Dictionary = {}) -> ThrongJobType:
	var type := ThrongJobType.new()
	type.type = type_name
	type.work = 5
	type.makes = makes
	return type


func sorted(cells: Array) -> Array:
	var copy: Array = Array(cells).duplicate()
	copy.sort()
	return copy


func tick(colony: ThrongColony, ticks: int) -> void:
	for i: int in ticks:
		colony.tick()


## Returns a list that gets what the signal passes.
func listen(wanted: Signal) -> Array:
	var heard: Array = []
	wanted.connect(func(value: Variant = true) -> void: heard.append(value))
	return heard
