extends "checks.gd"
## Builds the tile sets, layers and settings that the grid's cases share.

enum Tile { GRASS, FLOWER, WALL, ROAD, MARSH, RIVER, BRIDGE, LADDER, POND, DOOR }
enum Item { STONE, MUD, FERN, LADDER }

const DATA: Dictionary = {
	Tile.WALL: {solid = true},
	Tile.ROAD: {weight = 0.5},
	Tile.MARSH: {weight = 3.0},
	Tile.RIVER: {solid = true},
	Tile.BRIDGE: {weight = 1.0},
	Tile.LADDER: {ladder = true},
	Tile.POND: {surface = "water"},
	Tile.DOOR: {surface = "red_door"},
}
const TYPES: Dictionary = {
	solid = TYPE_BOOL, weight = TYPE_FLOAT, ladder = TYPE_BOOL, surface = TYPE_STRING
}


func make_tile_set(names: Array = TYPES.keys()) -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(32, 16)
	for i: int in names.size():
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(i, names[i])
		tile_set.set_custom_data_layer_type(i, TYPES[names[i]])
	var atlas := TileSetAtlasSource.new()
	var image := Image.create(16 * Tile.size(), 16, false, Image.FORMAT_RGB8)
	atlas.texture = ImageTexture.create_from_image(image)
	tile_set.add_source(atlas, 0)
	for tile: int in Tile.values():
		atlas.create_tile(Vector2i(tile, 0))
		for key: String in DATA.get(tile, {}):
			if key in names:
				atlas.get_tile_data(Vector2i(tile, 0), 0).set_custom_data(key, DATA[tile][key])
	return tile_set


func make_layer(tile_set: TileSet, title: String = "Layer", parent: Node = self) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.name = title
	layer.tile_set = tile_set
	parent.add_child(layer, true)
	return layer


## Returns a node of its own for one case's layers, so that they keep their names.
func make_map() -> Node2D:
	var map := Node2D.new()
	add_child(map)
	return map


func make_grid_map(has_shapes: bool = true) -> GridMap:
	var map := GridMap.new()
	map.cell_size = Vector3(2, 3, 4)
	map.mesh_library = MeshLibrary.new()
	for item: String in Item:
		map.mesh_library.create_item(Item[item])
		map.mesh_library.set_item_name(Item[item], item.to_lower())
		if has_shapes and item != "FERN":
			map.mesh_library.set_item_shapes(Item[item], [BoxShape3D.new(), Transform3D()])
	add_child(map)
	for x: int in range(-2, 4):
		map.set_cell_item(Vector3i(x, -1, 7), Item.STONE)
	return map


func paint(layer: TileMapLayer, area: Variant, tile: Tile) -> void:
	for cell: Vector2i in cells_of(area) if area is Rect2i else [area]:
		layer.set_cell(cell, 0, Vector2i(tile, 0))


func cells_of(area: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			cells.append(Vector2i(x, y))
	return cells


func fill(layers: Array, settings: ThrongGridSettings = null) -> ThrongGrid:
	var grid := ThrongGrid.new()
	grid.settings = settings
	grid.fill_from_layers(layers)
	return grid


func make_mover(fields: Dictionary) -> ThrongMover:
	var mover := ThrongMover.new()
	mover.enters.assign(fields.get("enters", {}))
	for key: String in fields:
		if key != "enters":
			mover.set(key, fields[key])
	return mover


func make_settings(movers: Array = []) -> ThrongGridSettings:
	var settings := ThrongGridSettings.new()
	settings.surfaces = ["water"]
	settings.doors = {"red_door": "red"}
	settings.movers.assign(movers.map(make_mover))
	return settings
