@tool
@icon("../icons/overlay.svg")
class_name ThrongOverlay
extends Node2D
## Draws a colony's paths, claims, stuck jobs and dangers over the game, for debugging.
##
## Add it as a child of a [ThrongColony], or set [member colony]. It draws what is on the screen,
## through a 2D or a 3D camera, and costs nothing while it is hidden.

const _PATH := Color(0.35, 0.8, 1.0, 0.9)
const _CLAIM := Color(1.0, 0.85, 0.3, 0.9)
const _STUCK := Color(1.0, 0.35, 0.3)
const _DANGER := Color(1.0, 0.45, 0.1, 0.9)
const _EVERYWHERE := Rect2i(-(1 << 28), -(1 << 28), 1 << 29, 1 << 29)

## The colony to show. If it is empty, this node's parent.
@export var colony: ThrongColony:
	set(value):
		colony = value
		update_configuration_warnings()
## Whether to draw the cells that each worker has still to walk.
@export var show_paths: bool = true
## Whether to draw a dashed line from each worker to the items and places that it has claimed.
@export var show_claims: bool = true
## Whether to cross out the jobs that are stuck, and to say why for the one nearest to the mouse.
@export var show_stuck_jobs: bool = true
## Whether to outline dangers.
@export var show_dangers: bool = true
## The most workers, and the most jobs, that are looked at in a frame.
@export_range(1, 5000) var most: int = 300

var _shown: ThrongColony
var _camera: Camera3D


func _init() -> void:
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX


func _process(_delta: float) -> void:
	if not Engine.is_editor_hint() and is_visible_in_tree():
		queue_redraw()


func _draw() -> void:
	_shown = _find_colony()
	if Engine.is_editor_hint() or _shown == null or not _shown.is_started():
		return
	_camera = get_viewport().get_camera_3d() if _shown.is_3d() else null
	if _shown.is_3d() and _camera == null:
		return
	# All is drawn in the screen's pixels, so that lines and text keep their size at any zoom.
	draw_set_transform_matrix(get_global_transform_with_canvas().affine_inverse())
	var cells: Rect2i = _cells_on_screen()
	if show_paths or show_claims:
		for id: int in _shown.get_worker_ids_in(cells).slice(0, most):
			_draw_worker(_shown.get_worker(id))
	if show_dangers:
		_draw_dangers()
	if show_stuck_jobs:
		_draw_stuck_jobs(_shown.get_job_ids_in(cells).slice(0, most))


func _get_configuration_warnings() -> PackedStringArray:
	return [] if _find_colony() else ["Set Colony, or make this a child of a ThrongColony."]


func _find_colony() -> ThrongColony:
	return colony if is_instance_valid(colony) else get_parent() as ThrongColony


func _cells_on_screen() -> Rect2i:
	if _camera:
		return _EVERYWHERE
	var view: Rect2 = get_canvas_transform().affine_inverse() * get_viewport_rect()
	var cells := Rect2i(_shown.global_to_cell(view.position), Vector2i.ZERO)
	for corner: Vector2 in [Vector2(1, 0), Vector2(0, 1), Vector2(1, 1)]:
		cells = cells.expand(_shown.global_to_cell(view.position + view.size * corner))
	return cells.grow(2)


# Returns a point that is not finite for a cell behind the camera.
func _on_screen(cell: Vector2i, level: int) -> Vector2:
	if _camera == null:
		return get_canvas_transform() * _shown.cell_to_global(cell, level)
	var point: Vector3 = _shown.cell_to_global_3d(cell, level)
	return Vector2.INF if _camera.is_position_behind(point) else _camera.unproject_position(point)


func _draw_worker(worker: ThrongWorker) -> void:
	var start: Vector2 = _on_screen(worker.cell, worker.level)
	if not start.is_finite():
		return
	if show_paths:
		var points := PackedVector2Array([start])
		var levels: PackedInt32Array = worker.path_levels
		for cell: Vector2i in worker.path:
			points.append(_on_screen(cell, levels[points.size() - 1]))
		if points.size() > 1 and not Vector2.INF in points:
			draw_polyline(points, _PATH, 2.0)
			draw_circle(points[-1], 3.0, _PATH)
	if show_claims:
		for claim: Dictionary in worker.claims:
			var place: Vector2 = _on_screen(claim.cell, claim.level)
			if place.is_finite():
				draw_dashed_line(start, place, _CLAIM, 1.0, 5.0)
				draw_rect(Rect2(place, Vector2.ZERO).grow(5.0), _CLAIM, false, 2.0)


func _draw_dangers() -> void:
	var dangers: int = ThrongColony.DANGERS
	var xs: PackedInt64Array = _shown.get_column(dangers, ThrongColony.COLUMN_X)
	var ys: PackedInt64Array = _shown.get_column(dangers, ThrongColony.COLUMN_Y)
	var levels: PackedInt64Array = _shown.get_column(dangers, ThrongColony.COLUMN_LEVEL)
	var radii: PackedInt64Array = _shown.get_column(dangers, ThrongColony.COLUMN_QUANTITY)
	for i: int in mini(radii.size(), most):
		var cell := Vector2i(xs[i], ys[i])
		var centre: Vector2 = _on_screen(cell, levels[i])
		# Two cells, since the rows of a stacked isometric map are staggered.
		var side: float = centre.distance_to(_on_screen(cell + Vector2i(2, 0), levels[i])) / 2.0
		if is_finite(side):
			draw_circle(centre, side * (radii[i] + 0.5), _DANGER, false, 2.0)


func _draw_stuck_jobs(ids: PackedInt64Array) -> void:
	var mouse: Vector2 = get_viewport().get_mouse_position()
	var nearest: ThrongJob = null
	var nearest_place := Vector2.INF
	for id: int in ids:
		var job: ThrongJob = _shown.get_job(id)
		var place: Vector2 = _on_screen(job.cell, job.level)
		if not job.is_stuck or not place.is_finite():
			continue
		draw_line(place + Vector2(-6, -6), place + Vector2(6, 6), _STUCK, 3.0)
		draw_line(place + Vector2(-6, 6), place + Vector2(6, -6), _STUCK, 3.0)
		if mouse.distance_to(place) < mouse.distance_to(nearest_place):
			nearest = job
			nearest_place = place
	if nearest:
		_draw_label(nearest.explain(), nearest_place + Vector2(10, -10))


func _draw_label(text: String, wanted: Vector2) -> void:
	var font: Font = ThemeDB.fallback_font
	var size: Vector2 = font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, 14)
	var place := Vector2(maxf(minf(wanted.x, get_viewport_rect().size.x - size.x), 0), wanted.y)
	draw_string_outline(font, place, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 14, 5, Color.BLACK)
	draw_string(font, place, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 14, Color.WHITE)
