class_name Camera
extends Camera2D
## Pans with the arrow keys or the middle button, and zooms towards the pointer with the wheel.

const ZOOMS: Array[float] = [0.5, 1.0, 2.0, 3.0, 4.0]
const PIXELS_A_SECOND: float = 700.0


func _process(delta: float) -> void:
	var keys: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	_pan(keys * PIXELS_A_SECOND * delta)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		_pan(-motion.relative)
	var button := event as InputEventMouseButton
	if button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_UP:
		_zoom_by(1, button.position)
	if button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		_zoom_by(-1, button.position)


func _pan(pixels: Vector2) -> void:
	position = (position + pixels / zoom).clamp(Vector2.ZERO, Map.SIZE * Map.CELL)


func _zoom_by(steps: int, pointer: Vector2) -> void:
	var from_centre: Vector2 = pointer - get_viewport_rect().get_center()
	position += from_centre / zoom
	zoom = Vector2.ONE * ZOOMS[clampi(ZOOMS.bsearch(zoom.x) + steps, 0, ZOOMS.size() - 1)]
	_pan(-from_centre)
