@tool
class_name Camp
extends RefCounted
## What a new game starts with: a hut, a fire, some plans, colonists and deer.

## Capitals stand already, and small letters are plans. = is a stockpile and @ a colonist.
const SKETCH: Array[String] = [
	"               P    O    P ",
	"  WWWWWWW.    ..WWWWww..t  ",
	"  WB.B.BW.    ..Wb.b.w.   T",
	"t.W.....W.    ..W...@w..t  ",
	"  WWWWDWW.    ..WWdwww.@  t",
	" t....@...    .@.......    ",
	"t.@            ..====.   p ",
	"            @  ..====.@p   ",
	"             F             ",
	"               @           ",
	"                           ",
	"         R        R        ",
]
const CORNER: Vector2i = Map.HOME + Vector2i(-13, -7)
## The corners of cells that have the hut's floor, from [constant Map.HOME].
const FLOOR := Rect2(-10, -5, 6, 3)
const THINGS: Dictionary[String, Vector2i] = {
	"W": Map.WALL,
	"D": Map.DOOR,
	"B": Map.BED,
	"F": Map.FIRE,
	"T": Map.TREES[4],
	"O": Map.TREES[1],
	"P": Map.TREES[2],
	"R": Map.ROCKS[1],
	"t": Map.TREES[0],
	"p": Map.BERRY_BUSH,
}
const JOBS: Dictionary[String, ThrongJobType] = {
	"w": Rules.WALL,
	"d": Rules.DOOR,
	"b": Rules.BED,
	"t": Rules.CHOP,
	"p": Rules.PICK,
	"F": Rules.COOK,
}
const NAMES: Array[String] = ["Ada", "Bram", "Cole", "Dagny", "Egil", "Fen", "Gwen", "Hugo"]


static func paint(map: Map) -> void:
	for cell: Vector2i in _cells():
		if _letter(cell) != " ":
			map.put(cell, THINGS.get(_letter(cell), Map.NOTHING))


static func settle(colony: ThrongColony, pawns: Pawns) -> void:
	for cell: Vector2i in _cells():
		var letter: String = _letter(cell)
		if letter in JOBS:
			colony.post(JOBS[letter], cell)
		elif letter == "B":
			colony.add_items(cell, &"bed")
		elif letter == "=":
			colony.add_stockpile(Rect2i(cell, Vector2i.ONE))
		elif letter == "@":
			var fields: Dictionary = {name = NAMES[pawns.get_child_count()]}
			pawns.attach(colony.add_worker(cell, Rules.COLONIST, ThrongColony.AUTO_LEVEL, fields))
	colony.add_items(Map.HOME + Vector2i(4, -1), &"wood", 14)
	colony.add_items(Map.HOME + Vector2i(5, -1), &"meal", 6)
	colony.add_items(Map.HOME + Vector2i(4, 0), &"meat", 4)
	pawns.scatter(3, Rules.DEER, Rect2i(Map.HOME + Vector2i(-6, 4), Vector2i(12, 2)))
	pawns.scatter(30, Rules.DEER, Map.AREA)


static func _cells() -> Array[Vector2i]:
	return Map.cells_in(Rect2i(CORNER, Vector2i(SKETCH[0].length(), SKETCH.size())))


static func _letter(cell: Vector2i) -> String:
	return SKETCH[cell.y - CORNER.y][cell.x - CORNER.x]
