@icon("../../icons/step.svg")
class_name ThrongIdleStep
extends ThrongStep
## Stands until another action applies.


func _name() -> String:
	return "idle"
