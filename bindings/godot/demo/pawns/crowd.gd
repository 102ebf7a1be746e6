class_name Crowd
extends MultiMeshInstance2D
## Grows the colony to 10,000, and draws all who have no node of their own in one call.

const SIZE: int = 10_000
const COLUMNS: PackedInt32Array = [
	ThrongColony.COLUMN_ID,
	ThrongColony.COLUMN_ACTIVITY,
	ThrongColony.COLUMN_FACING_X,
	ThrongColony.COLUMN_QUANTITY,
]

@export var colony: ThrongColony


func _process(_delta: float) -> void:
	colony.fill_multimesh(multimesh, ThrongColony.WORKERS, COLUMNS)
	queue_redraw()
	var steps: float = colony.get_tick() / float(Pawn.TICKS_A_FRAME)
	(material as ShaderMaterial).set_shader_parameter("step_count", steps)


func has_come() -> bool:
	return colony.get_totals().workers >= SIZE


## The settlers forage all over the valley, haul, eat, and help with what the player plans.
func invite() -> void:
	colony.scatter_workers(SIZE - Camp.NAMES.size(), Rules.SETTLER)
	colony.submit("stockpiles", {count = 150, accepts = ["berries"], capacity = 500})
	colony.submit("jobs", {type = "forage", work = 300, makes = {berries = 1}, count = 60, every = 20})
