extends "checks.gd"
## What the colony's cases share. Their colonies are ticked by hand, and freed with the cases.

const GRASS := Vector2i(0, 0)
const ROCK := Vector2i(1, 0)
const FIELD := Rect2i(-8, -4, 24, 12)


func make_layer(area: Rect2i, shape: int = 0, layout: int = 0) -> TileMapLayer:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(32, 16)
	tiles.tile_shape = shape as TileSet.TileShape
	tiles.tile_layout = layout as TileSet.TileLayout
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "solid")
	tiles.set_custom_data_layer_type(0, TYPE_BOOL)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(64, 16, false, Image.FORMAT_RGB8))
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, 0)
	atlas.create_tile(GRASS)
	atlas.create_tile(ROCK)
	atlas.get_tile_data(ROCK, 0).set_custom_data("solid", true)
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	for cell: Vector2i in cells_of(area):
		layer.set_cell(cell, 0, GRASS)
	add_child(layer)
	return layer


func cells_of(area: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			cells.append(Vector2i(x, y))
	return cells


func make_colony(layers: Array = []) -> ThrongColony:
	var colony := ThrongColony.new()
	colony.running = false
	colony.layers = layers if layers else [make_layer(FIELD)]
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


func tick(colony: ThrongColony, ticks: int) -> void:
	for i: int in ticks:
		colony.tick()


## Returns a list that gets what the signal passes.
func listen(wanted: Signal) -> Array:
	var heard: Array = []
	wanted.connect(func(value: Variant = true) -> void: heard.append(value))
	return heard
