extends "colony_checks.gd"
## What the editor shows: help, icons and warnings.

const ADDON: String = "res://addons/throng"


func matches(pattern: String, text: String) -> Array[RegExMatch]:
	return RegEx.create_from_string(pattern).search_all(text)


func text_of(found: RegExMatch) -> String:
	return found.get_string()


func native_pages() -> Dictionary[String, String]:
	var colony := ThrongColony.new()
	var pages: Dictionary[String, String] = {}
	for page: String in colony.call("_get_help_pages"):
		pages[page.get_slice('"', 1)] = page
	colony.free()
	return pages


func script_paths() -> Dictionary[String, String]:
	var paths: Dictionary[String, String] = {}
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		if entry.path.begins_with(ADDON):
			paths[entry["class"]] = entry.path
	return paths


func members_of(type: String) -> Array:
	var lists: Array = []
	if ClassDB.class_exists(type):
		lists = ClassDB.class_get_method_list(type) + ClassDB.class_get_signal_list(type)
		lists += ClassDB.class_get_property_list(type)
		for constant: String in ClassDB.class_get_integer_constant_list(type):
			lists.append({name = constant})
	else:
		var script: Script = load(script_paths()[type])
		lists = script.get_script_method_list() + script.get_script_signal_list()
		lists += script.get_script_property_list()
		for own: String in members_of(script.get_instance_base_type()):
			lists.append({name = own})
	return lists.map(func(member: Dictionary) -> String: return member.name)


func test_every_native_member_has_help() -> void:
	var pages: Dictionary[String, String] = native_pages()
	for type: String in ClassDB.get_class_list():
		if not type.begins_with("Throng"):
			continue
		expect(matches("<(description|member [^>]*|constant [^>]*)></", pages[type]).size(), 0)
		var members: Array = ClassDB.class_get_method_list(type, true)
		for member: Dictionary in members + ClassDB.class_get_signal_list(type, true):
			if not member.name.begins_with("_") and '"%s"' % member.name not in pages[type]:
				push_error("%s.%s has no help" % [type, member.name])


func test_every_member_of_a_script_has_help_and_every_resource_an_icon() -> void:
	var undocumented: String = "(?m)^(?!##).*\\n(@export(?!_group)|var [a-z]|func [a-z]|signal ).*"
	for path: String in script_paths().values():
		var source: String = FileAccess.get_file_as_string(path)
		expect(matches(undocumented, source).map(text_of), [])
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		if entry.path.begins_with(ADDON) and entry.base != "RefCounted":
			expect([entry["class"], FileAccess.file_exists(entry.icon)], [entry["class"], true])
	var settings := ConfigFile.new()
	settings.load(ADDON + "/throng.gdextension")
	for type: String in settings.get_section_keys("icons"):
		var icon: String = ADDON.path_join(settings.get_value("icons", type))
		expect([type, ClassDB.class_exists(type), FileAccess.file_exists(icon)], [type, true, true])


func test_every_link_in_the_help_leads_somewhere() -> void:
	var pages: Dictionary[String, String] = native_pages()
	for type: String in script_paths():
		var comments: Array = matches("##.*", FileAccess.get_file_as_string(script_paths()[type]))
		pages[type] = "".join(comments.map(text_of))
	for type: String in pages:
		for link: RegExMatch in matches("\\[(Throng\\w+)\\]", pages[type]):
			expect([type, link.strings[1] in pages], [type, true])
		var pattern: String = "\\[(?:member|method|signal|constant) (?:(\\w+)\\.)?(\\w+)\\]"
		for link: RegExMatch in matches(pattern, pages[type]):
			var owner_type: String = link.strings[1] if link.strings[1] else type
			if owner_type != "Array" and link.strings[2] not in members_of(owner_type):
				push_error("%s links to %s" % [type, link.get_string()])


func test_a_colony_that_cannot_start_has_a_warning() -> void:
	var colony := ThrongColony.new()
	expect("has no map" in colony.get_setup_warnings()[0])
	colony.layers = [make_field(Rect2i())]
	expect(colony.get_setup_warnings().size(), 0)
	colony.settings = ThrongColonySettings.new()
	colony.settings.kinds.append(ThrongKind.new())
	expect("a kind needs a name" in colony.get_setup_warnings()[0])
	colony.settings = null
	colony.layers = [make_field(FIELD), self]
	expect([colony.get_setup_warnings().size(), colony.is_started()], [1, false])
	colony.free()
