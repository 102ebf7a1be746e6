class_name Rules
extends RefCounted
## The types of worker and job, which are edited in the inspector.
##
## Their metadata says how they look: a worker's `look` in pawns.png; a job's `icon` in icons.png,
## the `animation` of its worker, and the thing that it `leaves` on the map.

const COLONIST: ThrongWorkerType = preload("workers/colonist.tres")
const SETTLER: ThrongWorkerType = preload("workers/settler.tres")
const DEER: ThrongWorkerType = preload("workers/deer.tres")
const RAIDER: ThrongWorkerType = preload("workers/raider.tres")

const CHOP: ThrongJobType = preload("jobs/chop.tres")
const PICK: ThrongJobType = preload("jobs/pick.tres")
const WALL: ThrongJobType = preload("jobs/wall.tres")
const DOOR: ThrongJobType = preload("jobs/door.tres")
const BED: ThrongJobType = preload("jobs/bed.tres")
const COOK: ThrongJobType = preload("jobs/cook.tres")
const HUNT: ThrongJobType = preload("jobs/hunt.tres")
const SHOOT: ThrongJobType = preload("jobs/shoot.tres")
const STRIKE: ThrongJobType = preload("jobs/strike.tres")

const KINDS: Dictionary[String, ThrongKind] = {
	"wood": preload("kinds/wood.tres"),
	"berries": preload("kinds/berries.tres"),
	"meat": preload("kinds/meat.tres"),
	"meal": preload("kinds/meal.tres"),
}


## Returns the column of icons.png for a kind of item, or -1 if it has no picture.
static func icon_of(kind: String) -> int:
	return KINDS[kind].get_meta("icon") if kind in KINDS else -1
