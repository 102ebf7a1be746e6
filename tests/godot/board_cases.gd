extends "grid_checks.gd"
## ThrongJobBoard takes the colony's forms, and follows its grid's levels and movers.


func first_step(board: ThrongJobBoard, worker: int = 1, level: int = 0) -> Dictionary:
	board.request_work(worker, Vector2i.ZERO, level)
	var steps: Array[Dictionary] = board.step()
	return steps[0] if steps else {}


func job_taken_with(does: Variant, options: Dictionary) -> int:
	var board := ThrongJobBoard.new()
	board.set_worker(1, Vector2i.ZERO, does, options)
	board.post(10, "cook", Vector2i(9, 0), {skill = 3})
	board.post(11, "sew", Vector2i(5, 0))
	return first_step(board).get("job", 0)


func test_skills_and_types_take_the_colonys_forms() -> void:
	expect(job_taken_with(["cook", "sew"], {skills = {cook = 3}}), 10)
	expect(job_taken_with(["cook", "sew"], {skills = [3, 0]}), 10)
	expect(job_taken_with(["cook", "sew"], {skills = {sew = 9, cook = 2}}), 11)
	expect(job_taken_with(["cook", "sew"], {skills = {}}), 11)
	expect(job_taken_with([["cook", "sew"], "haul"], {skills = {cook = 3}}), 11)
	expect(job_taken_with([["cook", "sew"]], {skills = {cook = 3}, ranks = [0, 1]}), 10)
	expect(job_taken_with("sew", {}), 11)
	expect(job_taken_with(PackedStringArray(["sew"]), {}), 11)
	var board := ThrongJobBoard.new()
	var hire := func(does: Variant, skills: Dictionary) -> void:
		board.set_worker(1, Vector2i.ZERO, does, {skills = skills})
	refuses("did you mean 'cook'?", hire.bind(["cook"], {cok = 1}))
	refuses("not from 0 to 255", hire.bind(["cook"], {cook = 256}))
	refuses("int was given for String", hire.bind(7, {}))


func test_a_station_is_an_id_or_a_kind() -> void:
	for station: Variant in [5, "anvil"]:
		var board := ThrongJobBoard.new()
		board.set_stack(5, Vector2i(2, 0), "anvil", 1, {fixed = true})
		for id: int in [1, 2]:
			board.set_worker(id, Vector2i.ZERO, "smith")
			board.post(id, "smith", Vector2i(2, 0), {station = station})
		expect([first_step(board, 1).action, first_step(board, 2)], ["work", {}])
		var elsewhere: Callable = board.post.bind(3, "smith", Vector2i.ONE, {station = "anvil"})
		refuses("no fixed stack of it is at (1, 1)", elsewhere)


func test_what_the_board_has_removed_itself_can_be_removed_again() -> void:
	var board := ThrongJobBoard.new()
	board.set_worker(1, Vector2i.ZERO, ["smith"])
	board.set_stack(2, Vector2i(3, 0), "bar", 2)
	board.set_site(6, Vector2i(4, 0))
	board.post(3, "smith", Vector2i(9, 0), {needs = {bar = 2}})
	board.post(4, "sew", Vector2i(9, 0))
	board.post(5, "sew", Vector2i(9, 0), {after = [4]})
	var work: Dictionary = board.report(first_step(board).ticket)
	expect(board.remove_stack(2), false)
	expect(board.set_priority(3, 1))
	expect(board.report(work.ticket).action, "stop")
	expect([board.cancel(3), board.set_priority(3, 1)], [[], false])
	expect([board.cancel(4).size(), board.cancel(5)], [2, []])
	expect([board.remove_worker(1), board.remove_worker(1)], [true, false])
	expect([board.remove_site(6), board.remove_site(6)], [true, false])
	board.set_stack(2, Vector2i(3, 0), "bar", 2)
	expect(board.remove_stack(2))


func test_levels_movers_and_owners_count_and_survive_a_save() -> void:
	var grid := ThrongGrid.new()
	grid.settings = make_settings([{name = "otter", enters = {water = 1}}])
	grid.region = Rect2i(0, 0, 5, 1)
	grid.lowest_level = -3
	grid.level_count = 2
	grid.update()
	grid.set_point_surface(Vector2i(2, 0), "water", -2)
	var board := ThrongJobBoard.new()
	board.grid = grid
	board.post(9, "fish", Vector2i(4, 0), {level = -2, owner = "red"})
	var state: Dictionary = bytes_to_var(var_to_bytes(board.save_state()))
	board = ThrongJobBoard.new()
	board.grid = grid
	expect(board.load_state(state))
	board.set_worker(1, Vector2i.ZERO, "fish", {level = -3, mover = "otter", owner = "blue"})
	board.set_worker(2, Vector2i.ZERO, "fish", {level = -3, owner = "red"})
	board.set_worker(3, Vector2i.ZERO, "fish", {level = -3, mover = "otter", owner = "red"})
	expect(first_step(board, 3, -3), {})
	board.interrupt(3)
	grid.add_link(Vector2i.ZERO, Vector2i.ZERO, 1, false, [], -3, -2)
	expect([first_step(board, 1, -3), first_step(board, 2, -3)], [{}, {}])
	var step: Dictionary = first_step(board, 3, -3)
	expect([step.worker, step.at, step.level], [3, Vector2i(4, 0), -2])
	refuses("other movers", ThrongJobBoard.new().load_state.bind(state))


func test_a_board_refuses_a_grid_on_which_its_places_would_move() -> void:
	var layer: TileMapLayer = make_layer(make_tile_set())
	paint(layer, Rect2i(0, 0, 4, 4), Tile.GRASS)
	var board := ThrongJobBoard.new()
	board.grid = fill([layer])
	board.set_worker(1, Vector2i.ZERO, "dig")
	board.post(2, "dig", Vector2i(3, 3))
	var state: Dictionary = board.save_state()
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	board.grid.fill_from_layers([layer])
	refuses("have changed under the board", board.step)
	refuses("another layout", board.load_state.bind(state))
	var slanted := ThrongJobBoard.new()
	slanted.grid = board.grid
	refuses("another layout", ThrongJobBoard.new().load_state.bind(slanted.save_state()))
	# The release took all cells for squares, and its saves say nothing of that.
	state.erase("axes")
	expect([board.load_state(state), "takes them for squares" in warnings.back()], [true, true])
	expect(first_step(board).at, Vector2i(3, 3))
