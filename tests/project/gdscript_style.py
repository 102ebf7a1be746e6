"""gdscript_style.py FILE... checks the layout, names and order of GDScript's style guide.

The rules have the names and limits of gdlint's defaults, and `# gdlint: disable=RULE` turns one off
for a file. gdlint itself is in neither Debian nor conda-forge. Godot checks syntax and types.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

SNAKE = r"[a-z][a-z0-9]*(_[a-z0-9]+)*"
PASCAL = r"([A-Z][a-z0-9]*)+"
UPPER = r"[A-Z][A-Z0-9]*(_[A-Z0-9]+)*"
ANNOTATIONS = r"(?:@\w+(?:\(.*?\))?\s+)*"
FUNCTION = re.compile(ANNOTATIONS + r"(?:static )?func (\w+)\((.*)\)[^()]*$")
# The first that matches a statement of a class: its rule for names, and the names that it allows.
NAMES = ((r"(?:static )?func (\w+)", "function-name", f"_on_{PASCAL}(_[a-z0-9]+)*|_?{SNAKE}"),
         (r"class_name (\w+)", "class-name", PASCAL),
         (r"class (\w+)", "sub-class-name", f"_?{PASCAL}"),
         (r"signal (\w+)", "signal-name", SNAKE),
         (r"enum (\w+)", "enum-name", PASCAL),
         (r"const (\w+).*= (?:pre)?load\(", "load-constant-name", f"_?({PASCAL}|{UPPER})"),
         (r"const (\w+)", "constant-name", f"_?{UPPER}"),
         (r"var (\w+).*= (?:pre)?load\(", "class-load-variable-name", f"{PASCAL}|_?{SNAKE}"),
         (r"(?:static )?var (\w+)", "class-variable-name", f"_?{SNAKE}"))
LOCAL_NAMES = ((r"var (\w+).*= preload\([^()]*\)$", "function-preload-variable-name", PASCAL),
               (r"var (\w+)", "function-variable-name", SNAKE),
               (r"const (\w+)", "constant-name", f"_?({PASCAL}|{UPPER})"),
               (r"for (\w+)", "loop-variable-name", f"_?{SNAKE}"))
# In the order in which a class has them.
SECTIONS = tuple(re.compile(pattern) for pattern in (
    r"@tool$", ANNOTATIONS + "class_name ", "extends ", "signal ", r"enum\b", "const ",
    "static var ", r"@export\w*(\(.*\))?\s+var ", "var [^_]", "var _", "@onready var [^_]",
    "@onready var _", ANNOTATIONS + "(static )?func "))
Fault = tuple[int, str]


@dataclass
class Statement:
    line: int
    text: str
    body: list["Statement"] = field(default_factory=list)

    def walk(self) -> Iterator["Statement"]:
        for child in self.body:
            yield child
            yield from child.walk()


def parse(source: str) -> Statement:
    """Returns the statements as a tree, without comments and with every string emptied."""
    text_or_comment = r'''"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*'''
    code = re.sub(text_or_comment, lambda found: "" if found[0][0] == "#"
                  else '""' + "\\\n" * found[0].count("\n"), source)
    stack = [(-1, Statement(0, "class"))]
    pending: list[str] = []
    for number, line in enumerate(code.splitlines(), 1):
        pending.append(line)
        whole = " ".join(part.strip().removesuffix("\\") for part in pending).strip()
        if line.endswith("\\") or sum(map(whole.count, "([{")) > sum(map(whole.count, ")]}")):
            continue
        if whole:
            depth = len(pending[0]) - len(pending[0].lstrip())
            while stack[-1][0] >= depth:
                stack.pop()
            statement = Statement(number + 1 - len(pending), whole)
            stack[-1][1].body.append(statement)
            stack.append((depth, statement))
        pending = []
    return stack[0][1]


def check_lines(source: str) -> Iterator[Fault]:
    loaded: set[str] = set()
    for number, line in enumerate(source.splitlines(), 1):
        paths = set(re.findall(r'\b(?:pre)?load\("([^"]*)"\)', line.split("#")[0]))
        rules = {"max-line-length": len(line) > 100,
                 "trailing-whitespace": line != line.rstrip(),
                 "mixed-tabs-and-spaces": re.match(r"\t* ", line),
                 "duplicated-load": paths & loaded,
                 "max-file-lines": number == 1001}
        yield from ((number, rule) for rule, is_broken in rules.items() if is_broken)
        loaded |= paths


def check_name(statement: Statement, rules: tuple[tuple[str, str, str], ...]) -> Iterator[Fault]:
    for declaration, rule, allowed in rules:
        if declared := re.match(ANNOTATIONS + declaration, statement.text):
            if not re.fullmatch(allowed, declared[1]):
                yield statement.line, rule
            return


def names_in_list(text: str) -> list[str]:
    """Returns the first word of each item of a list such as `a: int, b := f(1, 2)`."""
    while (flatter := re.sub(r"[(\[{][^()\[\]{}]*[)\]}]", "", text)) != text:
        text = flatter
    return re.findall(r"(?:^|,)\s*(?:\.\.\.)?(\w+)", text)


def check_block(block: Statement) -> Iterator[Fault]:
    has_returned = False
    for statement in block.body:
        keyword = re.split(r"\W", statement.text)[0]
        if keyword == "pass" and len(block.body) > 1:
            yield statement.line, "unnecessary-pass"
        if keyword in ("elif", "else") and has_returned:
            yield statement.line, f"no-{keyword}-return"
        returns = any(re.match(r"return\b", inner.text) for inner in statement.body)
        has_returned = returns and (keyword == "if" or keyword == "elif" and has_returned)
        yield from check_name(statement, LOCAL_NAMES)
        yield from check_block(statement)


def check_function(function: Statement, arguments: list[str]) -> Iterator[Fault]:
    words = [word for inner in function.walk() for word in re.findall(r"\w+", inner.text)]
    rules = {"function-arguments-number": len(arguments) > 10,
             "max-returns": words.count("return") > 6,
             "function-argument-name": any(not re.fullmatch(f"_?{SNAKE}", a) for a in arguments),
             "unused-argument": words and any(a[0] != "_" and a not in words for a in arguments)}
    yield from ((function.line, rule) for rule, is_broken in rules.items() if is_broken)
    yield from check_block(function)


def check_class(owner: Statement) -> Iterator[Fault]:
    reached = public_functions = 0
    for statement in owner.body:
        yield from check_name(statement, NAMES)
        section = next((index for index, pattern in enumerate(SECTIONS)
                        if pattern.match(statement.text)), reached)
        if section < reached:
            yield statement.line, "class-definitions-order"
        reached = max(reached, section)
        if function := FUNCTION.match(statement.text):
            public_functions += function[1][0] != "_"
            yield from check_function(statement, names_in_list(function[2]))
        elif elements := re.match(r"enum\b.*?\{(.*)\}", statement.text):
            if not all(re.fullmatch(UPPER, name) for name in names_in_list(elements[1])):
                yield statement.line, "enum-element-name"
        elif re.match(ANNOTATIONS + "class ", statement.text):
            yield from check_class(statement)
    if public_functions > 20:
        yield max(owner.line, 1), "max-public-methods"


def check(source: str) -> list[Fault]:
    disabled = ",".join(re.findall(r"# *gdlint *: *disable *= *(.*)", source))
    return sorted(fault for fault in (*check_lines(source), *check_class(parse(source)))
                  if fault[1] not in re.findall(r"[a-z-]+", disabled))


if __name__ == "__main__":
    faults = [f"{path}:{line}: {rule}"
              for path in sys.argv[1:] for line, rule in check(Path(path).read_text())]
    sys.exit("\n".join(faults) or 0)
