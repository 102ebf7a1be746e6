@tool
@icon("../icons/link.svg")
class_name ThrongLink
extends Resource
## One step between any two cells: stairs, a lift, a chute or a teleporter.
##
## List it in [member ThrongGridSettings.links]. It can be taken while both its ends are open.

## The cell at which it starts.
@export var from: Vector2i = Vector2i.ZERO
## The level on which it starts.
@export var from_level: int = 0
## The cell at which it ends.
@export var to: Vector2i = Vector2i.ZERO
## The level on which it ends.
@export var to_level: int = 0
## How many steps on even ground it counts as.
@export_range(1, 255) var cost: int = 1
## Whether there is no way back.
@export var one_way: bool = false
## The names of the movers that may take it. All may if it is empty.
@export var movers: PackedStringArray = []
