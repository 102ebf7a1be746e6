extends Node2D

var selected: Array[ThrongWorker] = []

@onready var colony: ThrongColony = $"../Colony"


func _ready() -> void:
	$"../Mouse".dragged.connect(select)
	$"../Mouse".right_clicked.connect(send_to)


func _process(_delta: float) -> void:
	queue_redraw()


func _unhandled_key_input(event: InputEvent) -> void:
	if event.keycode == KEY_R and event.is_pressed() and not event.is_echo():
		for worker: ThrongWorker in selected:
			worker.drafted = not worker.drafted


func _draw() -> void:
	for worker: ThrongWorker in selected:
		draw_circle(worker.node.position, 9, Color.RED if worker.drafted else Color.WHITE, false)
	if selected:
		var why: String = selected[0].explain()
		draw_string(ThemeDB.fallback_font, Vector2(6, 28), why, HORIZONTAL_ALIGNMENT_LEFT, -1, 10)


func select(tool: String, area: Rect2i) -> void:
	if tool == "Select":
		selected = colony.get_workers_in(area)


func send_to(cell: Vector2i) -> void:
	var ids: PackedInt64Array = []
	for worker: ThrongWorker in selected:
		ids.append(worker.id)
	colony.move_workers(ids, cell, true)
