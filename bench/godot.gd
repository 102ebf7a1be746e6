## `./dev bench godot`: paths beside AStarGrid2D, and the queue beside Array and a linked list.
extends SceneTree

const MAPS: Array[String] = [
	"brc202d", "TheFrozenSea", "Berlin_0_512", "16room_000", "random512-10-0"
]
const WEIGHTS: Dictionary = {"=": 0.5, ".": 1.0}
const QUERIES: int = 40
const ROUNDS: int = 3

var rows: Array[Dictionary] = []


class Link:
	var value: int
	var next: Link


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var has_run: bool = _paths(arguments[0].path_join("movingai"))
	for trips: String in ["play", "across"]:
		has_run = has_run and _colony_paths(arguments[1], trips)
	if has_run:
		for count: int in [1_000, 10_000, 100_000, 1_000_000]:
			_queues(count)
		for row: Dictionary in rows:
			var figures: Array = [row.case, row.ours, row.unit, row.peer, row.peer_name, row.ratio]
			print("%-28s %10.1f %s %12.1f  %-16s %8.2f" % figures)
		if "--json" in arguments:
			print(JSON.stringify(rows, "", false))
	quit(0 if has_run else 2)


## Microseconds for each. They take turns, and the first round warms them up.
func _medians(contenders: Array[Callable]) -> Array[float]:
	var times: Array = contenders.map(func(_contender: Callable) -> Array: return [])
	for turn: int in ROUNDS + 1:
		for i: int in contenders.size():
			var start: int = Time.get_ticks_usec()
			contenders[i].call()
			if turn > 0:
				times[i].append(Time.get_ticks_usec() - start)
	var medians: Array[float] = []
	for own: Array in times:
		own.sort()
		medians.append(own[ROUNDS >> 1])
	return medians


func _add(case: String, unit: String, ours: float, peer: float, peer_name: String) -> void:
	var row: Dictionary = {"case": case, "ours": ours, "peer": peer, "peer_name": peer_name}
	rows.append(row.merged({"unit": unit, "ratio": peer / ours}))


func _fill(grid: RefCounted, lines: PackedStringArray) -> RefCounted:
	grid.region = Rect2i(0, 0, lines[2].to_int(), lines[1].to_int())
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	for y: int in grid.region.size.y:
		for x: int in grid.region.size.x:
			if not lines[4 + y][x] in ".GS":
				grid.set_point_solid(Vector2i(x, y))
	return grid


## Evenly through the file, which is sorted by length: a start, a goal and the length.
func _read_queries(file: String) -> Array[Array]:
	var lines: PackedStringArray = FileAccess.get_file_as_string(file).split("\n", false).slice(1)
	var queries: Array[Array] = []
	for i: int in QUERIES:
		var words: PackedStringArray = lines[int((i + 0.5) * lines.size() / QUERIES)].split("\t")
		var start := Vector2i(words[4].to_int(), words[5].to_int())
		queries.append([start, Vector2i(words[6].to_int(), words[7].to_int()), words[8].to_float()])
	return queries


func _answer(grid: RefCounted, queries: Array[Array]) -> void:
	for query: Array in queries:
		grid.get_id_path(query[0], query[1])


func _length(grid: RefCounted, query: Array) -> float:
	var path: Array[Vector2i] = grid.get_id_path(query[0], query[1])
	var length: float = 0.0
	for i: int in path.size() - 1:
		length += path[i].distance_to(path[i + 1]) * grid.get_point_weight_scale(path[i + 1])
	return length


func _is_shortest(grid: RefCounted, query: Array) -> bool:
	return absf(_length(grid, query) - query[2]) < 0.02


## Adds the rows NAME and NAME_fast, each with its worst map. `times` has an array for each map:
## the microseconds of an exact path, a fast one and the peer's.
func _add_paths(name: String, times: Dictionary) -> void:
	for mode: int in 2:
		var ours: float = 1.0
		var peer: float = 1.0
		var worst: String = times.keys()[0]
		for map: String in times:
			ours *= pow(times[map][mode], 1.0 / times.size())
			peer *= pow(times[map][2], 1.0 / times.size())
			if times[map][2] / times[map][mode] < times[worst][2] / times[worst][mode]:
				worst = map
		var case: String = name + ("_fast" if mode == 1 else "")
		_add(case, "us", ours, peer, "AStarGrid2D")
		_add(case + "/" + worst, "us", times[worst][mode], times[worst][2], "AStarGrid2D")


func _paths(folder: String) -> bool:
	var by_map: Dictionary = {}
	for map: String in MAPS:
		var file: String = folder.path_join(map + ".map")
		if not FileAccess.file_exists(file + ".scen"):
			printerr(file, '.scen is missing. See "Public maps" in docs/development.md.')
			return false
		var lines: PackedStringArray = FileAccess.get_file_as_string(file).split("\n")
		var grids: Array[RefCounted] = [ThrongGrid.new(), ThrongGrid.new()]
		grids[1].fast = true
		for jumps: bool in [false, true]:
			var peer := AStarGrid2D.new()
			peer.jumping_enabled = jumps
			peer.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
			grids.append(peer)
		var queries: Array[Array] = _read_queries(file + ".scen")
		var contenders: Array[Callable] = []
		for grid: RefCounted in grids:
			contenders.append(_answer.bind(_fill(grid, lines), queries))
		if not queries.all(func(query: Array) -> bool: return _is_shortest(grids[0], query)):
			printerr(map, ": a path does not have its published length")
			return false
		var times: Array[float] = _medians(contenders)
		print("%-16s exact %d, fast %d, plain %d, jumping %d us for all" % ([map] + times))
		by_map[map] = [times[0] / QUERIES, times[1] / QUERIES, minf(times[2], times[3]) / QUERIES]
	_add_paths("paths", by_map)
	return true


## For the text of make_maps.py.
func _fill_weighted(grid: RefCounted, lines: PackedStringArray) -> RefCounted:
	grid.region = Rect2i(0, 0, lines[0].length(), lines.size())
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	for y: int in lines.size():
		for x: int in lines[y].length():
			var symbol: String = lines[y][x]
			if symbol == "#":
				grid.set_point_solid(Vector2i(x, y))
			else:
				grid.set_point_weight_scale(Vector2i(x, y), WEIGHTS.get(symbol, symbol.to_float()))
	return grid


## The peer does not jump here, since its jumps ignore weights. Its estimate is too high on roads,
## so in the town it is quicker than an exact search would be, and its paths are longer.
func _colony_paths(folder: String, trips: String) -> bool:
	var by_map: Dictionary = {}
	for name: String in DirAccess.get_files_at(folder):
		if name.get_extension() != trips:
			continue
		var file: String = folder.path_join(name)
		var text: String = FileAccess.get_file_as_string(file.get_basename() + ".txt")
		var queries: Array[Array] = []
		for line: String in FileAccess.get_file_as_string(file).split("\n", false):
			var ends: PackedFloat64Array = line.split_floats(" ")
			queries.append([Vector2i(Vector2(ends[0], ends[1])), Vector2i(Vector2(ends[2], ends[3]))])
		var grids: Array[RefCounted] = [ThrongGrid.new(), ThrongGrid.new(), AStarGrid2D.new()]
		grids[1].fast = true
		grids[2].default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
		var contenders: Array[Callable] = []
		for grid: RefCounted in grids:
			contenders.append(_answer.bind(_fill_weighted(grid, text.split("\n", false)), queries))
		var excess: float = 0.0
		for query: Array in queries:
			var share: float = _length(grids[2], query) / _length(grids[0], query) - 1
			if share < -0.0001:
				printerr(name, ": a path is longer than AStarGrid2D's")
				return false
			excess += 100 * share / queries.size()
		var times: Array[float] = _medians(contenders)
		var form: String = "%-22s exact %d, fast %d, peer %d us for all; its paths are %.1f%% longer"
		print(form % ([name] + times + [excess]))
		by_map[name.get_basename()] = times.map(func(all: float) -> float: return all / queries.size())
	_add_paths(trips, by_map)
	return true


func _through_queue(count: int) -> void:
	var queue := ThrongQueue.new()
	for i: int in count:
		queue.push_back(i)
	for i: int in count:
		queue.pop_front()


## A pop moves all the rest, so this is the mean of 50 at each of ten lengths, and a push.
func _array_pair(count: int) -> float:
	var total: int = 0
	var pops: int = 0
	var array: Array = []
	var start: int = Time.get_ticks_usec()
	for i: int in count:
		array.push_back(i)
	var push: float = float(Time.get_ticks_usec() - start) / count
	for tenth: int in 10:
		array.resize(int(count * (0.95 - 0.1 * tenth)) + 25)
		start = Time.get_ticks_usec()
		for i: int in 50:
			array.pop_front()
		total += Time.get_ticks_usec() - start
		pops += 50
	return push + float(total) / pops


func _through_list(count: int) -> void:
	var head := Link.new()
	var tail: Link = head
	for i: int in count:
		tail.next = Link.new()
		tail = tail.next
		tail.value = i
	for i: int in count:
		head = head.next


## Half of the operations are pushes, and then half are pops.
func _queues(operations: int) -> void:
	var count: int = operations >> 1
	var times: Array[float] = _medians([_through_queue.bind(count), _through_list.bind(count)])
	var ours: float = 1e3 * times[0] / operations
	_add("queue_%d" % operations, "ns", ours, 1e3 * _array_pair(count) / 2, "Array.pop_front")
	_add("queue_list_%d" % operations, "ns", ours, 1e3 * times[1] / operations, "linked list")
