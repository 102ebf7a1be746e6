"""Writes the public structs, which have C's layout, and the classes that copy C's answers."""

import re
import textwrap
from dataclasses import replace

from c_api import CType, Header, Member, Struct
from interop import layout_attributes, raw_field, raw_type
from names import (COUNTS, ELEMENTS, OPTIONAL, OWN_TEXTS, VALUES, VIEWS, is_flag, look_up,
                   meaning, member_name, public_comment, short)
from source import block, identifier, indent, summary


def presence_flags(struct: Struct) -> set[str]:
    """Returns the members that only say whether another is set."""
    return {look_up(OPTIONAL, struct.name, member) for member in struct.members}


def properties(struct: Struct, member: Member) -> list[str]:
    """Returns the properties that stand for a private field, or none if it can be public."""
    name, field = member_name(struct.name, member), identifier(member.name)
    kind = raw_type(member.type)
    if flag := look_up(OPTIONAL, struct.name, member):
        return block(f"public {kind}? {name}", [
            f"readonly get => {flag} != 0 ? {field} : null;",
            f"set => ({field}, {flag}) = (value ?? 0, Convert.ToByte(value.HasValue));"])
    if is_flag(member):
        return [f"public bool {name} {{ readonly get => {field} != 0; "
                f"set => {field} = Convert.ToByte(value); }}"]
    if member.type.length == 2:
        return [f"public readonly {kind} {name}{axis} => {field}[{i}];"
                for i, axis in enumerate("XY")]
    return []


def value_member(struct: Struct, member: Member) -> list[str]:
    if member.name.startswith("reserved") or member.name in presence_flags(struct):
        return [raw_field(member, "private")]
    comment = summary(public_comment(member.comment))
    if accessors := properties(struct, member):
        return [raw_field(member, "private"), *comment, *accessors]
    if member.type.stars or member.type.length:
        raise SystemExit(f"{struct.name}.{member.name} cannot be in a plain C# struct")
    kind = meaning(struct.name, member) or raw_type(member.type)
    return [*comment, f"public {kind} {member_name(struct.name, member)};"]


def to_string(name: str, members: list[str], modifiers: str) -> list[str]:
    """Returns a `ToString` that shows each public member among these lines of source."""
    names = re.findall(r"^public (?:readonly )?\S+ (\w+)", "\n".join(members), re.MULTILINE)
    pairs = ", ".join(f'("{one}",~{one})' for one in names)
    text = OWN_TEXTS.get(name, f'Description.Of("{name}", {pairs})')
    lines = [line.replace("~", " ") for line in textwrap.wrap(text + ";", 88)]
    head = ["", "/// <inheritdoc/>", f"public {modifiers} string ToString() =>"]
    return [*head, *indent(lines)] if text else []


def value_struct(struct: Struct) -> list[str]:
    name, about = VALUES[short(struct.name)]
    members = [line for member in struct.members for line in value_member(struct, member)]
    members += to_string(name, members, "override readonly")
    return [*summary(f"{about} {public_comment(struct.comment)}".strip()),
            layout_attributes(struct), *block(f"public unsafe partial struct {name}", members)]


def count_of(struct: Struct, array: Member) -> str:
    names = {member.name for member in struct.members}
    for count in (COUNTS.get(array.name, ""), array.name.removesuffix("s") + "_count"):
        if count in names:
            return count
    raise SystemExit(f"add the count of {struct.name}.{array.name} to COUNTS in names.py")


def is_array(member: Member) -> bool:
    return member.type.stars > (1 if member.type.base == "char" else 0)


def copy_of_array(struct: Struct, member: Member) -> tuple[str, str]:
    first, count = f"raw.{identifier(member.name)}", f"raw.{count_of(struct, member)}"
    if member.type.base == "char":
        return "string", f"Native.Texts({first}, {count})"
    base = short(member.type.base)
    if element := VIEWS[base][0] if base in VIEWS else ELEMENTS.get(base):
        return element, f"Native.ToArray({first}, {count}, one => new {element}(one))"
    if element := meaning(struct.name, member):
        return element, f"Native.ToArray(({element}*){first}, {count})"
    return raw_type(replace(member.type, stars=0)), f"Native.ToArray({first}, {count})"


def copy_of(struct: Struct, member: Member) -> tuple[str, str]:
    """Returns the type of a view's property, and the expression that reads it from `raw`."""
    field, kind = f"raw.{identifier(member.name)}", meaning(struct.name, member)
    if is_array(member):
        element, copy = copy_of_array(struct, member)
        return f"IReadOnlyList<{element}>", copy
    if member.type == CType("char", 1):
        return "string", f"Native.Text({field})"
    if member.type.base == "throng_id_range":
        return f"IdRange<{kind}>", f"new IdRange<{kind}>({field})"
    if flag := look_up(OPTIONAL, struct.name, member):
        return raw_type(member.type) + "?", f"raw.{flag} != 0 ? {field} : null"
    if is_flag(member):
        return "bool", f"{field} != 0"
    if kind.endswith("?"):
        return kind, f"{field} >= 0 ? ({kind[:-1]}){field} : null"
    return (kind, f"({kind}){field}") if kind else (raw_type(member.type), field)


def view_class(struct: Struct) -> list[str]:
    name, about = VIEWS[short(struct.name)]
    hidden = presence_flags(struct) | {count_of(struct, member) for member in struct.members
                                       if is_array(member) and member.type.base != "void"}
    assignments, members = [], []
    for member in struct.members:
        if member.name not in hidden and not member.name.startswith("reserved"):
            kind, copy = copy_of(struct, member)
            assignments.append(f"{member_name(struct.name, member)} = {copy};")
            members += [*summary(public_comment(member.comment)),
                        f"public {kind} {member_name(struct.name, member)} {{ get; }}"]
    members += to_string(name, members, "override")
    constructor = block(f"internal unsafe {name}(in {struct.name} raw)", assignments)
    return [*summary(f"{about} {public_comment(struct.comment)}".strip()),
            *block(f"public sealed class {name}", [*constructor, "", *members])]


def public_types(header: Header) -> list[list[str]]:
    return [value_struct(struct) if short(struct.name) in VALUES else view_class(struct)
            for struct in header.structs if short(struct.name) in VALUES | VIEWS]
