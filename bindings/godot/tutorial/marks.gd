extends Node2D

const ICONS: Texture2D = preload("res://addons/throng/art/icons.png")

@onready var colony: ThrongColony = $"../Colony"


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for point: Vector2 in colony.get_positions(ThrongColony.STOCKPILES):
		draw_rect(Rect2(point - Vector2(8, 8), Vector2(16, 16)), Color(0.6, 0.4, 0.2, 0.3))
	for point: Vector2 in colony.get_positions(ThrongColony.ITEMS):
		draw_icon(0, point)
	for job: ThrongJob in colony.get_jobs_in($"../Ground".get_used_rect()):
		draw_icon(14 if job.type_name == &"chop" else 16, colony.cell_to_global(job.cell))


func draw_icon(column: int, point: Vector2) -> void:
	var place := Rect2(point - Vector2(8, 8), Vector2(16, 16))
	draw_texture_rect_region(ICONS, place, Rect2(16 * column, 0, 16, 16))
