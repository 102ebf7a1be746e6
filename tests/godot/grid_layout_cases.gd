extends "grid_checks.gd"
## Every shape, layout and offset axis of a TileSet, against Godot's own geometry.

const AREA := Rect2i(-5, -3, 9, 8)


func every_layout() -> Array[TileMapLayer]:
	var layers: Array[TileMapLayer] = []
	for shape: int in 4:
		for layout: int in 6:
			for axis: int in 2:
				var tile_set: TileSet = make_tile_set()
				tile_set.tile_shape = shape as TileSet.TileShape
				tile_set.tile_layout = layout as TileSet.TileLayout
				tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
				layers.append(make_layer(tile_set))
				paint(layers[-1], AREA, Tile.GRASS)
	return layers


## Returns the steps from one cell to each that it can reach, by Godot's own neighbours.
func steps_from(layer: TileMapLayer, start: Vector2i) -> Dictionary:
	var steps: Dictionary = {start: 0}
	var open: Array[Vector2i] = [start]
	for cell: Vector2i in open:
		for next: Vector2i in layer.get_surrounding_cells(cell):
			if not next in steps and layer.get_cell_atlas_coords(next).x == Tile.GRASS:
				steps[next] = steps[cell] + 1
				open.append(next)
	return steps


func scatter_walls(layer: TileMapLayer, start: Vector2i) -> ThrongGrid:
	for cell: Vector2i in cells_of(AREA):
		if cell != start and randf() < 0.25:
			paint(layer, cell, Tile.WALL)
	var grid: ThrongGrid = fill([layer])
	grid.diagonal_mode = ThrongGrid.DIAGONAL_MODE_NEVER
	return grid


func test_points_are_those_of_the_layer() -> void:
	seed(3)
	for layer: TileMapLayer in every_layout():
		var grid: ThrongGrid = fill([layer])
		expect(grid.region, AREA)
		for cell: Vector2i in cells_of(AREA):
			expect(grid.get_point_position(cell), layer.map_to_local(cell))
			var point := Vector2(randf_range(-200, 200), randf_range(-200, 200))
			expect(grid.get_id_at(point), layer.local_to_map(point))


func test_paths_go_between_the_neighbours_that_godot_has() -> void:
	seed(4)
	for layer: TileMapLayer in every_layout():
		var grid: ThrongGrid = scatter_walls(layer, Vector2i.ZERO)
		var steps: Dictionary = steps_from(layer, Vector2i.ZERO)
		for cell: Vector2i in cells_of(AREA):
			var path: Array[Vector2i] = grid.get_id_path(Vector2i.ZERO, cell)
			expect(path.size(), steps.get(cell, -1) + 1)
			expect(grid.is_reachable(Vector2i.ZERO, cell), cell in steps)
			for i: int in path.size() - 1:
				expect(path[i + 1] in layer.get_surrounding_cells(path[i]))


func test_an_isometric_diagonal_crosses_a_corner_and_sight_follows_a_road() -> void:
	for layer: TileMapLayer in every_layout():
		if layer.tile_set.tile_shape != TileSet.TILE_SHAPE_ISOMETRIC:
			continue
		var corner: Vector2i = layer.get_neighbor_cell(
			Vector2i.ZERO, TileSet.CELL_NEIGHBOR_BOTTOM_CORNER
		)
		expect(fill([layer]).get_id_path(Vector2i.ZERO, corner).size(), 2)
		layer.clear()
		var road: Array[Vector2i] = [Vector2i(-3, -4)]
		for i: int in 9:
			road.append(layer.get_neighbor_cell(road[-1], TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE))
		for cell: Vector2i in road:
			paint(layer, cell, Tile.ROAD)
		var grid: ThrongGrid = fill([layer])
		expect(grid.get_id_path(road[0], road[-1]), road)
		expect(grid.has_line_of_sight(road[0], road[-1]))
		grid.set_point_solid(road[5])
		expect(grid.has_line_of_sight(road[0], road[-1]), false)
		expect(grid.get_closest_reachable(road[0], road[-1]), road[4])


func test_requests_pursuits_and_boards_keep_to_the_layers_cells() -> void:
	seed(5)
	for layer: TileMapLayer in every_layout():
		var grid: ThrongGrid = scatter_walls(layer, Vector2i.ZERO)
		var steps: Dictionary = steps_from(layer, Vector2i.ZERO)
		var goal: Vector2i = steps.keys()[-1]
		var path: ThrongPath = await grid.request_path(Vector2i.ZERO, goal).found
		expect([path.get_ids().size(), path.get_ids()[-1]], [steps[goal] + 1, goal])
		expect(path.get_points()[-1], layer.map_to_local(goal))

		var pursuit := ThrongPursuit.new()
		pursuit.grid = grid
		var hunter := Vector2i.ZERO
		for turn: int in steps[goal]:
			hunter = pursuit.step(hunter, goal)
		expect(hunter, goal)

		var board := ThrongJobBoard.new()
		board.grid = grid
		board.set_worker(1, Vector2i.ZERO, "dig")
		for cell: Vector2i in cells_of(AREA):
			var stands: Array = layer.get_surrounding_cells(cell)
			if not grid.is_point_solid(cell):
				stands = [cell]
			board.post(2, "dig", cell)
			board.request_work(1, Vector2i.ZERO)
			var goals: Array = board.step().map(func(step: Dictionary) -> Vector2i: return step.at)
			expect(goals, [cell] if stands.any(steps.keys().has) else [])
			board.interrupt(1)
			board.cancel(2)
