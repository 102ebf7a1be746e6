extends SceneTree
## Runs every test_ function of the files *_cases.gd, or with a window of in_window.gd. Words after
## "--" choose some by file or name. An error that a test has not expected fails it.

const PATIENCE_SECONDS: float = 120.0


class Errors:
	extends Logger
	var all: Array[String] = []
	var warnings: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		why: String,
		_notify: bool,
		type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		(warnings if type == ERROR_TYPE_WARNING else all).append(code + why)


var errors := Errors.new()
var passes: int = 0
var failures: int = 0


func _initialize() -> void:
	OS.add_logger(errors)
	await process_frame
	var folder: String = get_script().resource_path.get_base_dir()
	var ending: String = "_cases.gd" if DisplayServer.get_name() == "headless" else "in_window.gd"
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(ending):
			await run_file(folder.path_join(file))
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [passes, failures])
	quit(0 if failures == 0 and passes > 0 else 1)


func is_wanted(title: String) -> bool:
	var words: Array = OS.get_cmdline_user_args()
	return words.is_empty() or words.any(func(word: String) -> bool: return word in title)


func run_file(file: String) -> void:
	var script: GDScript = load(file)
	if script == null or not script.can_instantiate():
		errors.all.append("it does not compile")
		record(file)
		return
	var cases: Node = script.new()
	cases.errors = errors.all
	cases.warnings = errors.warnings
	root.add_child(cases)
	for method: Dictionary in script.get_script_method_list():
		var title: String = "%s %s" % [file.get_file().get_basename(), method.name]
		if method.name.begins_with("test_") and is_wanted(title):
			var timer: SceneTreeTimer = create_timer(PATIENCE_SECONDS)
			var on_timeout: Callable = give_up.bind(title)
			timer.timeout.connect(on_timeout)
			await cases.call(method.name)
			timer.timeout.disconnect(on_timeout)
			record(title)


func record(title: String) -> void:
	print("FAILED " if errors.all else "passed ", title)
	failures += int(not errors.all.is_empty())
	passes += int(errors.all.is_empty())
	errors.all.clear()
	errors.warnings.clear()


func give_up(title: String) -> void:
	print("FAILED ", title, ": it waits for something that does not come")
	quit(1)
