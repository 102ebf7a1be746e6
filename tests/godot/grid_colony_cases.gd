extends "grid_checks.gd"
## A colony keeps its layers' layout through a save, and reads a painted cell as a fill would.


func start_on(layers: Array) -> ThrongColony:
	var colony := ThrongColony.new()
	colony.running = false
	colony.layers = layers
	add_child(colony)
	return colony


func loaded_copy(colony: ThrongColony) -> ThrongColony:
	var copy := ThrongColony.new()
	copy.running = false
	add_child(copy)
	expect(copy.load_state(bytes_to_var(var_to_bytes(colony.save_state()))))
	return copy


func test_isometric_layers_are_read_again_and_saved() -> void:
	for layout: int in 6:
		var tile_set: TileSet = make_tile_set()
		tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		tile_set.tile_layout = layout as TileSet.TileLayout
		tile_set.tile_offset_axis = (layout % 2) as TileSet.TileOffsetAxis
		var ground: TileMapLayer = make_layer(tile_set)
		var bridges: TileMapLayer = make_layer(tile_set)
		var cell := Vector2i(-2, 3)
		paint(ground, Rect2i(-4, 1, 6, 6), Tile.GRASS)
		paint(ground, cell, Tile.RIVER)
		var colony: ThrongColony = start_on([ground, bridges])
		expect(loaded_copy(colony).is_point_solid(cell))
		paint(bridges, cell, Tile.BRIDGE)
		colony.refresh_cell(cell)
		var copy: ThrongColony = loaded_copy(colony)
		expect(copy.is_point_solid(cell), false)
		expect(copy.cell_to_global(cell), ground.map_to_local(cell))


func test_a_grid_map_is_read_again_and_saved() -> void:
	var map: GridMap = make_grid_map()
	var colony: ThrongColony = start_on([map])
	map.set_cell_item(Vector3i(1, 0, 7), Item.STONE)
	colony.refresh_cell(Vector2i(1, 7), 0)
	var copy: ThrongColony = loaded_copy(colony)
	expect(copy.is_point_solid(Vector2i(1, 7), 0) and not copy.is_point_solid(Vector2i(2, 7), 0))
	var top: Vector3 = copy.cell_to_global_3d(Vector2i(1, 7), 1)
	expect(top, Vector3(3, 3, 30))
	expect([copy.global_3d_to_cell(top), copy.global_3d_to_level(top)], [Vector2i(1, 7), 1])
	expect(copy.global_3d_to_level(top - Vector3(0, 3.5, 0)), -1)
