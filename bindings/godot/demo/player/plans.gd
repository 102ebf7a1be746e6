class_name Plans
extends Node
## Turns the player's drags into jobs and stockpiles, and finished jobs into tiles.

@export var colony: ThrongColony
@export var map: Map


func _ready() -> void:
	colony.job_finishing.connect(_on_job_finishing)
	colony.job_finished.connect(_on_job_finished)


func chop(area: Rect2i) -> void:
	for cell: Vector2i in Map.cells_in(area):
		if map.thing_at(cell) in Map.TREES:
			_post(Rules.CHOP, cell)
		elif map.thing_at(cell) == Map.BERRY_BUSH:
			_post(Rules.PICK, cell)


## Builds along the edge of the area, so that one drag makes a room.
func build(area: Rect2i, type: ThrongJobType) -> void:
	for cell: Vector2i in Map.cells_in(area):
		var is_edge: bool = area.size.x < 3 or area.size.y < 3 or not area.grow(-1).has_point(cell)
		var is_clear: bool = map.thing_at(cell) in [Map.NOTHING, Map.STUMP]
		if is_edge and is_clear and not colony.is_point_solid(cell):
			_post(type, cell)


## A door takes the place of a wall, whether that is planned or stands already.
func build_door(area: Rect2i) -> void:
	var place := Rect2i(area.position, Vector2i.ONE)
	for job: ThrongJob in colony.get_jobs_in(place, &"build"):
		job.cancel()
	if map.thing_at(place.position).y == Map.WALL.y:
		_post(Rules.DOOR, place.position)
	else:
		build(place, Rules.DOOR)


func store(area: Rect2i) -> void:
	if not Map.cells_in(area).all(colony.is_point_solid):
		colony.add_stockpile(area)


func hunt(area: Rect2i) -> void:
	for worker: ThrongWorker in colony.get_workers_in(area.grow(1)):
		if worker.type == Rules.DEER and worker.targeted_by.is_empty():
			colony.post(Rules.HUNT, worker)


func cancel(area: Rect2i) -> void:
	for job: ThrongJob in colony.get_jobs_in(area):
		if job.type != Rules.COOK:
			job.cancel()
	colony.remove_stockpiles(area)


func _post(type: ThrongJobType, cell: Vector2i) -> void:
	var jobs: Array[ThrongJob] = colony.get_jobs_in(Rect2i(cell, Vector2i.ONE))
	if not jobs.any(func(job: ThrongJob) -> bool: return job.type and job.type.has_meta("icon")):
		colony.post(type, cell)


func _on_job_finishing(event: ThrongEvent) -> void:
	if event.job_type == &"hunt":
		event.job.finish({meat = randi_range(5, 9)})


func _on_job_finished(event: ThrongEvent) -> void:
	if event.job_type in [&"chop", &"build"]:
		map.put(event.cell, event.job.type.get_meta("leaves"))
