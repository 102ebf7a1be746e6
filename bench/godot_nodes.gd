extends SceneTree
## `./dev bench godot`: 5,000 walking colonists, each with a Sprite2D, and the ways of moving those.
## It needs a window, since a headless Godot cannot read a MultiMesh's instances.

const COLONISTS: int = 5000
const SIDE: int = 256
const FRAMES: int = 61

var _colony := ThrongColony.new()
var _mesh := MultiMesh.new()
var _sprites: Array[Sprite2D] = [null]  # By id.


func _initialize() -> void:
	await process_frame
	var times: Dictionary[String, float] = await _measure()
	var rows: Array[Dictionary] = []
	for way: String in times.keys().slice(1):
		var row: Dictionary = {"case": "nodes", "ours": times.native, "peer": times[way]}
		rows.append(row.merged({"peer_name": way, "unit": "us", "ratio": row.peer / row.ours}))
		var figures: Array = [row.case, row.ours, row.peer, way, row.peer / row.ours]
		print("%-28s %10.1f us %12.1f  %-16s %8.2f" % figures)
	if "--json" in OS.get_cmdline_user_args():
		print(JSON.stringify(rows, "", false))
	quit(0 if times else 2)


## Returns the microseconds of a frame for each way, or nothing if a way misplaces a sprite.
func _measure() -> Dictionary[String, float]:
	_populate()
	var ways: Dictionary[String, Callable] = {
		"native": _colony.notification.bind(Node.NOTIFICATION_PROCESS),
		"MultiMesh calls": _move_by_instances,
		"MultiMesh buffer": _move_by_buffer,
		"packed arrays": _move_by_packed_arrays,
	}
	var times: Dictionary[String, Array] = {}
	for frame: int in FRAMES:
		for way: String in ways:
			_colony.tick()
			await process_frame
			var start: int = Time.get_ticks_usec()
			ways[way].call()
			times.get_or_add(way, []).append(Time.get_ticks_usec() - start)
			if not _are_in_place():
				printerr(way, ": a sprite is not where its worker is")
				return {}
	var medians: Dictionary[String, float] = {}
	for way: String in times:
		times[way].sort()
		medians[way] = times[way][FRAMES >> 1]
	return medians


func _populate() -> void:
	var grid := ThrongGrid.new()
	grid.region = Rect2i(0, 0, SIDE, SIDE)
	grid.cell_size = Vector2(16, 16)
	grid.update()
	_colony.running = false
	_colony.set_process(false)
	var world := Node2D.new()
	root.add_child(world)
	world.add_child(_colony)
	_colony.start(grid)
	_mesh.use_custom_data = true
	for id: int in _colony.scatter_workers(COLONISTS, ThrongWorkerType.new()):
		var worker: ThrongWorker = _colony.get_worker(id)
		_sprites.append(Sprite2D.new())
		world.add_child(_sprites[id])
		worker.node = _sprites[id]
		# Far enough that all are still walking at the end.
		worker.move_to((worker.cell + Vector2i(100, 100)) % SIDE)
	for tick: int in 300:
		_colony.tick()


func _are_in_place() -> bool:
	var ids: PackedInt64Array = _colony.get_ids()
	var points: PackedVector2Array = _colony.get_positions()
	for i: int in ids.size():
		if not _sprites[ids[i]].position.is_equal_approx(points[i]):
			return false
	return true


func _move_by_instances() -> void:
	for i: int in _colony.fill_multimesh(_mesh):
		var custom: Color = _mesh.get_instance_custom_data(i)
		var id: int = int(custom.r) + 2048 * (int(custom.b * 128) & 127)
		_sprites[id].position = _mesh.get_instance_transform_2d(i).origin


func _move_by_buffer() -> void:
	var count: int = _colony.fill_multimesh(_mesh)
	var buffer: PackedFloat32Array = _mesh.buffer
	for i: int in range(0, 16 * count, 16):
		var id: int = int(buffer[i + 12]) + 2048 * (int(buffer[i + 14] * 128) & 127)
		_sprites[id].position = Vector2(buffer[i + 3], buffer[i + 7])


func _move_by_packed_arrays() -> void:
	var ids: PackedInt64Array = _colony.get_ids()
	var points: PackedVector2Array = _colony.get_positions()
	for i: int in ids.size():
		_sprites[ids[i]].position = points[i]
