extends "grid_checks.gd"
## Several TileMapLayers as one map, and scene tiles.


func weights_of(grid: ThrongGrid, row: Rect2i) -> Array:
	return grid.get_point_data_in_region(row).map(
		func(data: Dictionary) -> float: return 0.0 if data.solid else data.weight_scale
	)


func add_scene(source: TileSetScenesCollectionSource, root: Node, meta: Dictionary = {}) -> int:
	for key: String in meta:
		root.set_meta(key, meta[key])
	for child: Node in root.get_children():
		child.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return source.create_scene_tile(scene)


func with_body() -> Node:
	var root := Node2D.new()
	root.add_child(StaticBody2D.new())
	return root


func test_later_layers_lie_on_earlier_ones() -> void:
	var tile_set: TileSet = make_tile_set()
	var ground: TileMapLayer = make_layer(tile_set)
	var walls: TileMapLayer = make_layer(tile_set)
	var pairs: Array = [
		[Tile.MARSH, Tile.ROAD, 0.5],
		[Tile.RIVER, Tile.BRIDGE, 1.0],
		[Tile.ROAD, Tile.WALL, 0.0],
		[Tile.MARSH, Tile.FLOWER, 3.0],
		[Tile.RIVER, Tile.FLOWER, 0.0],
		[Tile.MARSH, Tile.LADDER, 3.0],
	]
	for x: int in pairs.size():
		paint(ground, Vector2i(x, 0), pairs[x][0])
		paint(walls, Vector2i(x, 0), pairs[x][1])
	paint(ground, Vector2i(0, -4), Tile.GRASS)
	paint(walls, Vector2i(7, 0), Tile.BRIDGE)
	var grid: ThrongGrid = fill([ground, walls])
	expect(grid.region, Rect2i(0, -4, 8, 5))
	var wanted: Array = pairs.map(func(pair: Array) -> float: return pair[2])
	expect(weights_of(grid, Rect2i(0, 0, 8, 1)), wanted + [0.0, 1.0])
	grid.set_point_solid(Vector2i(2, 0), false)
	expect(grid.get_point_weight_scale(Vector2i(2, 0)), 0.5)
	expect(warnings, [])


func test_a_second_single_layer_adds_to_its_sibling() -> void:
	var map: Node2D = make_map()
	var ground: TileMapLayer = make_layer(make_tile_set(), "Ground", map)
	var walls: TileMapLayer = make_layer(ground.tile_set, "Walls", map)
	paint(ground, Rect2i(0, 0, 9, 9), Tile.GRASS)
	paint(walls, Vector2i(4, 4), Tile.WALL)
	var grid := ThrongGrid.new()
	for layer: TileMapLayer in [ground, walls, ground]:
		grid.fill_from_tile_map_layer(layer)
	expect([grid.region, grid.get_solid_mask().count(1)], [Rect2i(0, 0, 9, 9), 1])
	expect(warnings, [])

	var other: TileMapLayer = make_layer(ground.tile_set, "Other", make_map())
	paint(other, Rect2i(0, 0, 2, 2), Tile.GRASS)
	grid.fill_from_tile_map_layer(other)
	expect([grid.region, warnings.size()], [Rect2i(0, 0, 2, 2), 1])
	other.free()
	walls.hide()
	grid.fill_from_tile_map_layer(walls)
	grid.fill_from_tile_map_layer(ground)
	expect([grid.get_solid_mask().count(1), warnings.size()], [0, 1])


func test_data_of_the_same_name_is_left_alone_without_settings() -> void:
	var layer: TileMapLayer = make_layer(make_tile_set())
	paint(layer, Rect2i(0, 0, 3, 1), Tile.POND)
	expect(fill([layer]).is_reachable(Vector2i.ZERO, Vector2i(2, 0)))
	layer.set_meta("level", "the forest")
	var grid := ThrongGrid.new()
	grid.fill_from_tile_map_layer(layer)
	expect(grid.is_reachable(Vector2i.ZERO, Vector2i(2, 0)))
	refuses("must be an int", grid.fill_from_layers.bind([layer]))


func test_collision_decides_where_there_is_no_solid_data() -> void:
	var tile_set: TileSet = make_tile_set(["surface"])
	tile_set.add_physics_layer()
	var layer: TileMapLayer = make_layer(tile_set)
	for tile: Tile in [Tile.WALL, Tile.DOOR]:
		tile_set.get_source(0).get_tile_data(Vector2i(tile, 0), 0).add_collision_polygon(0)
	for x: int in 3:
		paint(layer, Vector2i(x, 0), [Tile.WALL, Tile.DOOR, Tile.GRASS][x])
	expect(fill([layer], make_settings()).get_solid_mask(), PackedByteArray([1, 0, 0]))
	expect(fill([layer]).get_solid_mask(), PackedByteArray([1, 1, 0]))


func test_scene_tiles_speak_by_metadata_properties_or_a_body() -> void:
	var tile_set: TileSet = make_tile_set()
	var source := TileSetScenesCollectionSource.new()
	tile_set.add_source(source, 1)
	var script := GDScript.new()
	script.source_code = "extends Node2D\n@export var weight: float = 7.0"
	script.reload()
	var scenes: Array[int] = [
		add_scene(source, Node2D.new()),
		add_scene(source, Node2D.new(), {solid = true}),
		add_scene(source, Node2D.new(), {weight = 2}),
		add_scene(source, script.new()),
		add_scene(source, StaticBody2D.new()),
		add_scene(source, with_body()) | TileSetAtlasSource.TRANSFORM_FLIP_H,
		add_scene(source, with_body(), {solid = false}),
	]
	var ground: TileMapLayer = make_layer(tile_set)
	var things: TileMapLayer = make_layer(tile_set)
	paint(ground, Rect2i(0, 0, 7, 1), Tile.MARSH)
	for x: int in scenes.size():
		things.set_cell(Vector2i(x, 0), 1, Vector2i.ZERO, scenes[x])
	var orphans: float = Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	var grid: ThrongGrid = fill([ground, things])
	expect(weights_of(grid, grid.region), [3.0, 0.0, 2.0, 7.0, 0.0, 0.0, 3.0])
	expect(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), orphans)
	things.set_cell(Vector2i.ZERO, 1, Vector2i.ZERO, add_scene(source, Node2D.new(), {weight = "a"}))
	refuses("in 'weight', String was given", grid.fill_from_layers.bind([things]))


func test_layers_that_do_not_line_up_are_refused_and_the_grid_is_kept() -> void:
	var map: Node2D = make_map()
	map.transform = Transform2D(0.3, Vector2(2, 2), 0, Vector2(900, 50))
	var ground: TileMapLayer = make_layer(make_tile_set(), "Ground", map)
	var walls: TileMapLayer = make_layer(make_tile_set(), "Walls", map)
	paint(ground, Rect2i(0, 0, 3, 3), Tile.GRASS)
	var grid: ThrongGrid = fill([ground, walls])
	var again: Callable = grid.fill_from_layers.bind([ground, walls])
	paint(walls, Vector2i(9, 9), Tile.WALL)
	walls.position.x = 32
	refuses("'Walls' does not line up with 'Ground': their positions differ", again)
	walls.position.x = 0
	walls.tile_set.tile_size = Vector2i(32, 32)
	refuses("differ in size", again)
	walls.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	refuses("differ in shape", again)
	walls.tile_set = null
	refuses("'Walls' has no tile set", again)
	refuses("layer 1 is no TileMapLayer", grid.fill_from_layers.bind([ground, null]))
	refuses("needs a TileMapLayer or a GridMap", grid.fill_from_layers.bind([]))
	refuses("have no tiles", grid.fill_from_layers.bind([make_layer(ground.tile_set)]))
	paint(ground, Vector2i(1, 2), Tile.ROAD)
	ground.get_cell_tile_data(Vector2i(1, 2)).set_custom_data("weight", 999.0)
	refuses("tile at (1, 2) of 'Ground': a weight", grid.fill_from_layers.bind([ground]))
	expect(grid.get_id_path(Vector2i.ZERO, Vector2i(2, 2)).size(), 3)


func test_layers_outside_the_tree_are_read_too() -> void:
	var layers: Array[TileMapLayer] = [make_layer(make_tile_set()), make_layer(make_tile_set())]
	for layer: TileMapLayer in layers:
		remove_child(layer)
		paint(layer, Vector2i(layers.find(layer), 0), Tile.GRASS)
	expect(fill(layers).is_reachable(Vector2i.ZERO, Vector2i(1, 0)))
	for layer: TileMapLayer in layers:
		layer.free()
