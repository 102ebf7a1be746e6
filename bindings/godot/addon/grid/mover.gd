@tool
@icon("../icons/mover.svg")
class_name ThrongMover
extends Resource
## A way of moving, such as that of a boat, a cart or a bird.
##
## List it in [member ThrongGridSettings.movers], and then refer to it by its [member name].

## What paths and workers call it.
@export var name: String = ""
## The surfaces that it enters, each with a factor for the tile's weight, from 1 to 255. It enters
## [code]"ground"[/code] at 1 unless that is given here. 0 keeps it out.
@export var enters: Dictionary[String, int] = {}
## The side of the square of cells that it covers. Its cell is the top left one. On isometric tiles
## that is the top one, or the left one in the diamond right layout. On hexagons it must be 1.
@export_range(1, 8) var size: int = 1
## Whether it ignores weights. In a [GridMap] it then needs no floor.
@export var flies: bool = false
## The owner whose [member ThrongGridSettings.doors] it passes on a [ThrongGrid]. In a colony, each
## worker's own owner decides instead.
@export var door_owner: String = ""
