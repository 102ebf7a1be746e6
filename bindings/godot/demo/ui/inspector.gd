class_name Inspector
extends PanelContainer
## Shows the first of what is selected, with the colony's own explanation of it.

const DOING: Dictionary[StringName, String] = {
	&"idle": "Standing",
	&"walk": "Walking",
	&"work": "Working",
	&"carry": "Carrying",
	&"gather": "Working",
	&"eat": "Eating",
	&"fight": "Fighting",
	&"shoot": "Shooting",
	&"sleep": "Sleeping",
	&"downed": "Knocked out",
}

var selection: Selection


func _process(_delta: float) -> void:
	visible = not selection.handles.is_empty() and selection.handles[0].exists()
	if not visible:
		return
	var subject: ThrongHandle = selection.handles[0]
	%Why.text = subject.explain()
	%Draft.visible = not selection.get_colonists().is_empty()
	%Draft.set_pressed_no_signal(selection.has_drafted())
	%Portrait.visible = subject is ThrongWorker
	%Needs.visible = subject is ThrongWorker and not subject.needs.is_empty()
	if subject is ThrongWorker:
		_show_worker(subject)
	elif subject is ThrongJob:
		%Title.text = subject.type_name.capitalize()
		%Doing.text = "%d%% done" % (100.0 * subject.progress / subject.work)
	elif subject is ThrongStack:
		%Title.text = subject.kind.capitalize()
		%Doing.text = "%d here" % subject.quantity


func _show_worker(worker: ThrongWorker) -> void:
	var pawn := worker.node as Pawn
	var sort: String = worker.type.resource_path.get_file().get_basename().capitalize()
	%Title.text = worker.name if worker.name else sort
	if selection.handles.size() > 1:
		%Title.text += " +%d" % (selection.handles.size() - 1)
	%Doing.text = DOING[pawn.animation]
	%Portrait.texture.region.position.x = pawn.look * Pawn.FRAMES * 32 + 4
	%Hunger.value = worker.needs.get("hunger", 0)
	%Sleep.value = worker.needs.get("sleep", 0)
