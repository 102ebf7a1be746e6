extends Node

const Landscape := preload("res://landscape.gd")

var errors: Array[String]
var kept: Array = []
var drops: bool = true


func expect(value: Variant, wanted: Variant = true) -> void:
	if typeof(value) != typeof(wanted) or value != wanted:
		push_error("got %s, not %s" % [value, wanted])


func refuses(part: String, call: Callable) -> void:
	var before: int = errors.size()
	call.call()
	var error: String = errors.pop_back() if errors.size() > before else "no error"
	expect(part if part in error else error, part)


func make_grid(region: Rect2i) -> ThrongGrid:
	var grid := ThrongGrid.new()
	grid.region = region
	grid.update()
	return grid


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


func test_a_board_follows_its_grid_and_goes_on_through_a_save() -> void:
	var grid: ThrongGrid = make_grid(Rect2i(-5, 0, 15, 1))
	grid.set_point_solid(Vector2i(5, 0))
	var board := ThrongJobBoard.new()
	board.grid = grid
	board.set_worker(1, Vector2i(0, 0), ["smith", "haul"])
	board.set_stack(2, Vector2i(3, 0), "bar", 5)
	board.post(3, "smith", Vector2i(9, 0), {needs = {bar = 2}})
	board.request_work(1, Vector2i(0, 0))
	expect(board.step().size(), 0)
	expect("out of reach" in board.explain_job(3))
	grid.set_point_solid(Vector2i(5, 0), false)
	var fetch: Dictionary = board.step()[0]
	expect([fetch.action, fetch.kind, fetch.quantity, fetch.stack], ["fetch", "bar", 2, 2])

	var state: Dictionary = bytes_to_var(var_to_bytes(board.save_state()))
	board = ThrongJobBoard.new()
	board.grid = grid
	expect(board.load_state(state))
	expect(board.report(fetch.ticket).at, Vector2i(9, 0))
	expect(board.report(fetch.ticket), {})
	grid.region = Rect2i(0, 0, 4, 1)
	grid.update()
	expect(board.cancel(3).size(), 1)
	expect(board.step()[0], {"worker": 1, "action": "stop"})


func test_a_board_chooses_by_walking_wherever_the_region_starts() -> void:
	for corner: Vector2i in [Vector2i(0, 0), Vector2i(-37, 21)]:
		var grid: ThrongGrid = make_grid(Rect2i(corner, Vector2i(40, 40)))
		grid.fill_solid_region(Rect2i(corner + Vector2i(20, 0), Vector2i(1, 39)), true)
		var board := ThrongJobBoard.new()
		board.grid = grid
		var start: Vector2i = corner + Vector2i(19, 0)
		board.set_worker(1, start, ["dig"])
		board.post(2, "dig", corner + Vector2i(21, 0))
		board.post(3, "dig", corner + Vector2i(2, 17))
		board.request_work(1, start)
		expect(board.step()[0].job, 3)
		grid.set_point_solid(corner + Vector2i(20, 0), false)
		board.interrupt(1)
		board.request_work(1, start)
		expect(board.step()[0].job, 2)


func test_a_colony_ticks_in_the_tree_and_fills_a_multimesh() -> void:
	var grid: ThrongGrid = make_grid(Rect2i(-4, -4, 8, 8))
	grid.cell_size = Vector2(10, 10)
	var colony := ThrongColony.new()
	add_child(colony)
	colony.start(grid)
	colony.submit("workers", {name = "a", at = Vector2i(-4, -3), does = "build", ticks_per_tile = 2})
	colony.submit("jobs", {at = Vector2i(-1, -3), type = "build", work = 2.0, becomes = "#"})
	expect(await colony.tile_changed, [Vector2i(-1, -3), true])
	colony.running = false
	for tick: int in 5:
		colony.tick()
	var mesh := MultiMesh.new()
	expect(colony.fill_multimesh(mesh), 1)
	expect([mesh.buffer[3], mesh.buffer[7], mesh.buffer.size()], [-20.0, -30.0, 12])
	expect("worker 'a'" in colony.explain(Vector2i(-2, -3)))
	var copy := ThrongColony.new()
	expect(copy.load_state(colony.save_state()) and copy.is_point_solid(Vector2i(-1, -3)))
	expect([copy.get_hash(), copy.get_totals().jobs_done], [colony.get_hash(), 1])
	copy.free()
	colony.queue_free()


func hash_with(workers: Dictionary) -> int:
	var colony := ThrongColony.new()
	colony.start(make_grid(Rect2i(0, 0, 4, 4)))
	expect(colony.submit("workers", workers))
	colony.tick()
	var state_hash: int = colony.get_hash()
	colony.free()
	return state_hash


func test_an_inner_array_of_does_holds_equals() -> void:
	var nested: int = hash_with({does = [["cook", "sew"], "haul"]})
	expect(nested, hash_with({does = ["cook", "sew", "haul"], ranks = [0, 0, 1]}))
	expect(nested != hash_with({does = ["cook", "sew", "haul"]}))


func test_bad_arguments_are_errors() -> void:
	var grid := ThrongGrid.new()
	var colony := ThrongColony.new()
	var board := ThrongJobBoard.new()
	var far := Vector2i(-2147483648, 2147483647)
	var loop: Array = []
	loop.append(loop)
	refuses("call update() first", grid.get_id_path.bind(far, far))
	refuses("32768", grid.set_region.bind(Rect2i(0, 0, 99999, 1)))
	refuses("must start within", grid.set_region.bind(Rect2i(far, Vector2i.ONE)))
	grid = make_grid(Rect2i(1, -1, 4, 4))
	refuses("outside the region", grid.set_point_solid.bind(far))
	refuses("outside the region", grid.request_id_path.bind(far, far))
	refuses("from 0.01 to 255", grid.set_point_weight_scale.bind(Vector2i.ONE, NAN))
	refuses("cuts a corner", grid.set_diagonal_mode.bind(0))
	refuses("String was given for Vector2i", Callable(grid, "is_point_solid").bind("here"))
	refuses("needs a ThrongGrid", func() -> void: ThrongPursuit.new().step(far, far))
	refuses("that is no ThrongGrid", Callable(colony, "start").bind(board))
	var none: ThrongGrid = null
	refuses("needs a ThrongGrid", func() -> void: colony.start(none, {}))
	refuses("call start() first", colony.tick)
	colony.start(grid)
	refuses("did you mean 'count'?", colony.submit.bind("items", {kind = "a", cuont = 1}))
	refuses("nested too deeply", colony.submit.bind("items", {kind = loop}))
	refuses("cannot be Object", colony.submit.bind("items", {kind = self}))
	refuses("off the map", colony.explain.bind(far))
	refuses("needs a MultiMesh", colony.fill_multimesh.bind(null))
	refuses("Nil was given for PackedByteArray", colony.load_state.bind({}))
	refuses("not a saved board", board.load_state.bind({names = [], board = PackedByteArray([1])}))
	refuses("further than", board.post.bind(1, "dig", far))
	refuses("not on the board", board.request_work.bind(1, Vector2i.ZERO))
	loop.clear()
	colony.free()


func test_a_handler_may_wait_for_a_thread_and_start_anew() -> void:
	var grid: ThrongGrid = make_grid(Rect2i(0, 0, 4, 4))
	var colony := ThrongColony.new()
	var heard: Array = []
	colony.tile_changed.connect(func(id: Vector2i, _solid: bool) -> void:
		var thread := Thread.new()
		thread.start(grid.is_point_solid.bind(id))
		heard.append(thread.wait_to_finish())
		colony.start(grid))
	colony.start(grid)
	colony.submit("edits", {count = 3, tile = "#"})
	colony.tick()
	expect(heard, [false])
	colony.free()


func drop_grids(_request: int, _path: Array) -> void:
	if drops:
		kept.clear()


## Only `kept` holds the grid.
func start_much_work() -> ThrongColony:
	var grid: ThrongGrid = make_grid(Rect2i(0, 0, 300, 300))
	grid.fill_weight_scale_region(Rect2i(100, 0, 9, 290), 9)
	kept.append(grid)
	grid.path_found.connect(drop_grids)
	var colony := ThrongColony.new()
	add_child(colony)
	colony.start(grid)
	colony.submit("workers", {count = 3000, does = ["dig"]})
	colony.submit("jobs", {count = 3000, type = "dig", work = 0, every = 10})
	for i: int in 20000:
		grid.request_id_path(Vector2i.ZERO, Vector2i(299, i % 300))
	return colony


func test_it_can_be_freed_and_quit_with_work_in_flight() -> void:
	var colony: ThrongColony = start_much_work()
	var grid: int = (func() -> int: return kept[0].get_instance_id()).call()
	await colony.job_done
	colony.queue_free()
	while not kept.is_empty() or is_instance_valid(colony):
		await get_tree().process_frame
	expect(is_instance_id_valid(grid), false)
	drops = false
	start_much_work()


func test_the_demo_runs() -> void:
	var demo: Node = load("res://demo.tscn").instantiate()
	add_child(demo)
	await demo.get_node("Colony").job_done
	await get_tree().process_frame
	expect(demo.get_node("Workers").multimesh.visible_instance_count, 1500)
	demo.queue_free()
