extends "checks.gd"
## The released ThrongGrid, ThrongPursuit and ThrongQueue, used as their docs said.

const Landscape := preload("released_demo/landscape.gd")


func length_of(path: PackedVector2Array) -> float:
	var length: float = 0.0
	for i: int in path.size() - 1:
		length += path[i].distance_to(path[i + 1])
	return length


func path_by_godot() -> PackedVector2Array:
	var grid := AStarGrid2D.new()
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.region = Rect2i(0, 0, 32, 32)
	grid.cell_size = Vector2(16, 16)
	grid.update()
	grid.set_point_solid(Vector2i(1, 1))
	return grid.get_point_path(Vector2i(0, 0), Vector2i(3, 4))


func path_by_throng() -> PackedVector2Array:
	var grid := ThrongGrid.new()
	grid.region = Rect2i(0, 0, 32, 32)
	grid.cell_size = Vector2(16, 16)
	grid.update()
	grid.set_point_solid(Vector2i(1, 1))
	return grid.get_point_path(Vector2i(0, 0), Vector2i(3, 4))


func test_paths_are_as_long_as_those_of_astar_grid_2d() -> void:
	expect(is_equal_approx(length_of(path_by_throng()), length_of(path_by_godot())))
	seed(1)
	var region := Rect2i(-7, 3, 24, 20)
	var anywhere := func() -> Vector2i: return region.position + Vector2i(randi() % 24, randi() % 20)
	for mode: int in [ThrongGrid.DIAGONAL_MODE_NEVER, ThrongGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES]:
		var ours: ThrongGrid = make_grid(region)
		var theirs := AStarGrid2D.new()
		theirs.region = region
		theirs.update()
		ours.diagonal_mode = mode
		theirs.diagonal_mode = mode as AStarGrid2D.DiagonalMode
		for turn: int in 600:
			var cell: Vector2i = anywhere.call()
			ours.set_point_solid(cell, turn % 2 == 0)
			theirs.set_point_solid(cell, turn % 2 == 0)
			var from: Vector2i = anywhere.call()
			var to: Vector2i = anywhere.call()
			if from == to or ours.is_point_solid(from):
				continue
			var wanted: PackedVector2Array = theirs.get_point_path(from, to)
			expect(absf(length_of(ours.get_point_path(from, to)) - length_of(wanted)) < 0.001)
			expect(ours.is_reachable(from, to), not wanted.is_empty())


func test_a_grid_is_filled_from_a_tile_map_layer() -> void:
	var layer := TileMapLayer.new()
	layer.tile_set = Landscape.make_tile_set()
	var row: Array[Vector2i] = [Landscape.GRASS, Landscape.MARSH, Landscape.ROCK, Landscape.GRASS]
	for x: int in 4:
		layer.set_cell(Vector2i(x - 2, 5), 0, row[x])
	layer.set_cell(Vector2i(-2, 6), 0, Landscape.GRASS)
	var grid := ThrongGrid.new()
	grid.fill_from_tile_map_layer(layer)
	expect(grid.region, Rect2i(-2, 5, 4, 2))
	expect(grid.get_point_weight_scale(Vector2i(-1, 5)), 3.0)
	grid.set_point_weight_scale(Vector2i(-1, 5), 0.25)
	expect(grid.get_point_weight_scale(Vector2i(-1, 5)), 0.25)
	expect(grid.is_point_solid(Vector2i(0, 5)) and grid.is_point_solid(Vector2i(0, 6)))
	expect(grid.get_point_position(Vector2i(1, 5)), layer.map_to_local(Vector2i(1, 5)))
	expect(grid.get_closest_reachable(Vector2i(-2, 6), Vector2i(1, 5)), Vector2i(-1, 5))
	expect(grid.get_id_path(Vector2i(-2, 6), Vector2i(1, 5)).size(), 0)
	expect(grid.get_id_path(Vector2i(-2, 6), Vector2i(1, 5), true).size(), 3)
	layer.free()
	refuses("needs a TileMapLayer", func() -> void: grid.fill_from_tile_map_layer(self))


func test_paths_come_by_signal_unless_cancelled() -> void:
	var grid: ThrongGrid = make_grid(Rect2i(0, 0, 64, 64))
	grid.cancel_request(grid.request_id_path(Vector2i(1, 1), Vector2i(2, 2)))
	var request: int = grid.request_id_path(Vector2i(0, 0), Vector2i(40, 7))
	var answer: Array = await grid.path_found
	expect(answer[0], request)
	expect(answer[1], grid.get_id_path(Vector2i(0, 0), Vector2i(40, 7)))

	seed(2)
	grid = make_grid(Rect2i(0, 0, 200, 200))
	for i: int in 9000:
		grid.set_point_weight_scale(Vector2i(randi() % 200, randi() % 200), 9)
	var sizes: Array[int] = []
	grid.path_found.connect(func(_request: int, path: Array) -> void: sizes.append(path.size()))
	for i: int in 2000:
		grid.request_id_path(Vector2i(0, i % 100), Vector2i(199, 199))
	await grid.path_found
	await get_tree().process_frame
	expect(sizes.size() < 2000)
	grid.region = Rect2i(0, 0, 9, 9)
	grid.update()
	while sizes.size() < 2000:
		await get_tree().process_frame
	expect(sizes[0] >= 200 and sizes[-1] == 0)


func test_a_pursuit_waits_for_a_gap() -> void:
	var grid: ThrongGrid = make_grid(Rect2i(10, 0, 10, 1))
	grid.set_point_solid(Vector2i(15, 0))
	var hunter := Vector2i(10, 0)
	var player := Vector2i(19, 0)
	var pursuit := ThrongPursuit.new()
	pursuit.grid = grid
	for turn: int in 9:
		hunter = pursuit.step(hunter, player)
	expect([hunter.x, pursuit.get_state()], [14, ThrongPursuit.STATE_WAITING])
	pursuit.grid.set_point_solid(Vector2i(15, 0), false)
	expect(pursuit.step(hunter, player), Vector2i(15, 0))


func test_a_queue_keeps_its_order_and_frees_what_it_drops() -> void:
	var queue := ThrongQueue.new()
	var object := RefCounted.new()
	for value: Variant in [1, "two", null, [5]]:
		queue.push_back(value)
	queue.push_back(object)
	expect([queue.size(), object.get_reference_count()], [5, 2])
	expect([queue.front(), queue.pop_front(), queue.pop_front()], [1, 1, "two"])
	queue.clear()
	expect([queue.is_empty(), queue.pop_front(), object.get_reference_count()], [true, null, 1])
