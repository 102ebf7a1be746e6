@icon("../../icons/need.svg")
class_name ThrongNeed
extends Resource
## A level in each worker that rises from 0 to 100, such as hunger.
##
## List it in [member ThrongWorkerType.needs]. The workers then leave their work in time, fetch
## what it takes, and use that.

## What [member ThrongWorker.needs] calls it. If empty, the name of its file.
@export var name: StringName
## How long it takes to rise from 0 to 100. 60 ticks are a second.
@export_range(1, 36000, 1, "or_greater", "suffix:ticks") var ticks: int = 18000
## The items that satisfy it, by kind or tag. Fixed ones, such as a bed, are not used up. Leave it
## empty if it takes only time.
@export var use: Dictionary[StringName, int]
## How long satisfying it takes.
@export_range(0, 3600, 1, "or_greater", "suffix:ticks") var takes: int = 60
## Each worker joins at a random level up to this.
@export_range(0, 100) var start: int = 0
## From this level a worker wants to satisfy it.
@export_range(0, 100) var above: int = 60
## Its priority at the level [member above]. Work has 20.
@export_range(0, 100, 1, "or_greater") var least: int = 40
## Its priority at 100. Fleeing has 100.
@export_range(1, 100, 1, "or_greater") var priority: int = 80
