extends Node

var chop := ThrongJobType.new()
var build := ThrongJobType.new()

@onready var colony: ThrongColony = $"../Colony"
@onready var things: TileMapLayer = $"../Things"


func _ready() -> void:
	chop.type = "chop"
	chop.work = 90
	chop.makes = {wood = 4}
	chop.becomes = ThrongTile.new()

	build.type = "build"
	build.needs = {wood = 2}
	build.becomes = ThrongTile.new()
	build.becomes.solid = true

	colony.add_items(Vector2i(15, 12), &"wood", 6)
	colony.cell_changed.connect(paint)
	$"../Mouse".dragged.connect(plan)


func plan(tool: String, area: Rect2i) -> void:
	if tool == "Store":
		colony.add_stockpile(area)
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			var cell := Vector2i(x, y)
			if colony.get_jobs_in(Rect2i(cell, Vector2i.ONE)):
				continue
			if tool == "Chop" and things.get_cell_atlas_coords(cell).y == 0:
				colony.post(chop, cell)
			if tool == "Build" and not colony.is_point_solid(cell):
				colony.post(build, cell)


func paint(event: ThrongEvent) -> void:
	if event.solid:
		things.set_cells_terrain_connect([event.cell], 0, 0)
	else:
		things.erase_cell(event.cell)
