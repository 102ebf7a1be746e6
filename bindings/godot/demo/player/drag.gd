class_name Drag
extends Node2D
## Turns the mouse into rectangles of cells, and draws the one that is being dragged.

signal dragged(area: Rect2i)
signal right_clicked(cell: Vector2i)

const COLOUR := Color("fff6e0")

var _is_dragging: bool = false
var _start: Vector2i
var _end: Vector2i


func _unhandled_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	if button and button.pressed and button.button_index == MOUSE_BUTTON_LEFT:
		_is_dragging = true
		_start = _end
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_RIGHT:
		right_clicked.emit(_end)


# A drag that ends over a panel must end too, so this sees events before the panels do.
func _input(event: InputEvent) -> void:
	if event is not InputEventMouse:
		return
	var mouse := make_input_local(event) as InputEventMouse
	_end = Vector2i(mouse.position / Map.CELL).clamp(Vector2i.ZERO, Map.SIZE - Vector2i.ONE)
	var button := event as InputEventMouseButton
	if _is_dragging and button and not button.pressed and button.button_index == MOUSE_BUTTON_LEFT:
		dragged.emit(_area())
		_is_dragging = false
	queue_redraw()


func _draw() -> void:
	var box := Rect2(_area().position * Map.CELL, _area().size * Map.CELL)
	draw_rect(box, Color(COLOUR, 0.2))
	if _is_dragging:
		draw_rect(box, COLOUR, false, 1.0)


func _area() -> Rect2i:
	var corner: Vector2i = _start if _is_dragging else _end
	return Rect2i(corner.min(_end), (corner - _end).abs() + Vector2i.ONE)
