extends ThrongAction
## What a raider does between fights: it prowls round the camp, and goes home when it has won one.
## It gives up after a few rounds.

const ROUNDS: int = 5


func _run(mind: ThrongMind) -> bool:
	var raider: ThrongWorker = mind.worker
	# A fight or a load starts this function anew, so the count is kept in the raider's memory.
	var rounds: int = raider.recall("rounds") if raider.recall("rounds") else 0
	for done: int in range(rounds, ROUNDS):
		if raider.recall("has_won"):
			break
		await mind.walk_to(Map.HOME + Vector2i(randi_range(-6, 6), randi_range(1, 3)))
		await mind.wait(90)
		raider.remember("rounds", done + 1)
	await mind.walk_to(Map.RAIDERS_ROAD.get_center())
	return raider.remove()
