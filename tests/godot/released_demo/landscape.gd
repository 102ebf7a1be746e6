## Paints a TileMapLayer with grass, marsh and rock. A game would do this in the editor.
extends RefCounted

const SIDE: int = 8
const GRASS := Vector2i(0, 0)
const MARSH := Vector2i(1, 0)
const ROCK := Vector2i(2, 0)


static func make_tile_set() -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(SIDE, SIDE)
	for data: Array in [["solid", TYPE_BOOL], ["weight", TYPE_INT]]:
		var layer: int = tile_set.get_custom_data_layers_count()
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(layer, data[0])
		tile_set.set_custom_data_layer_type(layer, data[1])
	var image := Image.create(3 * SIDE, SIDE, false, Image.FORMAT_RGB8)
	var colours: Array[Color] = [Color("27332c"), Color("1f4560"), Color("6c7480")]
	for i: int in colours.size():
		image.fill_rect(Rect2i(i * SIDE, 0, SIDE, SIDE), colours[i])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = tile_set.tile_size
	tile_set.add_source(atlas, 0)
	for tile: Vector2i in [GRASS, MARSH, ROCK]:
		atlas.create_tile(tile)
	atlas.get_tile_data(MARSH, 0).set_custom_data("weight", 3)
	atlas.get_tile_data(ROCK, 0).set_custom_data("solid", true)
	return tile_set


static func paint(layer: TileMapLayer, size: Vector2i) -> void:
	layer.tile_set = make_tile_set()
	var noise := FastNoiseLite.new()
	noise.frequency = 0.035
	for y: int in size.y:
		for x: int in size.x:
			var inland: float = minf(Vector2(x, y).distance_to(size / 2.0) / 25.0, 1.0)
			var height: float = noise.get_noise_2d(x, y) * inland
			var tile: Vector2i = ROCK if height > 0.25 else MARSH if height < -0.35 else GRASS
			layer.set_cell(Vector2i(x, y), 0, tile)
