extends Node2D

signal dragged(tool: String, area: Rect2i)
signal right_clicked(cell: Vector2i)

const TOOLS: Dictionary[Key, String] = {
	KEY_1: "Chop", KEY_2: "Build", KEY_3: "Store", KEY_4: "Select"
}

var tool: String = "Chop"
var start: Vector2i
var area: Rect2i

@onready var colony: ThrongColony = $"../Colony"


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventKey:
		tool = TOOLS.get(event.keycode, tool)
	if event is InputEventMouse:
		var cell: Vector2i = colony.global_to_cell(event.position)
		var button: int = event.button_index if event is InputEventMouseButton else 0
		if button == MOUSE_BUTTON_LEFT and event.is_released():
			dragged.emit(tool, area)
		if button == MOUSE_BUTTON_RIGHT and event.is_pressed():
			right_clicked.emit(cell)
		if button or not event.button_mask & MOUSE_BUTTON_MASK_LEFT:
			start = cell
		area = Rect2i(start.min(cell), (start - cell).abs() + Vector2i.ONE)
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(area.position * 16, area.size * 16), Color(1, 1, 1, 0.3))
	var help: String = "1 Chop   2 Build   3 Store   4 Select   R Draft      Tool: " + tool
	draw_string(ThemeDB.fallback_font, Vector2(6, 14), help, HORIZONTAL_ALIGNMENT_LEFT, -1, 10)
