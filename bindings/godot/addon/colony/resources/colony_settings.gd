@icon("../../icons/colony_settings.svg")
class_name ThrongColonySettings
extends Resource
## The rules of a [ThrongColony], which it reads when it starts.

## How idle workers are given jobs.
enum Matching {
	NEAREST_FIRST,  ## Each takes its nearest.
	LEAST_WALKING,  ## Those who find work in one tick exchange it, to walk less in all.
}

## The kinds of item that are more than a name.
@export var kinds: Array[ThrongKind]
## The seed for all that the colony does at random.
@export var random_seed: int = 0
## Workers take up room: no two are on one cell, and none passes through another.
@export var collisions: bool = false
## With collisions, the percent of a step's time in which friends change places. 0 for never.
@export_range(0, 1000) var squeeze: int = 0
## By how many percent each level of skill speeds up work.
@export_range(0, 100, 1, "or_greater") var skill_bonus: int = 0

@export_group("Choosing work")
## How idle workers are given jobs.
@export var matching: Matching = Matching.NEAREST_FIRST
## Work that some workers may not do, or like less.
@export var biases: Array[ThrongBias]
## A job that has waited this long outranks all that have not. 0 for never.
@export_range(0, 36000, 1, "or_greater", "suffix:ticks") var ageing: int = 0
## A worker that is this many cells nearer takes a job over. 0 for never.
@export_range(0, 100, 1, "or_greater") var takeover: int = 16
## How many cells a hauler goes for one more stack. 0 for one stack a trip.
@export_range(0, 64) var gather: int = 8
## How long inputs are kept for a job of higher priority.
@export_range(0, 3600, 1, "or_greater", "suffix:ticks") var keep_for: int = 1200
## A worker declines a walk of this many times the straight distance. 0 for never.
@export_range(0, 100) var detour: int = 0
## How long a job that was declined is left alone.
@export_range(0, 3600, 1, "or_greater", "suffix:ticks") var back_off: int = 30
## Over how long a large colony spreads a burst of searches. 0 for all at once.
@export_range(0, 3600, 1, "suffix:ticks") var spread: int = 240
## The names of the rules for sensible workers that are turned off.
@export var rules_off: PackedStringArray

@export_group("Building on a GridMap")
## A job waits while its block would hang in the air.
@export var support: bool = true
## Builders put up scaffolds to the jobs that are too high for them.
@export var scaffolds: bool = true
## How long it takes to put up one cell of a scaffold, or to take it down.
@export_range(0, 600, 1, "or_greater", "suffix:ticks") var scaffold_work: int = 20
