class_name Pawn
extends Node2D
## Shows one colonist, deer or raider. The colony sets its position.

## The rows of pawns.png. Each look has four columns.
const ROWS: Array[StringName] = [
	&"idle",
	&"walk",
	&"work",
	&"carry",
	&"haul",
	&"gather",
	&"eat",
	&"fight",
	&"shoot",
	&"sleep",
	&"downed",
]
const FRAMES: int = 4
const TICKS_A_FRAME: int = 8
const COLONIST_LOOKS: int = 8

var worker: ThrongWorker
var look: int
var animation: StringName = &"idle"
var is_selected: bool = false

@onready var _body: Sprite2D = $Body
@onready var _cargo: Sprite2D = $Cargo
@onready var _badge: Sprite2D = $Badge


func _ready() -> void:
	look = worker.type.get_meta("look", (worker.id - 1) % COLONIST_LOOKS)
	worker.node = self
	worker.turned.connect(_face)
	worker.removed.connect(queue_free.unbind(1))


func _process(_delta: float) -> void:
	animation = _choose_animation()
	var step: int = floori(worker.colony.get_tick() / float(TICKS_A_FRAME)) + worker.id
	_body.frame_coords = Vector2i(look * FRAMES + step % FRAMES, ROWS.find(animation))
	_cargo.visible = animation == &"carry"
	if _cargo.visible:
		_cargo.frame = Rules.icon_of(worker.cargo.keys()[0])
	_badge.visible = worker.drafted
	queue_redraw()
	# A settler has a node only while it stands out. Then the crowd draws it again.
	if worker.type == Rules.SETTLER and not (is_selected or worker.drafted or worker.downed):
		worker.node = null
		queue_free()


func _draw() -> void:
	var job: ThrongJob = worker.job
	if animation == &"shoot" and job and job.target and job.target.node:
		var aim: Vector2 = to_local(job.target.node.position)
		var flight: float = fmod(worker.colony.get_tick() / float(FRAMES * TICKS_A_FRAME), 1.0)
		var tip: Vector2 = aim * flight + Vector2(0, -3)
		draw_line(tip, tip - aim.limit_length(6), Color("fff6e0"), 1.0)
	if is_selected or not worker.targeted_by.is_empty():
		draw_set_transform(Vector2(0, 4), 0, Vector2(1, 0.5))
		draw_circle(Vector2.ZERO, 8, Color("fff6e0" if is_selected else "cf4a3f"), false, 1.5)


func _choose_animation() -> StringName:
	match worker.activity:
		&"walking":
			return &"walk" if worker.cargo.is_empty() else &"carry"
		&"working":
			var job: ThrongJob = worker.job
			return job.type.get_meta("animation", &"work") if job and job.type else &"work"
		&"using_items":
			return &"sleep" if worker.action == &"sleep" else &"eat"
		&"downed":
			return &"downed"
	return &"eat" if worker.action == &"graze" else &"idle"


func _face(facing: Vector2) -> void:
	if not is_zero_approx(facing.x):
		_body.flip_h = facing.x < 0
