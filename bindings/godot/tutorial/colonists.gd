extends Node

const FRAMES: SpriteFrames = preload("res://addons/throng/art/colonist.tres")

@onready var colony: ThrongColony = $"../Colony"


func _ready() -> void:
	var colonist := ThrongWorkerType.new()
	colonist.does = ["build", "chop", "haul"]
	for i: int in 4:
		add_sprite(colony.add_worker(Vector2i(12 + 2 * i, 10), colonist))


func add_sprite(worker: ThrongWorker) -> void:
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = FRAMES
	sprite.offset.y = -5
	sprite.play(worker.activity)
	$"../Things".add_child(sprite)
	worker.node = sprite
	worker.activity_changed.connect(sprite.play)
	worker.turned.connect(func(facing: Vector2) -> void: sprite.flip_h = facing.x < 0)
