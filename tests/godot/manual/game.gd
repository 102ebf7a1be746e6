extends Node2D
## The code of docs/godot.md and docs/godot-colony.md.

var colony := ThrongColony.new()
var colonist: ThrongWorkerType


class Stalk:
	extends ThrongAction

	func _run(mind: ThrongMind) -> bool:
		var prey := mind.colony.get_nearest_worker(mind.worker.cell, "graze", 20)
		if prey == null or not await mind.walk_to(prey.cell):
			return false
		await mind.wait(30)
		return prey.exists() and prey.remove()


func _ready() -> void:
	colony.speed = 10
	colony.stack_added.connect(_on_stack_added)
	add_child(colony)


func hunt_and_return(cell: Vector2i, deer: ThrongWorker) -> ThrongWorker:
	colony.layers = [$Ground, $Walls]
	var ada := colony.add_worker(cell, preload("colonist.tres"))
	ada.node = $Ada  # It follows the simulation.
	ada.activity_changed.connect($Ada.play)
	var hunt := colony.post(preload("hunt.tres"), deer)
	hunt.finishing.connect(roll_the_meat)
	await ada.move_to(cell).arrived
	await hunt.done
	ada.drafted = true
	if await ada.move_to(Vector2i(5, 5)).ended:
		ada.drafted = false
	return ada


func roll_the_meat(event: ThrongEvent) -> void:
	event.job.finish({meat = randi_range(5, 9)})


func build_a_wall(build: ThrongJobType) -> ThrongStack:
	var ada := colony.add_worker(Vector2i(0, 0), colonist, 0, {name = "Ada"})
	var logs := colony.add_items(Vector2i(4, 0), "log", 10)
	var store := colony.add_stockpile(Rect2i(8, 0, 2, 2))
	var wall := colony.post(build, Vector2i(6, 3))
	wall.priority = 2
	await wall.done
	print(ada.name, " is ", ada.activity, "; in store: ", store.contents)
	return logs


func forge_swords(cell: Vector2i) -> ThrongJob:
	colony.add_items(cell, "anvil")  # A ThrongKind with `fixed`, in settings.kinds.
	var swords := ThrongJobType.new()
	swords.type = "smith"
	swords.station = "anvil"
	swords.needs = {bar = 2}
	swords.makes = {sword = 1}
	swords.keep = 3
	return colony.post(swords, cell)


func draw_a_crowd(multimesh: MultiMesh) -> void:
	colony.scatter_workers(10_000, colonist)
	var columns := [ThrongColony.COLUMN_ID, ThrongColony.COLUMN_ACTIVITY, ThrongColony.COLUMN_FACING_X]
	colony.fill_multimesh(multimesh, ThrongColony.WORKERS, columns)


func grow_berries() -> void:
	var berries := ThrongItemsCommand.new()
	berries.kind = "berry"
	berries.count = 5
	colony.queue(berries, 0, 600)


func save_game() -> void:
	FileAccess.open("user://colony.save", FileAccess.WRITE).store_var(colony.save_state())


func load_game() -> void:
	if colony.load_state(FileAccess.open("user://colony.save", FileAccess.READ).get_var()):
		colony.announce_state()


func _on_stack_added(event: ThrongEvent) -> void:
	var sprite := Sprite2D.new()
	sprite.position = colony.cell_to_global(event.cell)
	event.stack.removed.connect(sprite.queue_free.unbind(1))
	add_child(sprite)
