extends "grid_checks.gd"
## Levels, ladders, links, movers, doors and GridMaps.


func test_a_ladder_joins_the_levels_of_two_layers() -> void:
	var map: Node2D = make_map()
	var ground: TileMapLayer = make_layer(make_tile_set(), "Ground", map)
	var cellar: TileMapLayer = make_layer(ground.tile_set, "Cellar", map)
	var attic: TileMapLayer = make_layer(ground.tile_set, "Attic", map)
	cellar.set_meta("level", -1)
	cellar.position.y = 20
	attic.position.y = -20
	var settings := ThrongGridSettings.new()
	settings.layer_levels = {"Attic": 1}
	for layer: TileMapLayer in [ground, cellar]:
		paint(layer, Rect2i(0, 0, 3, 1), Tile.GRASS)
		paint(layer, Vector2i(2, 0), Tile.LADDER)
	var grid: ThrongGrid = fill([cellar, ground, attic], settings)
	expect([grid.lowest_level, grid.level_count, grid.is_point_solid(Vector2i.ZERO, 1)], [-1, 3, true])
	var path: ThrongPath = grid.find_path(Vector2i.ZERO, Vector2i.ZERO, false, "", 0, -1)
	expect(path.get_levels(), PackedInt32Array([0, 0, 0, -1, -1, -1]))
	expect([path.is_complete(), path.get_cost()], [true, 5.0])
	expect([path.get_points()[0], path.get_points()[-1]], [Vector2(16, -12), Vector2(16, 8)])
	expect(grid.get_id_at(Vector2(16, -12)), Vector2i.ZERO)

	var pursuit := ThrongPursuit.new()
	pursuit.grid = grid
	expect(pursuit.step(Vector2i(2, 0), Vector2i.ZERO, 0, -1), Vector2i(2, 0))
	expect(pursuit.get_level(), -1)
	grid.set_point_ladder(Vector2i(2, 0), false)
	expect(grid.is_reachable(Vector2i.ZERO, Vector2i.ZERO, "", 0, -1), false)
	expect(grid.is_point_ladder(Vector2i(2, 0), -1))
	refuses("no level 2, only -1 to 1", grid.is_point_solid.bind(Vector2i.ZERO, 2))
	attic.position.y = -30
	refuses("as far from the one below", grid.fill_from_layers.bind([cellar, ground, attic]))


func test_links_lead_one_way_or_both_for_some_movers() -> void:
	var settings: ThrongGridSettings = make_settings([{name = "cart"}])
	var stairs := ThrongLink.new()
	stairs.to_level = 1
	stairs.cost = 3
	stairs.movers = ["walker"]
	settings.links = [stairs, null]
	var grid := ThrongGrid.new()
	grid.settings = settings
	grid.region = Rect2i(0, 0, 9, 1)
	grid.level_count = 2
	grid.update()
	var end := Vector2i(8, 0)
	expect(grid.find_path(end, end, false, "", 0, 1).get_cost(), 19.0)
	expect(grid.is_reachable(end, end, "cart", 0, 1), false)
	grid.add_link(end, end, 1, true, [], 1, 0)
	expect(grid.are_reachable([end], [end], "cart", 1, 0), PackedByteArray([1]))
	expect(grid.is_reachable(end, end, "cart", 0, 1), false)
	grid.diagonal_mode = ThrongGrid.DIAGONAL_MODE_NEVER
	expect(grid.get_id_path(end, end, false, "cart", 1, 0).size(), 2)
	expect([grid.remove_link(end, end, 0, 1), grid.remove_link(end, end, 0, 1)], [true, false])
	expect(grid.is_reachable(end, end, "cart", 1, 0), false)
	refuses("ends outside the grid", grid.add_link.bind(end, Vector2i(9, 0)))
	refuses("must cost from 1 to 255", grid.add_link.bind(end, Vector2i.ZERO, 256))
	refuses("leads nowhere", grid.add_link.bind(end, end))


func test_movers_differ_in_surfaces_doors_and_size() -> void:
	var settings: ThrongGridSettings = make_settings(
		[
			{name = "otter", enters = {water = 4}},
			{name = "red", door_owner = "red"},
			{name = "giant", size = 2, enters = {water = 1}},
			{name = "bird", flies = true, enters = {water = 1}},
		]
	)
	settings.diagonals = false
	var layer: TileMapLayer = make_layer(make_tile_set())
	paint(layer, Rect2i(0, 0, 5, 2), Tile.MARSH)
	paint(layer, Vector2i(2, 0), Tile.POND)
	paint(layer, Vector2i(2, 1), Tile.DOOR)
	var grid: ThrongGrid = fill([layer], settings)
	var cost := func(mover: String) -> float:
		return grid.find_path(Vector2i.ZERO, Vector2i(3, 0), false, mover).get_cost()
	expect(["", "otter", "red", "giant", "bird"].map(cost), [0.0, 10.0, 13.0, 0.0, 3.0])
	grid.set_point_surface(Vector2i(2, 1), "water")
	expect(cost.call("giant") > 0)
	settings.surfaces = ["lava", "water"]
	grid.settings = settings
	expect([grid.get_point_surface(Vector2i(2, 0)), cost.call("otter")], ["water", 10.0])
	refuses("no mover 'oter'; did you mean 'otter'?", cost.bind("oter"))
	refuses("no surface 'water'", grid.set_settings.bind(null))
	refuses("255", grid.set_point_weight_scale.bind(Vector2i(2, 0), 100))
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	refuses("a size of 1", grid.fill_from_layers.bind([layer]))
	expect(cost.call("otter"), 10.0)


func test_bad_settings_are_refused() -> void:
	var grid := ThrongGrid.new()
	var bad: Dictionary = {
		"a mover needs a name": [{}],
		"two movers are named 'a'": [{name = "a"}, {name = "a"}],
		"did you mean 'water'?": [{name = "a", enters = {watr = 1}}],
		"must be from 0 to 255": [{name = "a", enters = {water = 256}}],
		"must be from 1 to 8": [{name = "a", size = 9}],
		"no door is owned by 'blue'": [{name = "a", door_owner = "blue"}],
	}
	for part: String in bad:
		refuses(part, grid.set_settings.bind(make_settings(bad[part])))
	refuses("no ThrongGridSettings", Callable(grid, "set_settings").bind(ThrongMover.new()))
	expect(grid.settings == null)


func test_units_walk_on_the_blocks_of_a_grid_map() -> void:
	var map: GridMap = make_grid_map()
	map.set_cell_item(Vector3i(0, 0, 7), Item.MUD)
	map.set_cell_item(Vector3i(2, 0, 7), Item.FERN)
	map.set_cell_item(Vector3i(5, -1, 7), Item.STONE)
	var settings: ThrongGridSettings = make_settings([{name = "bird", flies = true}])
	settings.item_weights = {"mud": 2.0}
	settings.ladder_items = ["ladder"]
	var grid: ThrongGrid = fill([map], settings)
	var start := Vector2i(-2, 7)
	var path: ThrongPath = grid.find_path(start, Vector2i(3, 7))
	expect(path.get_levels(), PackedInt32Array([0, 0, 1, 0, 0, 0]))
	expect(path.get_points_3d()[2], map.map_to_local(Vector3i(0, 1, 7)) - Vector3(0, 1.5, 0))
	expect(path.get_points()[2], Vector2(1, 30))
	expect(grid.get_id_at(Vector2(1.9, 28.1)), Vector2i(0, 7))
	expect(grid.get_point_weight_scale(Vector2i(0, 7), 1), 2.0)
	expect(grid.is_reachable(start, Vector2i(5, 7)), false)
	expect(grid.is_reachable(start, Vector2i(5, 7), "bird"))

	var tower: GridMap = make_grid_map()
	for y: int in 3:
		tower.set_cell_item(Vector3i(3, y, 7), Item.STONE)
	grid.fill_from_layers([map, tower])
	expect(grid.is_reachable(start, Vector2i(3, 7), "", 0, 3), false)
	for y: int in 3:
		tower.set_cell_item(Vector3i(2, y, 7), Item.LADDER)
	grid.fill_from_layers([map, tower])
	expect(grid.is_reachable(start, Vector2i(3, 7), "", 0, 3))
	tower.position.x = 1
	refuses("their transforms differ", grid.fill_from_layers.bind([map, tower]))
	refuses("cannot be mixed", grid.fill_from_layers.bind([map, make_layer(make_tile_set())]))


func test_the_settings_say_which_items_are_blocks() -> void:
	var map: GridMap = make_grid_map(false)
	map.set_cell_item(Vector3i(0, 0, 7), Item.FERN)
	var settings := ThrongGridSettings.new()
	expect(fill([map], settings).is_point_solid(Vector2i(0, 7)))
	settings.solid_items = ["stone", "marble"]
	expect(fill([map], settings).find_path(Vector2i(-2, 7), Vector2i(3, 7)).get_cost(), 5.0)
	expect("'marble', but there is no such item" in warnings[-1])
	settings.solid_items = []
	settings.open_items = ["stone"]
	expect(fill([make_grid_map()], settings).is_point_solid(Vector2i(0, 7), -1), false)
