@icon("../../icons/step.svg")
class_name ThrongWalkStep
extends ThrongStep
## Walks to a cell, or beside it if that is solid.

## Where the worker goes.
@export var cell: Vector2i
## The level of [member cell].
@export var level: int = ThrongColony.AUTO_LEVEL


func _name() -> String:
	return "walk_to"
