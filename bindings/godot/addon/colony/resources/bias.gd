@icon("../../icons/bias.svg")
class_name ThrongBias
extends Resource
## Keeps workers from some work, items or stockpiles, or makes work seem further away.
##
## It applies where all that is given matches. List it in [member ThrongColonySettings.biases].

## What a bias applies to.
enum About {
	WORK,  ## Jobs and hauls.
	ITEMS,  ## The inputs, tools and meals that the worker takes. It must be a veto.
	STOCKPILES,  ## The stockpiles that the worker hauls to. It must be a veto.
}

## What it applies to.
@export var about: About = About.WORK
## The name of a worker, or empty for all.
@export var worker: String
## A job type, or empty for all.
@export var type: StringName
## For items and stockpiles: a kind or a tag, or empty for all.
@export var kind: StringName
## The cells that it applies to. With no size, all.
@export var area: Rect2i
## The level that it applies to, or [constant ThrongColony.AUTO_LEVEL] for all.
@export var level: int = ThrongColony.AUTO_LEVEL
## The worker never does it.
@export var veto: bool = false
## The work seems this many cells further away.
@export_range(0, 1000, 1, "or_greater") var penalty: int = 0
