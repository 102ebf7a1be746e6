@icon("../../icons/behavior.svg")
class_name ThrongBehavior
extends Resource
## A node of the priority tree from which a worker chooses what to do.
##
## A node with [member steps] is an action, and one with [member children] is a branch. The worker
## does the action of highest priority that is ready. Give the root to
## [member ThrongWorkerType.tree].

## When a node applies.
enum When {
	ALWAYS,  ## At any time.
	IN_DANGER,  ## When the worker is in a danger, and then until its action is over.
	HAS_MAIL,  ## When the worker has a letter, and then until its action is over.
}

## What [member ThrongWorker.action] calls it. If empty, the name of its file or of its need.
@export var name: StringName
## Its priority, or the most that a computed one can be. A branch with 0 limits nothing. Workers
## with needs flee at 100, and satisfy a need at 40 to 80.
@export_range(0, 100, 1, "or_greater") var priority: int = 0
## What the action does, in order. It ends at the first step that fails.
@export var steps: Array[ThrongStep]
## The [ThrongBehavior]s under a branch. The array is untyped, since Godot never frees a script
## that types an array with itself.
@export_custom(PROPERTY_HINT_TYPE_STRING, "24/17:ThrongBehavior") var children: Array

@export_group("Computed priority")
## The node applies while this need is felt, with a priority that rises with it.
@export var need: ThrongNeed
## The priority is the number under this key of the worker's memory, and [code]true[/code] is the
## most. See [method ThrongWorker.remember].
@export var memory: StringName
## The node applies only then.
@export var when: When = When.ALWAYS
## The least that [member need] or [member memory] gives, when the node applies.
@export_range(0, 100, 1, "or_greater") var least: int = 0

@export_group("Timing")
## Added to the action's priority while it runs. -1 for 10 with a need, and otherwise 0.
@export_range(-1, 100, 1, "or_greater") var hysteresis: int = -1
## How long the action is left alone after it has failed.
@export_range(0, 3600, 1, "or_greater", "suffix:ticks") var retry: int = 60
## How long the action is left alone after it has succeeded.
@export_range(0, 3600, 1, "or_greater", "suffix:ticks") var cooldown: int = 0
