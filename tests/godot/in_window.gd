extends "colony_checks.gd"
## The cases that need a real renderer, which run.gd runs only if it has one.

const SHADER: String = """
shader_type canvas_item;
#include "res://addons/throng/throng.gdshaderinc"
uniform bool shows_items;
varying flat int number;
void vertex() {
	number = shows_items ? throng_item_quantity(INSTANCE_CUSTOM) : throng_worker_id(INSTANCE_CUSTOM);
}
void fragment() {
	COLOR = vec4(vec3(ivec3(number, number >> 6, number >> 12) & ivec3(63)) / 63.0, 1.0);
}
"""


## Returns the number that a shader finds in the instance on each cell, which is one pixel.
func numbers_drawn(colony: ThrongColony, things: int) -> Dictionary[Vector2i, int]:
	var view := SubViewport.new()
	view.size = Vector2i(100, 100)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var drawing := MultiMeshInstance2D.new()
	drawing.position = Vector2(0.5, -49.5)
	drawing.multimesh = MultiMesh.new()
	drawing.multimesh.mesh = QuadMesh.new()
	drawing.multimesh.use_custom_data = true
	var shader := Shader.new()
	shader.code = SHADER
	drawing.material = ShaderMaterial.new()
	drawing.material.shader = shader
	drawing.material.set_shader_parameter("shows_items", things == ThrongColony.ITEMS)
	view.add_child(drawing)
	add_child(view)
	await RenderingServer.frame_post_draw  # Godot has then found that there is nothing to draw.
	colony.fill_multimesh(drawing.multimesh, things)
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	var picture: Image = view.get_texture().get_image()
	var numbers: Dictionary[Vector2i, int] = {}
	for point: Vector2 in colony.get_positions(things):
		var colour: Color = picture.get_pixelv(point - Vector2(0, 50)) * 63
		numbers[Vector2i(point)] = roundi(colour.r) | roundi(colour.g) << 6 | roundi(colour.b) << 12
	view.queue_free()
	return numbers


func test_a_shader_gets_whole_ids_and_quantities() -> void:
	var colony := ThrongColony.new()
	colony.start(make_grid(Rect2i(0, 0, 100, 100)))
	var cells: Array[Vector2i] = cells_of(Rect2i(0, 50, 100, 50))
	var ids: PackedInt64Array = colony.add_workers(PackedVector2Array(cells), worker_type())
	var quantities: Dictionary[Vector2i, int] = {}
	for quantity: int in [1, 2047, 2048, 2049, 65537, 262143]:
		quantities[colony.add_items(cells[quantities.size()], "log", quantity).cell] = quantity
	var drawn: Dictionary[Vector2i, int] = await numbers_drawn(colony, ThrongColony.WORKERS)
	expect(PackedInt64Array(cells.map(func(cell: Vector2i) -> int: return drawn[cell])) == ids)
	expect(await numbers_drawn(colony, ThrongColony.ITEMS), quantities)
	colony.free()


func test_the_overlay_draws_paths_claims_stuck_jobs_and_dangers() -> void:
	var view := SubViewport.new()
	view.size = Vector2i(640, 240)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(view)
	var colony: ThrongColony = make_colony([make_field(Rect2i(0, 0, 20, 15))])
	colony.add_worker(Vector2i(1, 1), worker_type())
	colony.add_items(Vector2i(12, 1), "log")
	colony.add_stockpile(Rect2i(12, 6, 1, 1))
	colony.post(job_type("dig"), Vector2i(3, 12))
	colony.add_danger(Vector2i(17, 12), 1)
	tick(colony, 3)
	var overlay := ThrongOverlay.new()
	overlay.colony = colony
	view.add_child(overlay)
	await RenderingServer.frame_post_draw
	var picture: Image = view.get_texture().get_image()
	var colour_at: Callable = func(cell: Vector2i, shift: Vector2) -> Color:
		return picture.get_pixelv(colony.cell_to_global(cell) + shift)
	expect(colour_at.call(Vector2i(12, 1), Vector2(0, 2)).b > 0.8)
	expect(colour_at.call(Vector2i(12, 6), Vector2(5, 0)).g > 0.7)
	expect(colour_at.call(Vector2i(3, 12), Vector2.ZERO).r > 0.9)
	expect(colour_at.call(Vector2i(17, 12), Vector2(-48, 0)).r > 0.8)
	expect(colour_at.call(Vector2i(8, 9), Vector2.ZERO).r < 0.5)
	view.queue_free()
