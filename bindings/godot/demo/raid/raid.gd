class_name Raid
extends Node
## Raiders and drafted colonists attack each other. An attack is a job that is done to a worker.

const RAIDERS: int = 4
const ATTACKERS_AT_ONCE: int = 2
const SIGHT: int = 7
const TICKS_BETWEEN_LOOKS: int = 30
const TICKS_DOWNED: int = 900

@export var colony: ThrongColony
@export var pawns: Pawns


func _ready() -> void:
	colony.ticked.connect(_on_ticked)
	colony.job_finished.connect(_on_job_finished)
	colony.order_ended.connect(_on_order_ended)


func begin() -> void:
	pawns.scatter(RAIDERS, Rules.RAIDER, Map.RAIDERS_ROAD)


func _on_ticked(tick: int) -> void:
	if tick % TICKS_BETWEEN_LOOKS != 0:
		return
	for worker: ThrongWorker in pawns.get_workers():
		if worker.downed:
			if tick >= worker.recall("downed_until"):
				_come_round(worker)
		elif worker.type == Rules.RAIDER:
			# Colonists who are not drafted flee from this.
			colony.add_danger(worker.cell, 3, 2 * TICKS_BETWEEN_LOOKS)
			if not worker.recall("has_won"):
				_attack(worker, Rules.STRIKE, &"colony")
		elif worker.drafted and worker.activity == &"idle":
			_attack(worker, Rules.SHOOT, &"raiders")


func _attack(fighter: ThrongWorker, attack: ThrongJobType, side: StringName) -> void:
	if fighter.orders.any(func(order: Dictionary) -> bool: return order.kind == &"job"):
		return
	var is_enemy := func(other: ThrongWorker) -> bool:
		var is_seen: bool = colony.has_line_of_sight(fighter.cell, other.cell)
		var is_free: bool = not other.downed and other.targeted_by.size() < ATTACKERS_AT_ONCE
		return other.owner == side and is_seen and is_free
	var enemy: ThrongWorker = colony.get_nearest_worker(fighter.cell, &"", SIGHT, is_enemy)
	if enemy:
		fighter.do_job(colony.post(attack, enemy))


## A beaten colonist gets up again, and a beaten raider is gone.
func _come_round(beaten: ThrongWorker) -> void:
	if beaten.type == Rules.RAIDER:
		beaten.remove()
	else:
		beaten.downed = false


func _on_job_finished(event: ThrongEvent) -> void:
	if event.job_type not in [&"shoot", &"strike"]:
		return
	for attack: ThrongJob in event.target.targeted_by:
		attack.cancel()
	# Memories are saved with the colony, which a timer would not be.
	event.target.remember("downed_until", event.tick + TICKS_DOWNED)
	event.worker.remember("has_won", true)
	pawns.attach(event.target)


## An attack is for one fighter alone, so it ends when that one is called away or beaten.
func _on_order_ended(event: ThrongEvent) -> void:
	if event.job and event.job.exists():
		event.job.cancel()
