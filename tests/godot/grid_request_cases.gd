extends "checks.gd"
## Each unit that waits for a path gets its own.

var arrivals: Dictionary = {}


class Unit:
	extends Node

	var grid: ThrongGrid

	func walk(goal: Vector2i, heard: Array) -> void:
		grid.request_id_path(Vector2i.ZERO, goal)
		heard.append(await grid.path_found)


## Its searches take several frames, and end out of order.
func make_rough_grid() -> ThrongGrid:
	seed(7)
	arrivals.clear()
	var grid: ThrongGrid = make_grid(Rect2i(0, 0, 150, 150))
	for i: int in 6000:
		grid.set_point_weight_scale(Vector2i(randi() % 150, randi() % 150), 9)
	return grid


func goal_of(unit: int, trip: int = 0) -> Vector2i:
	return Vector2i(unit * 37 % 150, (unit + trip * 70) % 150)


func frames_until(is_over: Callable) -> void:
	for frame: int in 300:
		if is_over.call():
			return
		await get_tree().process_frame
	push_error("it has not come")


func walk_by_signal(grid: ThrongGrid, unit: int) -> void:
	for trip: int in 2:
		var request: int = grid.request_id_path(Vector2i.ZERO, goal_of(unit, trip))
		var answer: Array = await grid.path_found
		expect([answer[0], answer[1][-1]], [request, goal_of(unit, trip)])
	arrivals[unit] = true


func walk_by_path(grid: ThrongGrid, unit: int) -> void:
	var goal: Vector2i = goal_of(unit)
	var path: ThrongPath = await grid.request_path(Vector2i.ZERO, goal).found
	expect([path.get_ids()[-1], path.is_complete(), path.is_pending()], [goal, true, false])
	arrivals[unit] = true


func collect(grid: ThrongGrid, heard: Array) -> void:
	while heard.size() < 80:
		heard.append((await grid.path_found)[0])


func test_every_unit_that_awaits_gets_its_own_path() -> void:
	for walk: Callable in [walk_by_signal, walk_by_path]:
		var grid: ThrongGrid = make_rough_grid()
		for unit: int in 150:
			walk.call(grid, unit)
		await frames_until(func() -> bool: return arrivals.size() == 150)


func test_units_that_await_mix_with_a_handler() -> void:
	var grid: ThrongGrid = make_rough_grid()
	var heard: Array = []
	grid.path_found.connect(func(request: int, _path: Array) -> void: heard.append(request))
	for unit: int in 60:
		grid.request_id_path(Vector2i.ZERO, Vector2i.ONE)
		walk_by_signal(grid, unit)
	await frames_until(func() -> bool: return arrivals.size() == 60 and heard.size() >= 180)
	heard.sort()
	expect(heard, range(1, 181))


func test_one_script_still_collects_many_answers() -> void:
	for before_it_awaits: int in [0, 1, 80]:
		var grid: ThrongGrid = make_rough_grid()
		var heard: Array = []
		for unit: int in 80:
			if unit == before_it_awaits:
				collect(grid, heard)
			grid.request_id_path(Vector2i.ZERO, goal_of(149 - unit))
		if before_it_awaits == 80:
			collect(grid, heard)
		await frames_until(func() -> bool: return heard.size() == 80)
		heard.sort()
		expect(heard, range(1, 81))


func test_a_cancelled_request_or_a_freed_unit_takes_no_other_path() -> void:
	var grid: ThrongGrid = make_grid(Rect2i(0, 0, 9, 9))
	var heard: Array = []
	var units: Array[Unit] = [Unit.new(), Unit.new(), Unit.new()]
	for i: int in 3:
		units[i].grid = grid
		units[i].walk(Vector2i(i, 0), heard)
	grid.cancel_request(1)
	units[1].free()
	var dropped: ThrongPath = grid.request_path(Vector2i.ZERO, Vector2i.ONE)
	dropped.found.connect(heard.append)
	expect(dropped.is_pending())
	grid.cancel_request(dropped.get_request())
	await grid.request_path(Vector2i.ZERO, Vector2i.ONE).found
	expect(heard, [[1, []], [3, [Vector2i.ZERO, Vector2i(1, 0), Vector2i(2, 0)]]])
	expect([dropped.is_pending(), dropped.get_ids()], [false, []])
	units[0].free()
	units[2].free()


func test_a_request_ends_even_if_there_is_no_way_or_its_cell_has_gone() -> void:
	var grid: ThrongGrid = make_grid(Rect2i(0, 0, 9, 1))
	grid.set_point_solid(Vector2i(4, 0))
	var path: ThrongPath = await grid.request_path(Vector2i.ZERO, Vector2i(8, 0), true).found
	expect([path.is_complete(), path.get_ids()[-1]], [false, Vector2i(3, 0)])
	path = grid.request_path(Vector2i.ZERO, Vector2i(8, 0))
	grid.clear()
	await path.found
	expect([path.is_complete(), path.get_ids()], [false, []])


func test_a_refused_trip_is_an_error_and_an_empty_path() -> void:
	var grid: ThrongGrid = make_grid(Rect2i(0, 0, 9, 1))
	var paths: Array[ThrongPath] = []
	for ask: Callable in [grid.find_path, grid.request_path]:
		refuses("outside", func() -> void: paths.append(ask.call(Vector2i.ZERO, Vector2i.ONE)))
	await paths[1].found
	expect([paths[0].get_ids(), paths[1].get_ids()], [[], []])
