@icon("../../icons/step.svg")
class_name ThrongWanderStep
extends ThrongStep
## Walks to a random cell nearby.

## How far the cell is at most, along each axis.
@export_range(1, 64, 1, "or_greater") var radius: int = 5


func _name() -> String:
	return "wander"
