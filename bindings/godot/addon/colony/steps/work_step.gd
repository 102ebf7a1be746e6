@icon("../../icons/step.svg")
class_name ThrongWorkStep
extends ThrongStep
## Does one job or haul. With none to be had, the action gives way until there is one.


func _name() -> String:
	return "work"
