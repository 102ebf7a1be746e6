class_name IconLayer
extends MultiMeshInstance2D
## Draws all the colony's items, jobs or stockpiles in one call, however many there are.

const STOCKPILE_ICON: int = 19

@export var colony: ThrongColony
@export var things: ThrongColony.Things


func _process(_delta: float) -> void:
	var column: int = ThrongColony.COLUMN_KIND
	var icons: PackedInt32Array = []
	match things:
		ThrongColony.ITEMS:
			for kind: String in colony.get_item_names():
				icons.append(Rules.icon_of(kind))
		ThrongColony.JOBS:
			column = ThrongColony.COLUMN_TYPE
			for type: Resource in colony.get_types():
				icons.append(type.get_meta("icon", -1))
		ThrongColony.STOCKPILES:
			icons.append(STOCKPILE_ICON)
	(material as ShaderMaterial).set_shader_parameter("icons", icons)
	colony.fill_multimesh(multimesh, things, [column, ThrongColony.COLUMN_PROGRESS])
