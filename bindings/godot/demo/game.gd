extends Node2D
## Starts a new game, and wires the player's mouse and buttons to its parts.

const FAST: float = 4.0

@onready var colony: ThrongColony = $Colony
@onready var hud: Hud = %Hud
@onready var plans: Plans = $Plans
@onready var selection: Selection = $Selection
@onready var crowd: Crowd = %Crowd


func _ready() -> void:
	Camp.settle(colony, %Pawns)
	$Camera.position = Map.centre_of(Map.HOME + Vector2i.UP)

	$Drag.dragged.connect(_use_tool)
	$Drag.right_clicked.connect(selection.send_to)
	hud.inspector.selection = selection
	hud.get_button("Draft").toggled.connect(selection.draft)
	hud.get_button("Pause").toggled.connect(colony.set_paused)
	hud.get_button("Fast").toggled.connect(_hurry)
	hud.get_button("Overlay").toggled.connect($Overlay.set_visible)
	hud.get_button("Save").pressed.connect(_save)
	hud.get_button("Load").pressed.connect(_load)
	hud.get_button("Raid").pressed.connect(_call_raid)
	hud.get_button("Crowd").pressed.connect(_invite_crowd)


func _use_tool(area: Rect2i) -> void:
	hud.explain_tool()
	match hud.get_tool().name:
		&"Select":
			selection.select(area)
		&"Chop":
			plans.chop(area)
		&"Wall":
			plans.build(area, Rules.WALL)
		&"Door":
			plans.build_door(area)
		&"Bed":
			plans.build(area, Rules.BED)
		&"Store":
			plans.store(area)
		&"Hunt":
			plans.hunt(area)
		&"Cancel":
			plans.cancel(area)


func _hurry(is_fast: bool) -> void:
	colony.speed = FAST if is_fast else 1.0


func _save() -> void:
	hud.announce("Saved." if $SaveFile.write() else "The game could not be saved.")


func _load() -> void:
	hud.announce("Loaded." if $SaveFile.read() else "There is no save that can be loaded.")
	hud.get_button("Crowd").disabled = crowd.has_come()


func _call_raid() -> void:
	$Raid.begin()
	hud.announce("Raiders on the east road! Drag over your colonists, and press R to draft them.")


func _invite_crowd() -> void:
	crowd.invite()
	$Camera.zoom = Vector2.ONE
	hud.get_button("Crowd").disabled = true
	hud.announce("Each has a job, a path and an appetite. Zoom out, and have them fell a forest.")
