extends Node
## Lets a test look into a running game. It evaluates the GDScript expression in the file
## "question" in each frame until that has a true value, which it writes as JSON to "answer".

const SOURCE: String = """extends RefCounted
@warning_ignore_start("untyped_declaration")
func ask(game: Node, colony: ThrongColony) -> Variant:
	return (%s)
"""

var _question: RefCounted


func _process(_delta: float) -> void:
	if FileAccess.file_exists("res://question"):
		var script := GDScript.new()
		script.source_code = SOURCE % FileAccess.get_file_as_string("res://question")
		DirAccess.remove_absolute("res://question")
		script.reload()
		_question = script.new()
	var game: Node = get_tree().current_scene
	var answer: Variant = _question.ask(game, game.get_node("Colony")) if _question else null
	if not answer:
		return
	_question = null
	FileAccess.open("res://writing", FileAccess.WRITE).store_string(JSON.stringify(_plain(answer)))
	DirAccess.rename_absolute("res://writing", "res://answer")


func _plain(value: Variant) -> Variant:
	if value is Vector2 or value is Vector2i:
		return [value.x, value.y]
	return Array(value).map(_plain) if typeof(value) >= TYPE_ARRAY else value
