"""Reads the declarations of the C API, with their comments, from clang's syntax tree."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
HEADERS = ROOT / "bindings/c/include/throng"
CLANG = "clang-19"

Node = dict[str, Any]


@dataclass(frozen=True)
class CType:
    """A type without its qualifiers: `base`, then `stars` pointers, or an array of `length`."""

    base: str
    stars: int = 0
    length: int = 0
    #: The parameters of a pointer to a function, whose result the other members describe.
    parameters: tuple["CType", ...] | None = None


@dataclass(frozen=True)
class Member:
    """A member of a struct, or a parameter of a function."""

    name: str
    type: CType
    comment: str


@dataclass(frozen=True)
class Struct:
    name: str
    members: list[Member]
    comment: str


@dataclass(frozen=True)
class Function:
    name: str
    result: CType
    parameters: list[Member]
    comment: str


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    comment: str


@dataclass
class Header:
    """What one header declares itself. The C enums have no names."""

    name: str
    text: str
    enums: list[list[Constant]] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    callbacks: list[Member] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


def read_type(text: str) -> CType:
    result, is_function, parameters = text.partition("(*)")
    if is_function:
        returned = read_type(result)
        return CType(returned.base, returned.stars,
                     parameters=tuple(map(read_type, parameters.strip("()").split(","))))
    base, *length = re.findall(r"\w+", re.sub(r"\b(const|struct)\b", "", text))
    return CType(base, text.count("*"), int(length[0]) if length else 0)


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") == kind]


def descendants(node: Node) -> Iterator[Node]:
    for child in node.get("inner", []):
        yield child
        yield from descendants(child)


def read_comment(node: Node) -> str:
    return " ".join(word for comment in children(node, "FullComment")
                    for part in descendants(comment) for word in part.get("text", "").split())


def read_member(node: Node) -> Member:
    return Member(node["name"], read_type(node["type"]["qualType"]), read_comment(node))


def read_constant(node: Node) -> Constant:
    values = [part["value"] for part in descendants(node) if part["kind"] == "ConstantExpr"]
    if not values:
        raise SystemExit(f"{node['name']} needs an explicit value")
    return Constant(node["name"], int(values[0]), read_comment(node))


def add_declaration(header: Header, node: Node) -> None:
    if node["kind"] == "EnumDecl":
        header.enums.append(list(map(read_constant, children(node, "EnumConstantDecl"))))
    elif node["kind"] == "RecordDecl" and node.get("completeDefinition"):
        members = list(map(read_member, children(node, "FieldDecl")))
        header.structs.append(Struct(node["name"], members, read_comment(node)))
    elif node["kind"] == "TypedefDecl" and "(*)" in node["type"]["qualType"]:
        header.callbacks.append(read_member(node))
    elif node["kind"] == "FunctionDecl":
        result = read_type(node["type"]["qualType"].partition("(")[0])
        parameters = list(map(read_member, children(node, "ParmVarDecl")))
        header.functions.append(Function(node["name"], result, parameters, read_comment(node)))


def read_headers() -> list[Header]:
    """Returns the parts of throng.h in the order in which it includes them."""
    main = HEADERS / "throng.h"
    paths = [HEADERS / name for name in re.findall(r'#include "(.+)"', main.read_text())]
    headers = {path.name: Header(path.stem, path.read_text()) for path in paths}
    tree = subprocess.check_output([CLANG, "-xc", "-ffreestanding", "-fsyntax-only", "-Xclang",
                                    "-ast-dump=json", str(main)])
    header = None
    for node in json.loads(tree)["inner"]:
        if "file" in node["loc"]:  # clang names a file only where it differs from the last one.
            header = headers.get(Path(node["loc"]["file"]).name)
        if header is not None:
            add_declaration(header, node)
    return list(headers.values())
