@icon("../../icons/step.svg")
class_name ThrongFleeStep
extends ThrongStep
## Runs out of every danger, and stays there until that is over.

## The longest that the worker stays away.
@export_range(1, 3600, 1, "or_greater", "suffix:ticks") var ticks: int = 300


func _name() -> String:
	return "flee"
