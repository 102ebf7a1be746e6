extends "colony_checks.gd"
## Runs the manual's examples.

const Game := preload("manual/game.gd")


func make_game() -> Game:
	var game := Game.new()
	game.colonist = preload("manual/colonist.tres")
	add_child(game)
	for layer: TileMapLayer in [make_field(FIELD), make_field(Rect2i())]:
		layer.reparent(game)
		layer.name = "Ground" if layer.get_used_cells() else "Walls"
		layer.position = Vector2(100, 50)
	game.get_node("Walls").set_cell(Vector2i(2, 0), 0, ROCK)
	game.colony.layers = [game.get_node("Ground"), game.get_node("Walls")]
	return game


func sprites_in(game: Game) -> int:
	return game.find_children("", "Sprite2D", false, false).size()


func test_the_first_example() -> void:
	var game: Game = make_game()
	var sprite := AnimatedSprite2D.new()
	sprite.name = "Ada"
	sprite.sprite_frames = SpriteFrames.new()
	for activity: String in ["idle", "walking", "working", "using_items", "downed"]:
		sprite.sprite_frames.add_animation(activity)
		sprite.sprite_frames.add_frame(activity, PlaceholderTexture2D.new())
	game.add_child(sprite)
	var played: Array = []
	sprite.animation_changed.connect(func() -> void: played.append(sprite.animation))
	var colony: ThrongColony = game.colony
	var deer: ThrongWorker = colony.add_worker(Vector2i(3, 0), worker_type([]))
	var ada: ThrongWorker = await game.hunt_and_return(Vector2i(-8, -4), deer)
	colony.paused = true
	await get_tree().process_frame
	await get_tree().process_frame
	expect([colony.count_items("meat") in range(5, 10), sprites_in(game)], [true, 1])
	expect([deer.exists(), deer.cell, ada.drafted], [false, Vector2i(3, 0), false])
	expect(sprite.position, Vector2(100, 50) + game.get_node("Ground").map_to_local(Vector2i(5, 5)))
	expect(played.slice(0, 2), [&"walking", &"working"])
	expect([colony.is_point_solid(Vector2i(2, 0)), colony.audit()], [true, true])
	game.queue_free()


func test_building_saving_and_a_crowd() -> void:
	var game: Game = make_game()
	var build: ThrongJobType = job_type("build")
	build.needs = {log = 2}
	expect((await game.build_a_wall(build)).quantity, 8)
	game.grow_berries()
	game.colony.running = false
	game.colony.tick()
	game.save_game()
	var before: int = sprites_in(game)
	game.load_game()
	expect([game.colony.count_items("berry"), game.colony.get_worker(1).name], [5, "Ada"])
	expect(sprites_in(game) - before, game.colony.get_stack_ids_in(FIELD).size())
	var crowd := MultiMesh.new()
	game.draw_a_crowd(crowd)
	expect([crowd.buffer[16 * 2046 + 12], crowd.buffer[16 * 2048 + 12]], [2047.0, 1.0])
	game.queue_free()


func test_a_bill_keeps_its_products_in_stock() -> void:
	var game: Game = make_game()
	var colony: ThrongColony = game.colony
	colony.settings = ThrongColonySettings.new()
	colony.settings.kinds.append(ThrongKind.new())
	colony.settings.kinds[0].name = "anvil"
	colony.settings.kinds[0].fixed = true
	colony.add_items(Vector2i(0, 1), "bar", 20)
	colony.add_worker(Vector2i(0, 1), worker_type(["smith"]))
	var bill: ThrongJob = game.forge_swords(Vector2i(1, 1))
	tick(colony, 400)
	expect([bill.keep, colony.count_items("sword")], [3, 3])
	bill.keep = 4
	tick(colony, 200)
	expect(colony.count_items("sword"), 4)
	game.queue_free()


func test_an_action_stalks_its_prey() -> void:
	var colony: ThrongColony = make_colony()
	var wolf: ThrongWorkerType = worker_type([])
	wolf.tree = ThrongBehavior.new()
	wolf.tree.name = "stalk"
	wolf.tree.priority = 1
	wolf.tree.steps.append(Game.Stalk.new())
	var hunter: ThrongWorker = colony.add_worker(Vector2i(0, 0), wolf)
	var deer: ThrongWorker = colony.add_worker(Vector2i(9, 0), worker_type(["graze"]))
	tick(colony, 5)
	expect("stalk runs at 1" in hunter.explain_mind())
	tick(colony, 65)
	expect(deer.exists(), false)
