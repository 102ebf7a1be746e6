class_name ThrongMind
extends RefCounted
## One worker's run of a [ThrongAction], through which the action makes the worker act.
##
## Await each method before you call the next. Each takes at least one tick, and returns
## [code]false[/code] if it fails. To look at the world, ask [member worker] and [member colony],
## which answer at once. Unlike an order, none of this keeps the worker from eating or fleeing: if
## something more urgent comes up, the action ends.

## Emitted when the colony has carried out a call. The methods below await it for you.
signal answered(results: Array)

## Whose mind it is.
var worker: ThrongWorker
## The colony that the worker is in.
var colony: ThrongColony
## Whether the action is still running.
var is_active: bool = true

var _action: Resource  # This run's own copy.
var _waiters: Array[Object] = []
var _call: int = 0  # The colony's number for the turn that is ours, or 0 while it is the colony's.


func _init(own_worker: ThrongWorker, action: Resource) -> void:
	worker = own_worker
	colony = own_worker.colony
	_action = action.get_script().new()
	for property: Dictionary in action.get_script().get_script_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			_action.set(property.name, action.get(property.name))


## Walks to a cell, or beside it if that is solid.
func walk_to(cell: Vector2i, level: int = ThrongColony.AUTO_LEVEL) -> bool:
	return await _succeeds("walk_to", [Vector3i(cell.x, cell.y, level)])


## Walks to a random cell at most this far along each axis.
func wander(radius: int = 5) -> bool:
	return await _succeeds("wander", [radius])


## Stands for so many ticks.
func wait(ticks: int) -> bool:
	await request("wait", [ticks])
	return true


## Runs out of every danger, and stays there until that is over or so many ticks have passed.
func flee(ticks: int = 300) -> bool:
	return await _succeeds("flee", [ticks])


## Claims the job or the haul that the worker would do next, for [method work].
func claim_job() -> bool:
	return await _succeeds("claim", [])


## Does the job that it has claimed, or else the next that it gets within so many ticks.
func work(patience: int = 0) -> bool:
	return await _succeeds("work", [patience])


## Claims the nearest of all these items or none, for [method use]. The keys are kinds or tags.
func claim_items(items: Dictionary[StringName, int]) -> bool:
	var arguments: Array = []
	for kind: StringName in items:
		arguments.append_array([kind, items[kind]])
	return await _succeeds("claim", arguments)


## Fetches the items that it has claimed, and uses them up in so many ticks.
func use(ticks: int = 60) -> bool:
	return await _succeeds("use", [ticks])


## Frees what it has claimed.
func release() -> bool:
	return await _succeeds("release", [])


## Fetches the nearest items of a kind or a tag into its kit.
func equip(kind: StringName, quantity: int = 1) -> bool:
	return await _succeeds("equip", [kind, quantity])


## Lowers one of its needs by so many levels.
func satisfy(need: StringName, levels: int = 100) -> bool:
	return await _succeeds("satisfy", [need, levels])


## Puts up to three bools, ints or texts in another worker's mailbox.
func send(to: ThrongWorker, values: Array) -> bool:
	return await _succeeds("send", [to.id] + values)


## Waits for a letter, for ever or for so many ticks. Returns the sender's id, which is 0 for
## [method ThrongWorker.send], and then the values. The array is empty if no letter came.
func receive(ticks: int = -1) -> Array:
	var letter: Array = await request("receive", [] if ticks == -1 else [ticks])
	return letter if _is_success(letter) else []


## Submits a command for the next tick, with the name and the keys that it has in a scenario file:
## [code]command("dangers", {at = Vector2i(4, 5), radius = 2})[/code]. A position is a cell, or a
## [Vector3i] of a cell and its level.
func command(table: String, keys: Dictionary) -> bool:
	return await _succeeds("command", [table, keys])


## Makes any of the calls that the manual's page on minds lists, and returns its results. A
## [Vector2i] among the arguments stands for a cell, a [Vector3i] for a cell and its level, and a
## [Dictionary] for its keys and values.
func request(function: String, arguments: Array) -> Array:
	if is_active and _call == 0:
		push_error("ThrongMind.%s: await the call before this one first." % function)
		return []
	var is_accepted: bool = is_active and _ask(function, arguments)
	if is_active and not is_accepted:
		_ask("wait", [1])  # So that an action which tries again and again cannot hang the game.
	_call = 0
	var results: Array = await answered
	return results if is_accepted else []


func _ask(function: String, arguments: Array) -> bool:
	var flat: Array = []
	for argument: Variant in arguments:
		if argument is Dictionary:
			for key: Variant in argument:
				flat.append_array(_pairs(str(key), argument[key]))
		else:
			flat.append(_plain(argument))
	return colony.call(&"_request", worker.id, _call, function, flat)


# A list repeats its key, and amounts are "needs.log", 2.
func _pairs(key: String, value: Variant) -> Array:
	var pairs: Array = []
	if value is Dictionary:
		for name: Variant in value:
			pairs.append_array([key + "." + str(name), value[name]])
	elif value is Array:
		for element: Variant in value:
			pairs.append_array([key, _plain(element)])
	else:
		return [key, _plain(value)]
	return [key, null] if pairs.is_empty() else pairs


func _plain(value: Variant) -> Variant:
	if value is Vector2i:
		return Vector3i(value.x, value.y, ThrongColony.AUTO_LEVEL)
	return value.id if value is ThrongWorker or value is ThrongJob else value


func _succeeds(function: String, arguments: Array) -> bool:
	return _is_success(await request(function, arguments))


func _is_success(results: Array) -> bool:
	return not results.is_empty() and results[0] != null and not is_same(results[0], false)


# The colony calls the next three.
func _start(turn: int) -> void:
	_call = turn
	_run_action()
	_keep_waiters()


func _resume(turn: int, results: Array) -> void:
	_call = turn
	answered.emit(results)
	_keep_waiters()


func _stop(tells_action: bool) -> void:
	var was_active: bool = is_active
	is_active = false
	if was_active and tells_action:
		_action.call(&"_stopped", self)
	_keep_waiters()
	_action = null


func _run_action() -> void:
	var succeeded: Variant = await _action.call(&"_run", self)
	if _call == 0 and is_active:
		await answered  # The action has not awaited its last call.
	_end(is_same(succeeded, true))


func _end(succeeded: bool) -> void:
	if is_active:
		is_active = false
		colony.call(&"_end_action", worker.id, _call, succeeded)


# Godot 4.6 frees the variables of a function that is never resumed only if the function's state
# outlives its object. So this holds the states of all that wait for the mind, or for one of those.
func _keep_waiters() -> void:
	var awaited: Array[Signal] = [answered]
	var waiters: Array[Object] = []
	for state: Object in _waiters:
		if state.has_connections(&"completed"):
			waiters.append(state)
			awaited.append(Signal(state, &"completed"))
	while not awaited.is_empty():
		for connection: Dictionary in (awaited.pop_back() as Signal).get_connections():
			var state: Object = (connection.callable as Callable).get_object()
			if state.is_class("GDScriptFunctionState") and state not in waiters:
				waiters.append(state)
				awaited.append(Signal(state, &"completed"))
	_waiters = waiters
