extends "colony_checks.gd"
## Colonies on slanted cells, levels, doors and GridMaps, and drawing them.


func test_a_colony_works_in_the_cells_of_every_isometric_layout() -> void:
	for layout: int in 6:
		var layer: TileMapLayer = make_field(FIELD, TileSet.TILE_SHAPE_ISOMETRIC, layout)
		var colony: ThrongColony = make_colony([layer])
		var area := Rect2i(2, -1, 4, 5)
		var pile: ThrongStockpile = colony.add_stockpile(area)
		expect(sorted(pile.cells), sorted(cells_of(area)))
		var crowd: PackedInt64Array = colony.scatter_workers(40, worker_type([]), area)
		expect(colony.get_worker_ids_in(area), crowd)
		var ada: ThrongWorker = colony.add_worker(Vector2i(-6, 5), worker_type())
		expect(colony.cell_to_global(ada.cell), layer.map_to_local(Vector2i(-6, 5)))
		expect(colony.global_to_cell(layer.map_to_local(Vector2i(3, 3))), Vector2i(3, 3))
		colony.post_many(job_type("dig"), PackedVector2Array(cells_of(area.grow(1))))
		colony.cancel_jobs(area)
		expect(colony.get_totals().jobs_open, 6 * 7 - 4 * 5)
		colony.post(job_type("chop", {log = 1}), Vector2i(-5, -2))
		tick(colony, 150)
		expect([pile.contents, colony.get_solid_cells().size()], [{&"log": 1}, 0])
		expect(colony.load_state(colony.save_state()) and not colony.is_in_bounds(FIELD.end))


func test_a_painted_cell_is_read_again() -> void:
	var layer: TileMapLayer = make_field(Rect2i(-2, 0, 5, 1))
	var colony: ThrongColony = make_colony([layer])
	expect(colony.is_reachable(Vector2i(-2, 0), Vector2i(2, 0)))
	layer.set_cell(Vector2i(0, 0), 0, ROCK)
	colony.refresh_cell(Vector2i(0, 0))
	expect(colony.is_reachable(Vector2i(-2, 0), Vector2i(2, 0)), false)
	var road := ThrongTile.new()
	road.weight = 0.5
	colony.set_tile(Vector2i(0, 0), road)
	expect(colony.get_tile(Vector2i(0, 0)).weight, 0.5)


func test_doors_movers_and_levels_go_by_their_names() -> void:
	var cellar: TileMapLayer = make_field(Rect2i(0, 0, 6, 1))
	cellar.set_meta("level", -1)
	var colony: ThrongColony = make_colony([make_field(Rect2i(0, 0, 6, 1)), cellar])
	var settings := ThrongGridSettings.new()
	settings.doors = {"gate": "blue"}
	settings.movers = [ThrongMover.new()]
	settings.movers[0].name = "cart"
	settings.links = [ThrongLink.new()]
	settings.links[0].from = Vector2i(5, 0)
	settings.links[0].to_level = -1
	settings.links[0].movers = ["walker"]
	colony.grid_settings = settings
	var gate := ThrongTile.new()
	gate.surface = "gate"
	colony.set_tile(Vector2i(2, 0), gate)
	expect(colony.add_stockpile(Rect2i(4, 0, 1, 1)).level, 0)
	var workers: Array = []
	for fields: Dictionary in [{owner = "blue"}, {owner = "red"}, {owner = "blue", mover = "cart"}]:
		workers.append(colony.add_worker(Vector2i(0, 0), worker_type(), 0, fields))
		workers.back().move_to(Vector2i(3, 0), false, -1)
	tick(colony, 60)
	expect(workers.map(func(worker: ThrongWorker) -> int: return worker.level), [-1, 0, 0])
	expect([workers[1].cell.x, workers[2].cell.x], [1, 3])
	expect(colony.is_reachable(Vector2i(4, 0), Vector2i(4, 0), "walker", 0, -1))
	workers[0].move_to(Vector2i(4, 0))
	tick(colony, 20)
	expect([workers[0].cell, workers[0].level], [Vector2i(4, 0), -1])
	expect(colony.get_workers_in(FIELD, "", -1), [workers[0]] as Array[ThrongWorker])


func test_a_node_follows_its_worker_up_a_grid_map() -> void:
	var map := GridMap.new()
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.position = Vector3(10, 20, 30)
	for x: int in 6:
		for y: int in 1 + int(x > 2):
			map.set_cell_item(Vector3i(x, y, -1), 0)
	add_child(map)
	var colony: ThrongColony = make_colony([map])
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, -1), worker_type())
	ada.node = Node3D.new()
	add_child(ada.node)
	ada.move_to(Vector2i(5, -1))
	tick(colony, 30)
	await get_tree().process_frame
	await get_tree().process_frame
	var floor_point: Vector3 = map.to_global(map.map_to_local(Vector3i(5, 2, -1))) + Vector3.DOWN
	expect([ada.level, ada.node.global_position], [2, floor_point])
	expect(colony.global_3d_to_cell(floor_point), ada.cell)
	expect(colony.global_3d_to_level(floor_point), 2)
	refuses("off the map", colony.add_worker.bind(Vector2i(0, -1), worker_type(), -1))


func test_nodes_move_between_cells_and_may_be_freed() -> void:
	var colony: ThrongColony = make_colony()
	var nodes: Array[Node2D] = [Node2D.new(), Node2D.new(), Node2D.new()]
	var workers: Array[ThrongWorker] = []
	for node: Node2D in nodes:
		add_child(node)
		workers.append(colony.add_worker(Vector2i(0, workers.size()), worker_type()))
		workers.back().node = node
		workers.back().move_to(Vector2i(-5, workers.size() - 1))
	var turns: Array = listen(workers[2].turned)
	nodes[0].free()
	workers[1].remove()
	tick(colony, 4)
	await get_tree().process_frame
	await get_tree().process_frame
	expect([nodes[1].position.x, turns, workers[0].node == null], [16.0, [Vector2.LEFT], true])
	expect(nodes[2].position, colony.get_positions()[1])
	expect(nodes[2].position.x < 0 and fmod(nodes[2].position.x - 16, 16) == 0)
	var mesh := MultiMesh.new()
	colony.add_worker(Vector2i(0, 0), worker_type())
	expect(colony.fill_multimesh(mesh), 3)
	var sizes: Array = [mesh.buffer[0], mesh.buffer[12], mesh.buffer[24]]
	expect(sorted(sizes), [0.0, 0.0, 1.0])


func test_a_node_follows_under_any_parent() -> void:
	var colony: ThrongColony = make_colony()
	var ada: ThrongWorker = colony.add_worker(Vector2i(2, 1), worker_type())
	var parents: Array[Node] = [Node2D.new(), Node2D.new(), Node.new()]
	parents[1].transform = Transform2D(1.0, Vector2(2, 3), 0.0, Vector2(40, -7))
	ada.node = Node2D.new()
	for parent: Node in parents:
		add_child(parent)
		parent.add_child(ada.node)
		ada.teleport(ada.cell + Vector2i.ONE)
		colony.notification(NOTIFICATION_PROCESS)
		expect(ada.node.global_position.is_equal_approx(colony.cell_to_global(ada.cell)))
		parent.remove_child(ada.node)
	ada.node.free()
	colony.notification(NOTIFICATION_PROCESS)


func test_collisions_come_from_the_settings() -> void:
	var colony: ThrongColony = make_colony()
	colony.settings = ThrongColonySettings.new()
	colony.settings.collisions = true
	var bias := ThrongBias.new()
	bias.area = Rect2i(-8, -4, 2, 2)
	bias.veto = true
	colony.settings.biases.append(bias)
	var cells := PackedVector2Array([Vector2(0, 0), Vector2(0, 0), Vector2(0, 0)])
	colony.add_workers(cells, worker_type())
	var places: Dictionary = {}
	for point: Vector2 in colony.get_positions():
		places[point] = true
	var vetoed: ThrongJob = colony.post(job_type("chop"), Vector2i(-7, -3))
	colony.post(job_type("chop"), Vector2i(-6, -3))
	tick(colony, 60)
	expect([places.size(), vetoed.is_stuck, colony.get_totals().jobs_done], [3, true, 1])
	var rank := Rect2i(-2, 3, 3, 1)
	var fields: Dictionary = {formation = [rank], together = true}
	colony.move_workers(colony.get_ids(), rank.position, true, false, 0, fields)
	tick(colony, 90)
	expect(colony.get_worker_ids_in(rank), colony.get_ids())


func test_a_scenario_runs_on_the_games_layers_or_on_its_own_tiles() -> void:
	var text: String = """
		tiles = "......"
		[[workers]]
		name = "ada"
		at = [1, 0]
		does = ["dig"]
		[[jobs]]
		tick = 5
		type = "dig"
		at = [2, 0]
		work = 1
	"""
	FileAccess.open("user://dig.toml", FileAccess.WRITE).store_string(text)
	for colony: ThrongColony in [make_colony(), ThrongColony.new()]:
		expect(colony.load_scenario("user://dig.toml"))
		tick(colony, 40)
		var corner: Vector2i = FIELD.position if colony.layers else Vector2i.ZERO
		expect([colony.get_totals().jobs_done, colony.find_worker("ada").cell.y], [1, corner.y])
		FileAccess.open("user://bad.toml", FileAccess.WRITE).store_string(text + "wrok = 1")
		refuses("user://bad.toml:12", colony.load_scenario.bind("user://bad.toml"))
		refuses("there is no file", colony.load_scenario.bind("user://none.toml"))
		expect(colony.get_totals().jobs_done, 1)
		colony.free()
