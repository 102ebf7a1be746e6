@icon("../../icons/step.svg")
@abstract class_name ThrongStep
extends Resource
## One of the [member ThrongBehavior.steps] of an action.
##
## For a step of your own, extend [ThrongAction].

## The action is ready only while these items are unclaimed and in the worker's reach.
@export var only_if: Dictionary[StringName, int]
## The need that falls to 0 when the step succeeds.
@export var satisfies: ThrongNeed


## Returns what a scenario file calls the step.
@abstract func _name() -> String
