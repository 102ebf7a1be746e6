class_name SaveFile
extends Node
## Saves and loads the game: the colony's state, the things on the map, and who has a node.

const PATH: String = "user://colony.save"

@export var colony: ThrongColony
@export var map: Map
@export var pawns: Pawns


func write() -> bool:
	var state: Dictionary = {
		colony = colony.save_state(),
		things = map.things.tile_map_data,
		pawns = pawns.get_workers().map(func(worker: ThrongWorker) -> int: return worker.id),
	}
	# The last save is replaced only once the new one is whole.
	var file := FileAccess.open(PATH + ".new", FileAccess.WRITE)
	if file == null or not file.store_var(state):
		return false
	file.close()
	return DirAccess.rename_absolute(PATH + ".new", PATH) == OK


func read() -> bool:
	var file := FileAccess.open(PATH, FileAccess.READ)
	var state: Variant = file.get_var() if file else null
	if state is not Dictionary or not state.has_all(["colony", "things", "pawns"]):
		return false
	if not colony.load_state(state.colony):
		return false
	map.things.tile_map_data = state.things
	pawns.restore(state.pawns)
	return true
