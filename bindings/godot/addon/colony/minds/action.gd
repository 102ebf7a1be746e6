@icon("../../icons/action.svg")
@abstract class_name ThrongAction
extends ThrongStep
## A step of a [ThrongBehavior] that you write in GDScript.
##
## [codeblock]
## extends ThrongAction
##
## func _run(mind: ThrongMind) -> bool:
##     if not await mind.walk_to(Vector2i(12, 3)):
##         return false
##     await mind.wait(60)
##     return true
## [/codeblock]
## Each run is on a shallow copy of the resource, so what it assigns to the script's variables is
## its own. Keep what must last in the worker's memory. A save keeps that too, and after a load
## [method _run] starts again from its top. The call that it was on is neither lost nor made twice.


## Runs the step for one worker, and returns whether it succeeded. If something more urgent takes
## the worker away, the function ends where it awaits [param mind].
@abstract func _run(mind: ThrongMind) -> bool


## Called when [method _run] was cut short, so that you can tidy up.
func _stopped(_mind: ThrongMind) -> void:
	pass


func _name() -> String:
	return "action"
