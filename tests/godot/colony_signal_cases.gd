extends "colony_checks.gd"
## Which signals come, and what their handlers may do.


func test_a_handler_may_free_the_colony_or_remove_what_it_hears_of() -> void:
	var colony: ThrongColony = make_colony()
	colony.worker_joined.connect(func(event: ThrongEvent) -> void: event.worker.remove())
	var left: Array = listen(colony.worker_left)
	var ada: ThrongWorker = colony.add_worker(Vector2i(1, 1), worker_type())
	var removals: Array = listen(ada.removed)
	tick(colony, 2)
	expect([left.size(), removals.size(), ada.cell], [1, 1, Vector2i(1, 1)])
	var job: ThrongJob = colony.post(job_type("dig"), Vector2i(0, 0))
	job.cancelled.connect(func(_event: ThrongEvent) -> void: colony.free())
	job.cancel()
	colony.running = true
	while is_instance_valid(colony):
		await get_tree().physics_frame
	expect([job.exists(), job.colony, job.workers.size(), left[0].worker], [false, null, 0, null])


func test_a_handler_that_holds_its_handle_does_not_keep_it_alive() -> void:
	var colony: ThrongColony = make_colony()
	var refs: Array[WeakRef] = []
	var add: Callable = func() -> void:
		var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), worker_type())
		var job: ThrongJob = colony.post(job_type("chop"), Vector2i(1, 0))
		var order: ThrongOrder = ada.move_to(Vector2i(1, 1))
		job.finishing.connect(func(_event: ThrongEvent) -> void: job.finish())
		order.arrived.connect(func() -> void: order.get_class())
		ada.activity_changed.connect(func(_activity: StringName) -> void: ada.exists())
		refs.assign([job, order, ada].map(weakref))
	add.call()
	tick(colony, 30)
	expect(refs.map(func(ref: WeakRef) -> bool: return ref.get_ref() == null), [true, true, false])
	colony.free()
	expect(refs[2].get_ref() == null)


func test_code_that_has_awaited_a_signal_hears_its_own_ticks() -> void:
	var colony: ThrongColony = make_colony()
	colony.running = true
	await colony.ticked
	colony.running = false
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), worker_type())
	colony.tick.call_deferred()
	await colony.worker_joined
	var order: ThrongOrder = ada.move_to(Vector2i(2, 0))
	tick(colony, 10)
	expect(order.is_over)


func test_each_order_ends_once_and_only_its_own_waiter_hears() -> void:
	var colony: ThrongColony = make_colony()
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), worker_type())
	var bob: ThrongWorker = colony.add_worker(Vector2i(0, 1), worker_type())
	var replaced: ThrongOrder = ada.move_to(Vector2i(9, 0))
	var near: ThrongOrder = ada.move_to(Vector2i(2, 0))
	var far: ThrongOrder = bob.move_to(Vector2i(12, 1))
	var heard: Array = [listen(replaced.arrived), listen(replaced.ended), listen(near.arrived)]
	heard.append(listen(far.arrived))
	tick(colony, 10)
	expect([heard, replaced.cause], [[[], [false], [true], []], &"replaced"])
	var group: ThrongOrder = colony.move_workers([ada.id, bob.id, ada.id, 99], Vector2i(-5, 3), true)
	var ends: Array = listen(group.ended)
	tick(colony, 60)
	expect([ends, ada.drafted, bob.state, ada.cell != bob.cell], [[true], true, &"holding", true])
	colony.release_workers([ada.id])
	expect([ada.drafted, bob.drafted], [false, true])
	var refused: Array = []
	refuses("off the map", func() -> void: refused.append(ada.move_to(Vector2i(99, 0))))
	expect([await refused.pop_back().ended], [false])


func test_a_walk_that_cannot_get_there_does_not_arrive() -> void:
	var layer: TileMapLayer = make_field(Rect2i(0, 0, 5, 1))
	layer.set_cell(Vector2i(2, 0), 0, ROCK)
	var colony: ThrongColony = make_colony([layer])
	var order: ThrongOrder = colony.add_worker(Vector2i(0, 0), worker_type()).move_to(Vector2i(4, 0))
	var heard: Array = [listen(order.arrived), listen(order.ended)]
	tick(colony, 20)
	expect([heard, order.cause], [[[], [false]], &"unreachable"])


func test_an_order_before_the_first_tick_changes_the_activity() -> void:
	var colony: ThrongColony = make_colony()
	var ada: ThrongWorker = colony.add_worker(Vector2i(0, 0), worker_type())
	var activities: Array = listen(ada.activity_changed)
	ada.move_to(Vector2i(3, 0))
	tick(colony, 20)
	expect(activities, [&"walking", &"idle"])


func test_a_handle_that_is_made_in_a_handler_hears_the_rest_of_the_tick() -> void:
	var colony: ThrongColony = make_colony()
	var heard: Array = []
	colony.worker_joined.connect(
		func(event: ThrongEvent) -> void: heard.append(listen(event.worker.activity_changed))
	)
	colony.job_posted.connect(
		func(event: ThrongEvent) -> void: heard.append(listen(event.job.assigned))
	)
	colony.stack_added.connect(
		func(event: ThrongEvent) -> void: heard.append(listen(event.stack.removed))
	)
	colony.add_workers([Vector2(0, 0)], worker_type())
	colony.post_many(job_type("chop"), [Vector2(4, 0)])
	colony.submit("items", {kind = "log", at = Vector2i(1, 1)})
	colony.submit("removals", {kind = "log", at = Vector2i(1, 1)})
	tick(colony, 3)
	expect([heard[0], heard[1].size(), heard[2].size()], [[&"walking"], 1, 1])
	colony.load_state(colony.save_state())
	colony.announce_state()
	expect(heard[3], [&"walking"])


func test_drawing_changes_neither_the_signals_nor_the_colony() -> void:
	var outcomes: Array = []
	for draws: bool in [false, true]:
		var colony: ThrongColony = make_colony()
		var draw: Callable = colony.get_ids if draws else colony.get_tick
		colony.scatter_workers(3, worker_type())
		colony.submit("items", {kind = "log"})
		draw.call()
		var joined: Array = listen(colony.worker_joined)
		outcomes.append([colony.get_hash(), colony.count_items("log")])
		tick(colony, 1)
		colony.scatter_workers(2, worker_type())
		draw.call()
		colony.announce_state()
		expect(joined.size(), 3 + 5)
	expect(outcomes[0], outcomes[1])


func test_an_order_whose_handler_starts_the_next_level_ends_once() -> void:
	var colony: ThrongColony = make_colony()
	var order: ThrongOrder = colony.add_worker(Vector2i(0, 0), worker_type()).move_to(Vector2i(1, 0))
	var heard: Array = [listen(order.arrived), listen(order.ended)]
	order.arrived.connect(colony.start)
	tick(colony, 10)
	expect([heard, colony.get_totals().workers], [[[true], [true]], 0])


func test_types_that_are_made_for_one_job_are_not_kept() -> void:
	var colony: ThrongColony = make_colony()
	for round_number: int in 50:
		colony.post(job_type("dig"), Vector2i(0, 0)).cancel()
		tick(colony, 1)
	expect(colony.get_types().size(), 1)


func test_a_load_may_meet_a_type_that_another_thread_is_loading() -> void:
	var file: String = "res://loaded_by_a_test.tres"
	ResourceSaver.save(worker_type(), file)
	var colony: ThrongColony = make_colony()
	colony.add_worker(Vector2i(0, 0), load(file))
	var state: Dictionary = colony.save_state()
	for attempt: int in 20:
		colony.start()
		ResourceLoader.load_threaded_request(file)
		colony.load_state(state)
		expect(colony.get_worker(1).type, ResourceLoader.load_threaded_get(file))
	DirAccess.remove_absolute(file)
