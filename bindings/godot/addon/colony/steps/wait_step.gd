@icon("../../icons/step.svg")
class_name ThrongWaitStep
extends ThrongStep
## Stands for a while.

## How long the worker stands.
@export_range(0, 3600, 1, "or_greater", "suffix:ticks") var ticks: int = 60


func _name() -> String:
	return "wait"
