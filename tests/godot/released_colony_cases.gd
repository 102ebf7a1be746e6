extends "checks.gd"

var kept: Array = []
var drops: bool = true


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


func test_a_save_of_the_release_opens() -> void:
	var file: String = get_script().resource_path.path_join("../../formats/queued-2.colony")
	var state: Dictionary = {colony = FileAccess.get_file_as_bytes(file.simplify_path())}
	state.merge({origin = Vector2i(-3, 2), cell_size = Vector2(8, 8), offset = Vector2(4, 4)})
	var colony := ThrongColony.new()
	expect(colony.load_state(state))
	for tick: int in 100:
		colony.tick()
	var worker: ThrongWorker = colony.get_worker(colony.get_ids()[0])
	expect(colony.cell_to_global(worker.cell), worker.cell * 8.0 + state.offset)
	expect(colony.audit())
	colony.free()


func test_the_demo_runs() -> void:
	var folder: String = get_script().resource_path.get_base_dir().path_join("released_demo/")
	var scene: String = FileAccess.get_file_as_string(folder + "demo.tscn").replace("res://", folder)
	FileAccess.open("user://released_demo.tscn", FileAccess.WRITE).store_string(scene)
	var demo: Node = load("user://released_demo.tscn").instantiate()
	add_child(demo)
	await demo.get_node("Colony").job_done
	await get_tree().process_frame
	expect(demo.get_node("Workers").multimesh.visible_instance_count, 1500)
	demo.queue_free()
