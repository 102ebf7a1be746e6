extends Node
## What every file of cases extends.

var errors: Array[String]
var warnings: Array[String]


func expect(value: Variant, wanted: Variant = true) -> void:
	if typeof(value) != typeof(wanted) or value != wanted:
		push_error("got %s, not %s" % [value, wanted])


## Checks that the call gives a Godot error that has this part.
func refuses(part: String, call: Callable) -> void:
	var before: int = errors.size()
	call.call()
	var error: String = errors.pop_back() if errors.size() > before else "no error"
	expect(part if part in error else error, part)


func make_grid(region: Rect2i) -> ThrongGrid:
	var grid := ThrongGrid.new()
	grid.region = region
	grid.update()
	return grid
