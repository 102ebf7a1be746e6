class_name Pawns
extends Node2D
## Gives workers nodes of their own, which the colony then moves.

const PAWN: PackedScene = preload("pawn.tscn")

@export var colony: ThrongColony


func attach(worker: ThrongWorker) -> void:
	if worker.node == null:
		var pawn: Pawn = PAWN.instantiate()
		pawn.worker = worker
		add_child(pawn)


func scatter(count: int, type: ThrongWorkerType, area: Rect2i) -> void:
	for id: int in colony.scatter_workers(count, type, area):
		attach(colony.get_worker(id))


func get_workers() -> Array[ThrongWorker]:
	var workers: Array[ThrongWorker] = []
	for pawn: Pawn in get_children():
		if pawn.worker.exists():
			workers.append(pawn.worker)
	return workers


## A load ends all handles, so the nodes are made anew from the workers' ids.
func restore(ids: Array) -> void:
	for pawn: Pawn in get_children():
		pawn.free()
	for id: int in ids:
		attach(colony.get_worker(id))
