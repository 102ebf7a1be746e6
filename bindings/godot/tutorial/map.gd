extends Node

const TILES: TileSet = preload("res://addons/throng/art/tiles.tres")

@onready var colony: ThrongColony = $"../Colony"
@onready var ground: TileMapLayer = $"../Ground"
@onready var things: TileMapLayer = $"../Things"


func _ready() -> void:
	get_window().content_scale_factor = 2
	get_window().canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	ground.tile_set = TILES
	things.tile_set = TILES
	things.y_sort_enabled = true
	for y: int in 21:
		for x: int in 36:
			ground.set_cell(Vector2i(x, y), 0, Vector2i(randi() % 24, 0))
			var is_tree: bool = x > 21 and (x + 2 * y) % 5 == 0
			if is_tree:
				things.set_cell(Vector2i(x, y), 1, Vector2i(randi() % 5, 0))
	colony.layers = [ground, things]
