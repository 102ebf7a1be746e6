"""Writes the C API's constants as enums."""

import re

from c_api import ROOT, Constant, Header
from names import ENUMS, EVENT_KIND, INTERNAL_ENUMS, RULES, EnumName, public_comment
from source import block, pascal, summary

#: The value and the comment of each member, by its name.
Members = dict[str, tuple[str, str]]


def members_of(enum: EnumName, constants: list[Constant]) -> Members:
    members = {}
    for constant in constants:
        value = f"1 << {constant.value.bit_length() - 1}" if enum.is_flags else str(constant.value)
        members[enum.member(constant.name)] = (value, public_comment(constant.comment))
    return members


def colony_rules(board_rules: Members) -> Members:
    """Returns the rules that a colony takes by name, and for which C has no constant."""
    source = (ROOT / "include/throng/jobs/rules.hpp").read_text()
    names = re.findall(r'"(\w+)"', source.partition("rule_names{")[2].partition("}")[0])
    return {pascal(name): (f"1 << {bit}", "Only a colony has this rule.")
            for bit, name in enumerate(names) if pascal(name) not in board_rules}


def event_sets(kinds: Members, headers: list[Header]) -> Members:
    default = re.findall(r"THRONG_DEFAULT_EVENTS UINT64_C\((\w+)\)",
                         "".join(header.text for header in headers))[0]
    return {"None": ("0", ""),
            **{name: (f"1UL << {value}", comment) for name, (value, comment) in kinds.items()},
            "Default": (default, "The kinds that a new colony reports."),
            "All": (f"(1UL << {len(kinds)}) - 1", "Enough to keep an exact copy of the world.")}


def enum_type(enum: EnumName, members: Members) -> list[str]:
    access = "internal" if enum.name in INTERNAL_ENUMS else "public"
    body = [line for name, (value, comment) in members.items()
            for line in (*summary(comment), f"{name} = {value},")]
    return [*summary(enum.summary), *(["[Flags]"] if enum.is_flags else []),
            *block(f"{access} enum {enum.name} : {enum.base}", body)]


def enum_types(headers: list[Header]) -> list[list[str]]:
    members: dict[str, Members] = {RULES.name: {"None": ("0", "")}}
    for constants in (constants for header in headers for constants in header.enums):
        if constants[0].name not in ENUMS:
            raise SystemExit(f"add the enum of {constants[0].name} to ENUMS in names.py")
        enum = ENUMS[constants[0].name]
        members.setdefault(enum.name, {}).update(members_of(enum, constants))
    members[RULES.name] |= colony_rules(members[RULES.name])
    enums = {enum.name: enum for enum in ENUMS.values()}
    sets = EnumName("EventKinds", "ulong", "", "A set of kinds of event.", is_flags=True)
    return [*(enum_type(enum, members[name]) for name, enum in enums.items()),
            enum_type(sets, event_sets(members[EVENT_KIND.name], headers))]
