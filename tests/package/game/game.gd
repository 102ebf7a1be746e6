extends Node
## Lets a colony work in the engine's own frames, and prints how far it got.


func _ready() -> void:
	var grid := ThrongGrid.new()
	grid.region = Rect2i(0, 0, 16, 16)
	grid.update()
	var colony := ThrongColony.new()
	add_child(colony)
	colony.start(grid, {seed = 1})
	colony.submit("workers", {count = 10, does = ["dig"]})
	colony.submit("jobs", {count = 20, type = "dig"})
	colony.submit("no_such_table", {})
	for frame: int in 900:
		await get_tree().physics_frame
	print("%d jobs done, exported: %s" % [colony.get_totals().jobs_done, OS.has_feature("template")])
	get_tree().quit()
