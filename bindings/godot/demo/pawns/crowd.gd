class_name Crowd
extends MultiMeshInstance2D
## Grows the colony to 10,000, and draws all who have no node of their own in one call.

const SIZE: int = 10_000
const OPEN_JOBS: int = 11_000
const TICKS_BETWEEN_POSTS: int = 10
const COLUMNS: PackedInt32Array = [
	ThrongColony.COLUMN_ID,
	ThrongColony.COLUMN_ACTIVITY,
	ThrongColony.COLUMN_FACING_X,
	ThrongColony.COLUMN_QUANTITY,
]

@export var colony: ThrongColony


func _ready() -> void:
	colony.ticked.connect(_on_ticked)


func _process(_delta: float) -> void:
	colony.fill_multimesh(multimesh, ThrongColony.WORKERS, COLUMNS)
	var steps: float = colony.get_tick() / float(Pawn.TICKS_A_FRAME)
	(material as ShaderMaterial).set_shader_parameter("step_count", steps)


func has_come() -> bool:
	return colony.get_totals().workers >= SIZE


## The settlers forage all over the valley, haul, eat, and help with what the player plans.
func invite() -> void:
	colony.scatter_workers(SIZE - Camp.NAMES.size(), Rules.SETTLER)
	colony.submit("stockpiles", {count = 250, accepts = ["berries"], capacity = 2000})
	colony.submit("items", {count = 1000, kind = "berries", quantity = 5})
	_post_foraging()


func _on_ticked(tick: int) -> void:
	if tick % TICKS_BETWEEN_POSTS == 0 and has_come():
		_post_foraging()


## Keeps more jobs open than there are settlers, so that none is idle.
func _post_foraging() -> void:
	var count: int = OPEN_JOBS - colony.get_totals().jobs_open
	if count > 0:
		colony.submit("jobs", {type = "forage", work = 300, makes = {berries = 1}, count = count})
