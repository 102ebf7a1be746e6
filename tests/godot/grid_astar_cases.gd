extends "checks.gd"
## ThrongGrid beside AStarGrid2D, and its bulk calls.


func names_of(members: Array) -> Array:
	return members.map(func(member: Dictionary) -> String: return member.name)


func test_it_has_every_member_of_astar_grid_2d() -> void:
	var grid := ThrongGrid.new()
	var ours: Array = grid.get_method_list()
	for method: Dictionary in ClassDB.class_get_method_list("AStarGrid2D", true):
		if not method.name.begins_with("_"):
			var own: Dictionary = ours[names_of(ours).find(method.name)]
			expect(own.name, method.name)
			expect(own.args.size() >= method.args.size())
			expect(
				own.args.size() - own.default_args.size(),
				method.args.size() - method.default_args.size()
			)
	for property: String in names_of(ClassDB.class_get_property_list("AStarGrid2D", true)):
		if property != "diagonal_mode":
			expect(grid.get(property), AStarGrid2D.new().get(property))
	for constant: String in ClassDB.class_get_integer_constant_list("AStarGrid2D", true):
		expect(
			ClassDB.class_get_integer_constant("ThrongGrid", constant),
			ClassDB.class_get_integer_constant("AStarGrid2D", constant)
		)


func answers_of(grid: Object, shape: int) -> Array:
	grid.region = Rect2i(-2, 1, 9, 9)
	grid.size = Vector2i(5, 4)
	grid.cell_size = Vector2(10, 6)
	grid.offset = Vector2(3, -7)
	grid.cell_shape = shape
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	var answers: Array = [grid.is_dirty(), grid.region]
	grid.update()
	grid.fill_solid_region(Rect2i(0, -5, 1, 8))
	grid.fill_weight_scale_region(Rect2i(0, 2, 99, 1), 2.5)
	answers.append(grid.get_point_data_in_region(Rect2i(-1, 0, 30, 4)))
	answers.append(grid.get_point_path(Vector2i(-2, 4), Vector2i(2, 4)))
	for x: int in range(-3, 5):
		answers.append([grid.is_in_bounds(x, 4), grid.is_in_bounds(x, 5)])
	grid.clear()
	return answers + [grid.region, grid.size, grid.is_dirty(), grid.is_in_bounds(0, 0)]


func test_it_answers_as_astar_grid_2d_does_for_every_cell_shape() -> void:
	for shape: int in AStarGrid2D.CELL_SHAPE_MAX:
		expect(answers_of(ThrongGrid.new(), shape), answers_of(AStarGrid2D.new(), shape))


func test_jumping_leaves_the_turns() -> void:
	var grid: ThrongGrid = make_grid(Rect2i(0, 0, 5, 5))
	grid.fill_solid_region(Rect2i(0, 1, 4, 4))
	grid.jumping_enabled = true
	expect(grid.is_jumping_enabled())
	expect(
		grid.get_id_path(Vector2i.ZERO, Vector2i(4, 4)),
		[Vector2i.ZERO, Vector2i(4, 0), Vector2i(4, 4)]
	)


func test_bulk_calls_answer_as_single_ones_do() -> void:
	seed(6)
	var region := Rect2i(-9, 4, 40, 30)
	var anywhere := func(_i: int) -> Vector2i:
		return region.position + Vector2i(randi() % 40, randi() % 30)
	var bulk: ThrongGrid = make_grid(region)
	var single: ThrongGrid = make_grid(region)
	bulk.cell_size = Vector2(2, 2)
	expect(bulk.is_reachable(region.position, region.end - Vector2i.ONE))
	var walls: Array = range(500).map(anywhere)
	var mud: Array = range(300).map(anywhere)
	bulk.set_points_solid(walls)
	bulk.set_points_weight_scale(mud, 4)
	walls.map(single.set_point_solid)
	mud.map(single.set_point_weight_scale.bind(4))
	expect(bulk.get_solid_mask(), single.get_solid_mask())
	var starts: Array = range(200).map(anywhere)
	var goals: Array = range(200).map(anywhere)
	var paths: Array[PackedVector2Array] = bulk.get_id_paths(starts, goals, true)
	var points: Array[PackedVector2Array] = bulk.get_point_paths(starts, [goals[0]])
	var reachable: PackedByteArray = bulk.are_reachable([starts[0]], goals)
	for i: int in 200:
		expect(paths[i], PackedVector2Array(single.get_id_path(starts[i], goals[i], true)))
		expect(points[i], bulk.get_point_path(starts[i], goals[0]))
		expect(reachable[i] == 1, single.is_reachable(starts[0], goals[i]))
	expect(paths.any(func(path: PackedVector2Array) -> bool: return path.size() > 9))

	var copy: ThrongGrid = make_grid(region)
	copy.set_points_solid(mud)
	copy.set_solid_mask(bulk.get_solid_mask())
	refuses("outside the region", copy.set_points_solid.bind(mud + [Vector2i.ZERO]))
	refuses("0.5 is not the coordinate", copy.set_points_solid.bind([Vector2(0.5, 5)]))
	refuses("1 bytes for 1200 cells", copy.set_solid_mask.bind([1]))
	refuses("500 starts for 300 goals", copy.get_id_paths.bind(walls, mud))
	expect(copy.get_solid_mask(), single.get_solid_mask())
