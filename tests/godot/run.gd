## Runs every test_ function of cases.gd. An error that a test has not expected fails it.
extends SceneTree


class Errors:
	extends Logger
	var all: Array[String] = []

	func _log_error(_function: String, _file: String, _line: int, code: String, why: String,
			_notify: bool, type: int, _traces: Array[ScriptBacktrace]) -> void:
		if type != ERROR_TYPE_WARNING:
			all.append(code + why)


func _initialize() -> void:
	var errors := Errors.new()
	OS.add_logger(errors)
	await process_frame
	var cases: Node = load(get_script().resource_path.get_base_dir().path_join("cases.gd")).new()
	cases.errors = errors.all
	root.add_child(cases)
	var failures: int = 0
	var tests: Array = cases.get_method_list().filter(
		func(method: Dictionary) -> bool: return method.name.begins_with("test_"))
	for test: Dictionary in tests:
		await cases.call(test.name)
		print("FAILED " if errors.all else "passed ", test.name)
		failures += errors.all.size()
		errors.all.clear()
	OS.remove_logger(errors)
	quit(0 if failures == 0 and tests else 1)
