extends "checks.gd"
## The released ThrongJobBoard, used as its docs said.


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
