extends "grid_checks.gd"
## The examples of docs/godot-grid.md that no other case has.


func test_the_manuals_examples_run() -> void:
	var ground: TileMapLayer = make_layer(make_tile_set(), "Ground")
	paint(ground, Rect2i(0, 0, 9, 9), Tile.GRASS)
	paint(ground, Rect2i(2, 0, 1, 9), Tile.POND)
	paint(make_layer(ground.tile_set, "Walls"), Vector2i(1, 1), Tile.WALL)
	var here := Vector2i(0, 0)
	var there := Vector2i(4, 4)

	var grid := ThrongGrid.new()
	grid.fill_from_layers([$Ground, $Walls])
	var cells: Array[Vector2i] = grid.get_id_path(here, there)
	expect(cells[-1] == there and not Vector2i(1, 1) in cells)

	var path: ThrongPath = await grid.request_path(here, there).found
	var points: PackedVector2Array = path.get_points()
	expect(points, grid.get_point_path(here, there))

	var otter := ThrongMover.new()
	otter.name = "otter"
	otter.enters = {"water": 3}
	var settings := ThrongGridSettings.new()
	settings.surfaces = ["water"]
	settings.movers = [otter]
	grid.settings = settings
	grid.fill_from_layers([$Ground, $Walls])
	var swim: ThrongPath = grid.find_path(here, there, false, "otter")
	expect([swim.is_complete(), grid.is_reachable(here, there)], [true, false])
