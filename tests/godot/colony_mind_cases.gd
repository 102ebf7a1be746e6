extends "colony_checks.gd"
## Needs, trees, and actions that are written in GDScript.


class Patrol:
	extends ThrongAction
	var steps: Array = []

	func _run(mind: ThrongMind) -> bool:
		steps.append("start")
		steps.append(await mind.walk_to(Vector2i(-8, 7)))
		await mind.wait(10)
		steps.append(mind.worker.cell)
		return true

	func _stopped(mind: ThrongMind) -> void:
		mind.colony.add_items(Vector2i.ZERO, "note")
		steps.append("stopped")


class Nap:
	extends ThrongAction
	var minds: Array[WeakRef]

	func _run(mind: ThrongMind) -> bool:
		minds.append(weakref(mind))
		await mind.wait(1)
		return await doze(mind)

	func doze(mind: ThrongMind) -> bool:
		await mind.wait(1)
		return await mind.wait(1000)


class Tries:
	extends ThrongAction
	var calls: Array = [["fly", []], ["wait", [0.5]]]
	var results: Array = []

	func _run(mind: ThrongMind) -> bool:
		var next: Array = calls.pop_front()
		results.append(await mind.request(next[0], next[1]))
		return true


class Reading:
	extends ThrongAction
	var letters: Array = []

	func _run(mind: ThrongMind) -> bool:
		letters.append(await mind.receive())
		return await mind.claim_items({log = 2}) and await mind.use(3)


class Commanding:
	extends ThrongAction

	func _run(mind: ThrongMind) -> bool:
		await mind.command("items", {kind = "log", at = Vector2i(-4, 5), quantity = 2})
		await mind.request("command", ["items", "kind", "log", "at", Vector2i(-4, 5)])
		await mind.command("jobs", {type = "saw", at = Vector2i(2, 2), needs = {log = 2}})
		await mind.command("walks", {worker = mind.worker, to = Vector2i(-2, 1)})
		return await mind.wait(1000)


class Meddling:
	extends ThrongAction
	var deeds: Array[Callable] = []

	func _run(mind: ThrongMind) -> bool:
		while await mind.release() and not deeds.is_empty():
			deeds.pop_front().call()
		return true


func behavior(own_name: String, priority: int, steps: Array[ThrongStep]) -> ThrongBehavior:
	var node := ThrongBehavior.new()
	node.name = own_name
	node.priority = priority
	node.steps = steps
	return node


func type_with(children: Array[ThrongBehavior], tree_name: String = "guard") -> ThrongWorkerType:
	var type: ThrongWorkerType = worker_type()
	type.resource_name = tree_name
	type.tree = behavior(tree_name, 0, [])
	type.tree.children = children
	return type


func patrolling(patrol: Patrol) -> ThrongWorkerType:
	var rounds: ThrongBehavior = behavior("rounds", 30, [patrol])
	rounds.cooldown = 10000
	var run: ThrongBehavior = behavior("run", 100, [ThrongFleeStep.new()])
	run.when = ThrongBehavior.When.IN_DANGER
	return type_with([run, rounds, behavior("rest", 1, [ThrongIdleStep.new()])])


func make_need(ticks: int) -> ThrongNeed:
	var need := ThrongNeed.new()
	need.name = "hunger"
	need.ticks = ticks
	need.use = {food = 1}
	need.takes = 5
	return need


func test_a_need_that_comes_late_is_met_from_a_tag() -> void:
	var colony: ThrongColony = make_colony()
	tick(colony, 5)
	var berry := ThrongKind.new()
	berry.name = "berry"
	berry.tags = ["food"]
	colony.define(berry)
	colony.add_items(Vector2i(3, 0), "berry", 5)
	var type: ThrongWorkerType = worker_type()
	type.needs = [make_need(1000)]
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), type)
	var changes: Array = listen(ada.need_changed)
	ada.set_need("hunger", 90)
	tick(colony, 3)
	expect([ada.action, ada.needs.hunger, "> " in ada.explain_mind()], [&"hunger", 90, true])
	tick(colony, 30)
	expect([colony.count_items("food"), changes.back().cause], [4, &"satisfied"])
	var other: ThrongWorkerType = worker_type()
	other.needs = [make_need(50)]
	refuses("hunger", colony.add_worker.bind(Vector2i(0, 0), other))
	colony.load_state(colony.save_state())
	expect(colony.add_worker(Vector2i(0, 0), other).needs, {&"hunger": 0})
	expect("has changed since this colony was saved" in warnings.back())


func test_an_action_runs_as_the_workers_mind() -> void:
	var colony: ThrongColony = make_colony()
	var patrol := Patrol.new()
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), patrolling(patrol))
	tick(colony, 6)
	expect([ada.action, ada.state, ada.orders.size()], [&"rounds", &"roaming", 0])
	tick(colony, 60)
	expect([patrol.steps, ada.action], [["start", true, Vector2i(-8, 7)], &"rest"])


func test_an_action_is_cut_short_by_danger_orders_and_a_load() -> void:
	var colony: ThrongColony = make_colony()
	var patrol := Patrol.new()
	var ada: ThrongWorker = colony.add_worker(Vector2i(15, -4), patrolling(patrol))
	tick(colony, 6)
	colony.add_danger(ada.cell, 1, 10)
	tick(colony, 20)
	ada.drafted = true
	tick(colony, 2)
	expect(patrol.steps, ["start", "stopped", "start", "stopped"])
	ada.drafted = false
	tick(colony, 5)
	colony.load_state(colony.save_state())
	expect(colony.count_items("note"), 2)
	tick(colony, 150)
	expect(patrol.steps.slice(4), ["start", "stopped", "start", true, Vector2i(-8, 7)])


func test_a_mind_that_is_cut_short_or_whose_colony_is_freed_is_freed() -> void:
	var colony: ThrongColony = make_colony()
	var minds: Array[WeakRef] = []
	var nap := Nap.new()
	nap.minds = minds
	var type: ThrongWorkerType = type_with([behavior("sleep", 5, [nap])])
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), type)
	colony.add_worker(Vector2i(0, 0), type)
	tick(colony, 20)
	ada.remove()
	tick(colony, 1)
	expect([minds[0].get_ref(), minds[1].get_ref() != null], [null, true])
	colony.free()
	expect(minds[1].get_ref(), null)


func test_memory_and_mail_steer_a_tree() -> void:
	var colony: ThrongColony = make_colony()
	var reading := Reading.new()
	var mail: ThrongBehavior = behavior("mail", 50, [reading])
	mail.when = ThrongBehavior.When.HAS_MAIL
	var walk := ThrongWalkStep.new()
	walk.cell = Vector2i(-3, -3)
	var party: ThrongBehavior = behavior("party", 40, [walk, ThrongWaitStep.new()])
	party.memory = "invited"
	colony.add_items(Vector2i(1, 1), "log", 3)
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), type_with([mail, party]))
	ada.send("burn", [4, 2])
	tick(colony, 30)
	expect([reading.letters, colony.count_items("log")], [[[0, "burn", 4, 2]], 1])
	ada.remember("invited", true)
	tick(colony, 30)
	expect([ada.cell, ada.action, ada.recall("invited")], [walk.cell, &"party", true])
	ada.remember("invited", null)
	expect(ada.recall("invited"), null)


func test_a_load_loses_no_letter_and_uses_no_item_twice() -> void:
	for first_load: int in 12:
		var colony: ThrongColony = make_colony()
		var reading := Reading.new()
		var mail: ThrongBehavior = behavior("mail", 50, [reading])
		mail.when = ThrongBehavior.When.HAS_MAIL
		colony.add_items(Vector2i(0, 0), "log", 5)
		colony.add_worker(Vector2i(0, 0), type_with([mail])).send("burn", [])
		for ticks: int in [first_load, 2]:
			tick(colony, ticks)
			colony.load_state(colony.save_state())
		tick(colony, 40)
		expect([reading.letters.back()[1], colony.count_items("log")], ["burn", 3])


func test_an_action_gives_commands_with_cells() -> void:
	var colony: ThrongColony = make_colony()
	var type: ThrongWorkerType = type_with([behavior("boss", 5, [Commanding.new()])])
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), type)
	var stacks: Array = listen(colony.stack_added)
	var jobs: Array = listen(colony.job_posted)
	tick(colony, 9)
	expect([stacks[0].cell, jobs[0].cell], [Vector2i(-4, 5), Vector2i(2, 2)])
	expect(colony.count_items("log"), 3)
	tick(colony, 10)
	expect(ada.cell, Vector2i(-2, 1))


func test_an_action_may_load_or_start_its_colony() -> void:
	var colony: ThrongColony = make_colony()
	var meddling := Meddling.new()
	meddling.deeds = [func() -> void: colony.load_state(colony.save_state()), colony.start]
	var type: ThrongWorkerType = type_with([behavior("meddle", 5, [meddling])])
	for i: int in 3:
		colony.add_worker(Vector2i(0, 0), type)
	var restarts: Array = []
	colony.restarted.connect(restarts.append.bind(true))
	tick(colony, 20)
	expect([restarts.size(), colony.get_totals().workers], [2, 0])


func test_an_action_cannot_tick_its_colony() -> void:
	var colony: ThrongColony = make_colony()
	var meddling := Meddling.new()
	meddling.deeds = [colony.tick]
	colony.add_worker(Vector2i(0, 0), type_with([behavior("meddle", 5, [meddling])]))
	refuses("cannot tick", tick.bind(colony, 10))


func test_a_wrong_call_fails_the_action_and_not_the_mind() -> void:
	var colony: ThrongColony = make_colony()
	var tries := Tries.new()
	var node: ThrongBehavior = behavior("try", 5, [tries])
	node.retry = 20
	node.cooldown = 1000
	colony.add_worker(Vector2i(0, 0), type_with([node]))
	refuses("fly", tick.bind(colony, 15))
	refuses("and not float", tick.bind(colony, 20))
	expect([tries.calls, tries.results], [[], [[]]])
	var loop: ThrongBehavior = behavior("loop", 0, [])
	loop.children = [loop]
	refuses("is its own child", colony.define.bind(loop))
	loop.children = [null]
	refuses("empty slot", colony.define.bind(loop))


func test_a_scenarios_script_is_supplied_in_gdscript() -> void:
	var text: String = """
		[[trees.guard]]
		name = "rounds"
		priority = 5
		cooldown = 10000
		steps = ["minds/patrol.lua"]
		[[workers]]
		at = [0, 0]
		does = []
		ticks_per_tile = 1
		tree = "guard"
	"""
	FileAccess.open("user://guard.toml", FileAccess.WRITE).store_string(text)
	var colony: ThrongColony = make_colony()
	colony.load_scenario("user://guard.toml")
	refuses("there is no action 'patrol'", tick.bind(colony, 5))
	var patrol := Patrol.new()
	colony.set_action("patrol", patrol)
	tick(colony, 120)
	expect(patrol.steps, ["start", true, Vector2i(-8, 7)])
