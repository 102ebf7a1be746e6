@icon("../../icons/kind.svg")
class_name ThrongKind
extends Resource
## A kind of item, such as a log, a meal or a bed.
##
## List it in [member ThrongColonySettings.kinds], or pass it to [method ThrongColony.define].
## Plain items need no resource, unless a job asks for them before anything has made them.

## What jobs, needs and stockpiles call it. If empty, the name of its file.
@export var name: StringName
## Further names that it goes by, such as [code]food[/code].
@export var tags: PackedStringArray
## The weight of one unit, against [member ThrongWorkerType.carry].
@export_range(1, 100, 1, "or_greater") var weight: int = 1
## A bed or a workbench: it is never carried, and each unit is a place for one worker.
@export var fixed: bool = false
## If it is fixed, its cell is a stockpile for so many units, as a shelf is.
@export_range(0, 1000, 1, "or_greater") var holds: int = 0
## Makes it furniture: the fixed kind that a job with [member ThrongJobType.install] turns it into.
@export var installs: StringName

@export_group("Spoiling")
## The age at which units spoil, or 0 for never.
@export_range(0, 36000, 1, "or_greater", "suffix:ticks") var spoils: int = 0
## The kind that they turn into, or empty for nothing.
@export var spoils_into: StringName
## Units that are made within so many ticks stack together. 0 for a sixteenth of [member spoils].
@export_range(0, 3600, 1, "or_greater", "suffix:ticks") var batch: int = 0

@export_group("Equipment")
## A worker that has fetched one as a tool keeps it.
@export var equipment: bool = false
## By how many percent it speeds up each job type, as a tool or in a worker's kit.
@export var bonuses: Dictionary[StringName, int]
