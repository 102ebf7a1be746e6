class_name Selection
extends Node
## What the player has selected, and the orders for the colonists among it.

const MOST: int = 40

@export var colony: ThrongColony
@export var pawns: Pawns

## Workers, or else one job or one stack.
var handles: Array[ThrongHandle] = []


func select(area: Rect2i) -> void:
	_mark(false)
	handles.assign(_find(area).slice(0, MOST))
	_mark(true)


func get_colonists() -> Array[ThrongWorker]:
	var colonists: Array[ThrongWorker] = []
	for handle: ThrongHandle in handles:
		var worker := handle as ThrongWorker
		if worker and worker.owner == &"colony" and not worker.downed:
			colonists.append(worker)
	return colonists


func has_drafted() -> bool:
	return get_colonists().any(func(colonist: ThrongWorker) -> bool: return colonist.drafted)


func draft(is_drafted: bool) -> void:
	for colonist: ThrongWorker in get_colonists():
		colonist.drafted = is_drafted


## Drafts the colonists too, or they would go straight back to work.
func send_to(cell: Vector2i) -> void:
	var ids: Array = get_colonists().map(func(colonist: ThrongWorker) -> int: return colonist.id)
	if ids:
		colony.move_workers(ids, cell, true)


func _find(area: Rect2i) -> Array:
	# Colonists, who all haul, go before deer and raiders.
	var workers: Array[ThrongWorker] = colony.get_workers_in(area, &"haul")
	if workers.is_empty():
		workers = colony.get_workers_in(area)
	if workers or area.get_area() > 1:
		return workers
	var things: Array = Array(colony.get_jobs_in(area)) + Array(colony.get_stacks_in(area))
	# A walker is drawn behind the cell that it counts as on, so a near miss picks it too.
	var near: ThrongWorker = colony.get_nearest_worker(area.position, &"", 2)
	return things.slice(0, 1) if things or not near else [near]


func _mark(is_selected: bool) -> void:
	for handle: ThrongHandle in handles:
		var worker := handle as ThrongWorker
		if worker and worker.exists():
			pawns.attach(worker)
			(worker.node as Pawn).is_selected = is_selected
