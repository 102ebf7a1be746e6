@tool
@icon("../icons/grid_settings.svg")
class_name ThrongGridSettings
extends Resource
## Says how layers become a grid, and who moves on it.
##
## Give it to a [ThrongGrid] or a [ThrongColony]. It is read when it is assigned, and again whenever
## the layers are read.

## Whether units step diagonally. They never cut the corner of a solid cell.
@export var diagonals: bool = true

@export_group("Movers")
## The kinds of ground that not everyone may enter, such as [code]"water"[/code]. A tile names its
## own in [member surface_data], and is otherwise [code]"ground"[/code].
@export var surfaces: PackedStringArray = []
## Surfaces that are doors, each with the owner whose workers pass it, as in
## [code]{"red_door": "red"}[/code]. They need not be in [member surfaces].
@export var doors: Dictionary[String, String] = {}
## The kinds of mover besides the [code]"walker"[/code], which enters only ground. One of that name
## replaces it.
@export var movers: Array[ThrongMover] = []

@export_group("Levels")
## The level of each [TileMapLayer], by its node's name. It overrides the layer's metadata.
@export var layer_levels: Dictionary[String, int] = {}
## Stairs, lifts and teleporters.
@export var links: Array[ThrongLink] = []

@export_group("Names of data")
## The custom data, or a scene tile's metadata or property, that makes a tile solid. Where there is
## none, collision polygons or a [StaticBody2D] do.
@export var solid_data: String = "solid"
## The data that says how slow a tile is, from 0.01 to 255. A tile with a weight covers the layers
## before it, as a bridge does. With 0 it leaves them to decide.
@export var weight_data: String = "weight"
## The data that makes a tile a ladder, which leads to a ladder on the level above or below.
@export var ladder_data: String = "ladder"
## The data that names a tile's surface. It is read only if there are [member surfaces] or
## [member doors].
@export var surface_data: String = "surface"
## The metadata that gives a [TileMapLayer]'s level. A layer without it is on level 0.
@export var level_data: String = "level"

@export_group("GridMap")
## Items that are blocks although they have no collision shape. If no item has a shape and none is
## named here, all are blocks.
@export var solid_items: PackedStringArray = []
## Items that units walk through although they have a collision shape.
@export var open_items: PackedStringArray = []
## Items that units climb.
@export var ladder_items: PackedStringArray = []
## How slow it is to walk in an item, or on top of it if it is a block.
@export var item_weights: Dictionary[String, float] = {}
## The surface in an item, or on top of it if it is a block. An item that is a door is no block.
@export var item_surfaces: Dictionary[String, String] = {}
## How many levels the grid has over the highest item, to stand, build and fly in.
@export_range(1, 254) var headroom: int = 4
