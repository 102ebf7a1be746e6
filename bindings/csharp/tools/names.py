"""What C# calls the C API's types, and what C's plain integers stand for."""

import re
from dataclasses import dataclass, field

from c_api import Member
from source import pascal


@dataclass(frozen=True)
class EnumName:
    name: str
    base: str
    prefix: str
    summary: str
    renamed: dict[str, str] = field(default_factory=dict)
    is_flags: bool = False

    def member(self, constant: str) -> str:
        name = pascal(constant.removeprefix("THRONG_").removeprefix(self.prefix))
        return self.renamed.get(name, name)


THINGS = EnumName("Things", "int", "", "What a call is about.",
                  {"Stacks": "Items", "Sites": "Stockpiles"})
EVENT_KIND = EnumName("EventKind", "byte", "EVENT_", "What has happened in a colony.",
                      {"Join": "Joined", "Step": "Stepped"})
FIELD_COUNT = EnumName("FieldCount", "int", "FIELD_", "The counts that mark a special field.")
RULES = EnumName("Rules", "uint", "RULE_", "The rules for sensible workers.", is_flags=True)

#: By the first constant of each C enum. Several can make up one C# enum.
ENUMS = {
    "THRONG_OK": EnumName("Status", "int", "", "How a call has ended."),
    "THRONG_SIGHT_NO_WALLS": EnumName(
        "Sight", "byte", "SIGHT_",
        "What blocks a view: walls, every tile that the mover cannot stand on, or nothing."),
    "THRONG_NOT_STAGGERED": EnumName(
        "Stagger", "int", "",
        "Which lines of a map are moved by half a cell: rows to the right, or columns down."),
    "THRONG_CLOSING": EnumName("ChaseState", "int", "", "How a hunter's chase stands."),
    "THRONG_HAUL": EnumName("BoardType", "ushort", "", "The types that a board has built in."),
    "THRONG_RULE_AVOID_DANGER": RULES,
    "THRONG_FETCH": EnumName("StepAction", "byte", "", "What a worker does where a step leads."),
    "THRONG_WORKERS": THINGS,
    "THRONG_STOCKPILES": THINGS,
    "THRONG_OWNERS": THINGS,
    "THRONG_NEAREST": EnumName("Prefer", "int", "",
                               "The order in which jobs of one type and priority are taken."),
    "THRONG_FIELD_OPEN": FIELD_COUNT,
    "THRONG_FIELD_FLAG": FIELD_COUNT,
    "THRONG_JOINED": EVENT_KIND,
    "THRONG_EVENT_JOIN": EVENT_KIND,
    "THRONG_IDLE": EnumName("Activity", "byte", "", "What a worker is seen to be doing."),
    "THRONG_ORDER_NONE": EnumName("OrderKind", "byte", "ORDER_", "The command that gave an order."),
    "THRONG_TASK_NONE": EnumName("TaskKind", "byte", "TASK_", "What a worker has been assigned."),
    "THRONG_CAUSE_NONE": EnumName(
        "Cause", "byte", "CAUSE_",
        "Why a task was abandoned, an order or a job ended, a use failed, or a need changed."),
    "THRONG_REASON_TAKEN": EnumName("JobReason", "byte", "REASON_", "Why a job is not done yet."),
    "THRONG_STATE_BUSY": EnumName("WorkerState", "byte", "STATE_",
                                  "What a worker is doing, or why it is not."),
    "THRONG_ZERO": EnumName("Literal", "int", "", "For the members in which 0 means the default."),
    "THRONG_VALUE_NOTHING": EnumName("MindValueKind", "byte", "VALUE_", "What a value holds."),
    "THRONG_BLOCK_SEQUENCE": EnumName("BlockType", "byte", "BLOCK_", "What a block does."),
    "THRONG_DO_WORK": EnumName("StepType", "byte", "DO_", "What a step of an action does."),
    "THRONG_WHEN_ALWAYS": EnumName("MindCondition", "byte", "WHEN_",
                                   "When a node of a tree applies."),
    "THRONG_NOTICE_PRINTED": EnumName("NoticeKind", "byte", "NOTICE_", "Why a mind has spoken."),
    "THRONG_VERDICT_RUNNING": EnumName("VerdictKind", "byte", "VERDICT_",
                                       "How a node of a tree has fared."),
}
#: Hand-written members stand for these.
INTERNAL_ENUMS = {"BlockType", "BoardType", "FieldCount", "Literal", "StepType"}

#: The structs without pointers that a game uses as they are, each with its name and its summary.
#: No name may be one that System, UnityEngine or Godot has, apart from the released Tile.
VALUES = {
    "position": ("Position", "A tile's column, row and level."),
    "box": ("TileBox", "The tiles between two corners."),
    "tile": ("Tile", "The ground of one tile."),
    "link": ("TileLink", "One step between any two tiles, such as stairs or a portal."),
    "layout": ("StaggeredLayout", "A map of hexagons or diamonds with staggered rows or columns."),
    "query": ("Query", "Where a path starts and ends."),
    "chase": ("Chase", "A hunter's next tile."),
    "stack": ("BoardStack", "Units of one kind on one tile, as a board knows them."),
    "kind": ("BoardKind", ""),
    "kit_item": ("KitItem", "Units that a board's worker has on it between jobs."),
    "step": ("Step", ""),
    "totals": ("Totals", "A colony's tick, and what it has and has done."),
    "event": ("ColonyEvent", "The short form of a `FullEvent`."),
    "full_event": ("FullEvent", "What has happened in a colony."),
    "colonist": ("Colonist", "The short form of a `WorkerRow`."),
    "traits": ("Traits", ""),
    "mark": ("Mark", "The short form of a row."),
    "order_view": ("OrderView", ""),
    "stock": ("Stock", "How many units of a kind there are."),
    "worker_row": ("WorkerRow", "A worker, for drawing."),
    "stack_row": ("StackRow", ""),
    "job_row": ("JobRow", "A job, for drawing."),
    "cargo_row": ("CargoRow", ""),
    "stockpile_row": ("StockpileRow", ""),
    "danger_row": ("DangerRow", "A danger, for drawing."),
}

#: The answers that point into the library's memory. Each becomes a class that holds a copy.
VIEWS = {
    "command_result": ("CommandResult", ""),
    "amount": ("Amount", ""),
    "kit_view": ("KitView", ""),
    "worker_view": ("WorkerView", "All about one worker."),
    "job_view": ("JobView", "All about one job."),
    "stack_view": ("StackView", "All about one stack."),
    "stockpile_view": ("StockpileView", "All about one stockpile."),
    "tile_view": ("TileView", ""),
    "claim": ("ClaimView", ""),
    "explanation": ("Explanation", ""),
    "turn": ("Turn", "A worker is on an action of the game's, and waits to hear what comes next."),
    "call": ("CallView", ""),
    "notice": ("Notice", "What a mind had to say."),
    "verdict": ("Verdict", ""),
}

#: What `ToString` returns where a list of members would not do. An empty one is written by hand.
OWN_TEXTS = {"Position": "", "Explanation": '$"{Subject}: {Sentence}"',
             "Notice": '$"{Subject}: {Text}"'}

#: The hand-written types that a view's arrays are copied into.
ELEMENTS = {"value": "MindValue"}

HANDLES = {f"throng_{name}": pascal(name) for name in (
    "executor", "grid", "pathfinder", "path_service", "pursuit", "flow_field", "cost_overlay",
    "board", "colony")}

# A key below is a member of any struct, or "STRUCT.MEMBER", which goes first.

#: Beside the members that begin with is_, has_ or in_.
FLAGS = {"ages", "beside", "closest", "fast", "fixed", "forbidden", "holds", "ladder", "one_way",
         "repeats", "reshapes", "set_aside", "succeeded", "tool"}
ENUM_MEMBERS = {
    "activity": "Activity", "cause": "Cause", "order": "OrderKind", "reason": "JobReason",
    "stagger": "Stagger", "status": "Status", "task": "TaskKind", "chase.state": "ChaseState",
    "claim.action": "StepAction", "step.action": "StepAction", "event.kind": "EventKind",
    "full_event.kind": "EventKind", "order_view.kind": "OrderKind",
    "explanation.state": "WorkerState?", "explanation.reason": "JobReason?",
    "notice.kind": "NoticeKind", "verdict.kind": "VerdictKind",
}
ID_MEMBERS = {
    **dict.fromkeys(["worker", "workers", "target", "forced_on", "carried_by", "blocked_by",
                     "claimers", "worker_view.id", "worker_row.id"], "WorkerId"),
    **dict.fromkeys(["job", "jobs", "set_aside_for", "targeted_by", "job_view.id", "job_row.id"],
                    "JobId"),
    **dict.fromkeys(["stack", "stacks", "stack_view.id", "stack_row.id"], "StackId"),
    **dict.fromkeys(["stockpile", "stockpiles", "stockpile_view.id", "stockpile_row.id"],
                    "StockpileId"),
}
#: A board's ids are the game's own numbers, and the short event was released with a plain one.
PLAIN_IDS = {"stack", "step", "event"}
#: The members that are null unless another is set.
OPTIONAL = {"step.job": "has_job", "stack.site": "is_in_site", "kind.base": "is_variant",
            "worker_view.bed": "has_bed", "job_view.keep": "is_bill",
            "job_view.becomes": "reshapes"}
#: The counts that are not named after their arrays.
COUNTS = {"does": "type_count", "ranks": "type_count", "accepts": "kind_count"}
RENAMED = {"step.tool": "IsTool"}


def short(struct: str) -> str:
    return struct.removeprefix("throng_")


def look_up(table: dict[str, str], struct: str, member: Member) -> str:
    return table.get(f"{short(struct)}.{member.name}", table.get(member.name, ""))


def member_name(struct: str, member: Member) -> str:
    return look_up(RENAMED, struct, member) or pascal(member.name)


def is_flag(member: Member) -> bool:
    return member.type.base in ("uint8_t", "int32_t", "uint32_t") and (
        member.name in FLAGS or re.match("(is|has|in)_", member.name) is not None)


def meaning(struct: str, member: Member) -> str:
    """Returns the enum or the id that a member's numbers stand for, or ""."""
    if member.type.base in ("uint64_t", "throng_id_range"):
        return "" if short(struct) in PLAIN_IDS else look_up(ID_MEMBERS, struct, member)
    return "" if member.type.base == "char" else look_up(ENUM_MEMBERS, struct, member)


def public_comment(comment: str) -> str:
    """Rewords a C comment for a reader who knows only the C# names."""
    comment = re.sub(r"[^.]*THRONG_[^.]*\.", "", comment)  # The member's type says as much.
    comment = re.sub(r"`throng_colony_name` names", "The colony names", comment)
    comment = re.sub(r"With `(has_\w+|is_in_site|is_variant|is_bill|reshapes)`[.:]|"
                     r", with `is_in_site`", "", comment)
    comment = re.sub(r"`(?:throng_)?([a-z_]+)`", lambda name: f"`{pascal(name[1])}`", comment)
    comment = re.sub(r"^0 if (.*), and otherwise 1", r"False if \1", comment.strip())
    return comment[:1].upper() + comment[1:]
