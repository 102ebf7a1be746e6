extends "colony_checks.gd"
## Adding things, their handles, and the node's life in the tree.


func test_handles_read_and_change_what_they_stand_for() -> void:
	var colony: ThrongColony = make_colony()
	var type: ThrongWorkerType = worker_type()
	var ada: ThrongWorker = colony.add_worker(Vector2i(-3, 1), type, 0, {name = "Ada"})
	expect([ada.id, ada.name, ada.cell, ada.type], [1, "Ada", Vector2i(-3, 1), type])
	expect([colony.get_worker(1), colony.find_worker("Ada"), str(ada)], [ada, ada, "worker 1"])
	expect(colony.get_worker(2) == null)
	ada.user = -5
	ada.owner = "blue"
	ada.does = ["haul"]
	ada.skills = {haul = 3}
	expect([ada.user, ada.owner, Array(ada.does), ada.skills.haul], [-5, &"blue", ["haul"], 3])
	var logs: ThrongStack = colony.add_items(Vector2i(0, 1), "log", 4, 0, {quality = 9})
	var pile: ThrongStockpile = colony.add_stockpile(Rect2i(5, 1, 2, 1))
	expect([logs.kind, logs.quantity, logs.quality], [&"log", 4, 9])
	expect(pile.cells, [Vector2i(5, 1), Vector2i(6, 1)] as Array[Vector2i])
	logs.forbidden = true
	tick(colony, 20)
	expect(ada.task, &"none")
	logs.forbidden = false
	tick(colony, 2)
	expect([ada.task, ada.activity, ada.facing], [&"haul", &"walking", Vector2.RIGHT])
	expect(logs.claimed_by, [ada] as Array[ThrongWorker])
	expect([ada.path.back(), ada.claims[0].cell, ada.claims[0].item], [logs.cell, logs.cell, &"log"])
	var loads: Array = listen(ada.picked_up)
	var gone: Array = listen(logs.removed)
	tick(colony, 40)
	expect([loads[0].item, loads[0].quantity, loads[0].worker, gone.size()], [&"log", 4, ada, 1])
	expect([pile.contents, colony.get_stock("log").stored], [{&"log": 4}, 4])
	var stored: ThrongStack = colony.get_stacks_in(FIELD)[0]
	expect([stored.stockpile, stored.remove(3), stored.quantity], [pile, true, 1])
	expect([pile.remove(), pile.exists(), ada.remove(), ada.exists()], [true, false, true, false])
	refuses("has left", ada.interrupt.bind(5))


func test_a_job_says_why_it_is_stuck_in_the_games_cells() -> void:
	var colony: ThrongColony = make_colony()
	var job: ThrongJob = colony.post(job_type("chop"), Vector2i(-7, -2))
	tick(colony, 1)
	expect([job.is_stuck, job.type_name], [true, &"chop"])
	expect("the 'chop' job at [-7, -2]" in colony.explain(Vector2i(-7, -2)))
	colony.add_worker(Vector2i(0, 0), worker_type())
	var next: ThrongJob = colony.post(job_type("chop"), Vector2i(1, 0), 0, {after = [job]})
	var finished: Array = listen(colony.job_finished)
	tick(colony, 80)
	expect(finished.map(func(event: ThrongEvent) -> int: return event.job_id), [job.id, next.id])
	expect([job.exists(), job.cell, job.type_name], [false, Vector2i(-7, -2), &"chop"])


func test_a_job_can_fail_start_over_and_change_its_cell() -> void:
	var colony: ThrongColony = make_colony()
	colony.add_worker(Vector2i(0, 0), worker_type())
	var building: ThrongJobType = job_type("chop")
	building.becomes = ThrongTile.new()
	building.becomes.solid = true
	var wall: ThrongJob = colony.post(building, Vector2i(2, 0))
	var rounds: Array = listen(wall.finishing)
	wall.finishing.connect(
		func(_event: ThrongEvent) -> void:
			if rounds.size() == 1:
				wall.repeat({chip = 2})
	)
	var doomed: ThrongJob = colony.post(job_type("chop", {log = 1}), Vector2i(5, 0))
	doomed.fail()
	var ends: Array = listen(doomed.cancelled)
	var changes: Array = listen(colony.cell_changed)
	tick(colony, 80)
	expect([rounds.size(), colony.count_items("chip"), colony.count_items("log")], [2, 2, 0])
	expect([changes[0].cell, changes[0].solid, ends[0].cause], [Vector2i(2, 0), true, &"failed"])
	expect(colony.get_solid_cells(), [Vector2i(2, 0)] as Array[Vector2i])


func test_thousands_are_added_and_read_in_packed_arrays() -> void:
	var colony: ThrongColony = make_colony()
	var type: ThrongWorkerType = worker_type()
	var crowd: PackedInt64Array = colony.scatter_workers(3000, type, Rect2i(-8, -4, 4, 4))
	var pair: PackedInt64Array = colony.add_workers([Vector2(9, 1), Vector2(9, 2)], type)
	var jobs: PackedInt64Array = colony.post_many(job_type("dig"), [Vector2(1, 1), Vector2(2, 1)])
	expect([colony.get_ids(), colony.get_ids(ThrongColony.JOBS)], [crowd + pair, jobs])
	expect(colony.get_positions()[3001], colony.layers[0].map_to_local(Vector2i(9, 2)))
	expect(colony.get_column(ThrongColony.JOBS, ThrongColony.COLUMN_X), PackedInt64Array([1, 2]))
	expect(colony.get_types()[colony.get_column(0, ThrongColony.COLUMN_TYPE)[7]], type)
	expect(colony.get_worker_ids_in(Rect2i(-4, 0, -4, -4)), crowd)
	expect(colony.get_worker_ids_near(Vector2i(9, 0), 1), pair.slice(0, 1))
	expect(colony.get_nearest_worker(Vector2i(9, 0)).id, pair[0])
	var is_lower: Callable = func(worker: ThrongWorker) -> bool: return worker.cell.y > 1
	expect(colony.get_nearest_worker(Vector2i(9, 0), "", -1, is_lower).id, pair[1])
	var asked: Array = []
	var declines: Callable = func(worker: ThrongWorker) -> bool:
		asked.append([worker.cell.distance_squared_to(Vector2i(9, 0)), worker.id])
		return false
	expect(colony.get_nearest_worker(Vector2i(9, 0), "", -1, declines) == null)
	expect([asked.size(), asked == sorted(asked)], [3002, true])
	expect(colony.get_nearest_job(Vector2i(9, 0), "chop"), null)
	colony.remove_workers(crowd)
	colony.cancel_jobs(Rect2i(2, 1, 1, 1))
	expect([colony.get_ids(), colony.get_ids(ThrongColony.JOBS)], [pair, jobs.slice(0, 1)])
	refuses("off the map", colony.add_workers.bind([Vector2(0, 0), Vector2(99, 0)], type))
	refuses("is no cell", colony.add_workers.bind([Vector2(0.5, 0)], type))
	expect(colony.get_totals().workers, 2)


func test_every_command_has_a_class_and_can_be_packed() -> void:
	var colonies: Array[ThrongColony] = [make_colony(), make_colony()]
	var items := ThrongItemsCommand.new()
	items.kind = "berry"
	items.at = Vector2i(-2, -2)
	items.quantity = 3
	var bytes: PackedByteArray = colonies[0].pack(items, 2, 4)
	var results: Array = listen(colonies[0].command_ran)
	expect([colonies[0].queue(items, 2, 4), colonies[1].submit_packed(bytes)], [0, true])
	for colony: ThrongColony in colonies:
		tick(colony, 8)
	expect([colonies[0].get_hash(), colonies[0].count_items("berry")], [colonies[1].get_hash(), 6])
	expect([results.size(), results[0].stacks], [2, PackedInt64Array([1])])
	var update := ThrongUpdateCommand.new()
	update.worker = colonies[0].add_worker(Vector2i(0, 0), worker_type())
	update.worker.downed = true
	update.downed = false
	expect([colonies[0].apply(update).error, update.worker.downed], ["", false])
	refuses("is of another colony", colonies[1].apply.bind(update))
	expect(ClassDB.get_inheriters_from_class("ThrongCommand").size() >= 35)


func test_a_type_gives_the_command_that_posting_it_would_run() -> void:
	var colonies: Array[ThrongColony] = [make_colony(), make_colony()]
	var smith: ThrongWorkerType = worker_type()
	smith.needs = [ThrongNeed.new()]
	smith.needs[0].name = "rest"
	var chop: ThrongJobType = job_type("chop", {log = 2})
	colonies[0].add_worker(Vector2i(1, 1), smith)
	colonies[0].post(chop, Vector2i(2, 2))
	colonies[1].define(smith)
	var commands: Array[ThrongCommand] = [smith.to_command(), chop.to_command()]
	for i: int in 2:
		commands[i].at = Vector2i.ONE * (i + 1)
		colonies[1].submit_packed(colonies[1].pack(commands[i]))
	for colony: ThrongColony in colonies:
		tick(colony, 5)
	expect(colonies[0].get_hash(), colonies[1].get_hash())
	refuses("to_command()", colonies[0].submit.bind("jobs", {type = chop}))


func test_a_change_that_would_be_lost_is_reported_once() -> void:
	var colony: ThrongColony = make_colony()
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), worker_type())
	expect(ada.skills.is_read_only())
	colony.settings = ThrongColonySettings.new()
	colony.layers = [make_field(FIELD)]
	ada.downed = true
	refuses("downed", ada.move_to.bind(Vector2i(1, 1)))
	tick(colony, 1)
	expect(warnings.map(func(text: String) -> bool: return "next start()" in text), [true, true])
	refuses("give it to define()", colony.post.bind(job_type("a"), ada.cell, 0, {needs = {ore = 1}}))


func test_speed_and_pause_change_nothing_in_what_happens() -> void:
	var hashes: Array = []
	for speed: float in [0.5, 7.0]:
		var colony: ThrongColony = make_colony()
		colony.add_worker(Vector2i(0, 0), worker_type())
		var job: ThrongJob = colony.post(job_type("chop"), Vector2i(1, 0))
		job.finishing.connect(func(_event: ThrongEvent) -> void: job.finish({log = 2}))
		colony.ticked.connect(func(now: int) -> void: colony.paused = now == 12)
		colony.speed = speed
		colony.running = true
		while not colony.paused:
			await get_tree().physics_frame
		colony.add_danger(Vector2i(9, 5), 1)
		expect((await colony.danger_added).quantity, 1)
		expect([colony.get_tick(), colony.count_items("log")], [12, 2])
		hashes.append(colony.get_hash())
		colony.queue_free()
	expect(hashes[0], hashes[1])


func test_it_leaves_processing_as_the_game_has_set_it() -> void:
	var colony := ThrongColony.new()
	colony.start(make_grid(Rect2i(0, 0, 4, 4)))
	colony.set_physics_process(false)
	colony.set_process(false)
	add_child(colony)
	for frame: int in 3:
		await get_tree().physics_frame
	expect([colony.get_tick(), colony.is_processing()], [0, false])
	colony.set_physics_process(true)
	await colony.ticked
	colony.queue_free()


func test_a_load_brings_back_ids_and_types_and_ends_the_old_handles() -> void:
	var colony: ThrongColony = make_colony()
	var type: ThrongWorkerType = worker_type()
	type.resource_name = "colonist"
	var ada: ThrongWorker = colony.add_worker(Vector2i(-8, -4), type)
	colony.add_items(Vector2i(3, 3), "log")
	var ends: Array = listen(ada.move_to(Vector2i(9, 0)).ended)
	tick(colony, 3)
	var state: Dictionary = bytes_to_var(var_to_bytes(colony.save_state()))
	var saved_hash: int = colony.get_hash()
	var restarts: Array = listen(colony.restarted)
	var damaged: Dictionary = state.merged({colony = PackedByteArray([1])}, true)
	refuses("not a saved colony", colony.load_state.bind(damaged))
	expect(ada.exists())
	expect([colony.load_state(state), ada.exists(), ends], [true, false, [false]])
	expect(restarts, [true])
	refuses("started anew or loaded", ada.interrupt.bind(1))
	var joined: Array = listen(colony.worker_joined)
	var stacks: Array = listen(colony.stack_added)
	colony.announce_state()
	expect([joined.size(), joined[0].worker.id, joined[0].worker.type], [1, ada.id, type])
	expect([stacks.size(), stacks[0].cell, colony.get_hash()], [1, Vector2i(3, 3), saved_hash])


func test_bad_arguments_name_their_cause() -> void:
	var colony: ThrongColony = make_colony()
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), worker_type())
	var job: ThrongJob = colony.post(job_type("dig"), Vector2i(0, 0))
	refuses("(99, 0) is off the map", colony.add_worker.bind(Vector2i(99, 0), worker_type()))
	refuses("needs a ThrongWorkerType", colony.add_worker.bind(Vector2i(0, 0), null))
	refuses("needs a 'type'", colony.post.bind(ThrongJobType.new(), Vector2i(0, 0)))
	refuses("job 1 was given for a worker", colony.post.bind(job_type("dig"), job))
	refuses("String was given for a Vector2i", colony.post.bind(job_type("dig"), "here"))
	refuses("did you mean 'carry'?", ada.update.bind({cary = 1}))
	refuses("no mover 'boat'", ada.update.bind({mover = "boat"}))
	refuses("no level 3", colony.cancel_jobs.bind(FIELD, 3))
	refuses("has no cell of the map", colony.add_stockpile.bind(Rect2i(99, 99, 2, 2)))
	refuses("must be a Node2D", ada.set_node.bind(self))
	refuses("from 0 to 1000", colony.set_speed.bind(NAN))
	refuses("needs a ThrongColonySettings", colony.set_settings.bind(ThrongTile.new()))
	refuses("only ThrongGrid takes hexagons", make_colony([make_field(FIELD, 3)]).tick)
	expect(colony.audit())
