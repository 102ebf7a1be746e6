@icon("../../icons/step.svg")
class_name ThrongUseStep
extends ThrongStep
## Fetches items and uses them. The action is ready only while they are there to be claimed.

## The units, by kind or tag. They are taken to the first that is fixed, which is not used up.
@export var items: Dictionary[StringName, int]
## How long using them takes.
@export_range(0, 3600, 1, "or_greater", "suffix:ticks") var ticks: int = 60


func _name() -> String:
	return "use"
