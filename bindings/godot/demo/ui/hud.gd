class_name Hud
extends Control
## The stock counts, the tool bar and the line that tells the player what to do.

@export var colony: ThrongColony

@onready var inspector: Inspector = %Inspector
@onready var _tools: ButtonGroup = (%Select as Button).button_group


func _ready() -> void:
	_tools.pressed.connect(explain_tool.unbind(1))
	explain_tool()


func _process(_delta: float) -> void:
	%Colonists.text = str(colony.get_worker_ids_in(Map.AREA, &"haul").size())
	%Wood.text = str(colony.count_items(&"wood"))
	%Berries.text = str(colony.count_items(&"berries"))
	%Meat.text = str(colony.count_items(&"meat"))
	%Meals.text = str(colony.count_items(&"meal"))


func get_tool() -> BaseButton:
	return _tools.get_pressed_button()


func get_button(button_name: String) -> Button:
	return get_node("%" + button_name)


func explain_tool() -> void:
	announce(get_tool().tooltip_text)


func announce(news: String) -> void:
	%Hint.text = news
