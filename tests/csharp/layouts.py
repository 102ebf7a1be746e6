"""The layouts of structs: as clang gives them, as a runtime prints them, and as computed.

Each is a dictionary of a struct's size and its members' names, offsets and sizes, by its name in C.
"""

import re
import tempfile
from pathlib import Path

from hosts import ROOT, run

HEADER = ROOT / "bindings/c/include/throng/throng.h"
SIZES = {"Byte": 1, "SByte": 1, "Int16": 2, "UInt16": 2, "Int32": 4, "UInt32": 4, "Single": 4,
         "Int64": 8, "UInt64": 8, "Double": 8}


def plain(name):
    return name.replace("_", "").lower()


def clang(target, *arguments):
    return run("clang-19", f"--target={target}", "-xc", "-ffreestanding", *arguments)


def of_c(target):
    dump = clang(target, "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete", HEADER)
    structs = {name: (int(size), re.findall(r"^ *(\d+) \|   \S.*?(\w+)$", members, re.M))
               for name, members, size in
               re.findall(r"0 \| struct (throng_\w+)\n(.*?)\[sizeof=(\d+)", dump, re.S)}
    # The dump has no sizes of members, without which a short last one would hide in the padding.
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "sizes.c")
        source.write_text("".join(f"int {name}__{member} = sizeof((({name}*)0)->{member});\n"
                                  for name, (_, members) in structs.items()
                                  for _, member in members))
        code = clang(target, "-include", HEADER, "-S", "-emit-llvm", "-o-", source)
    sizes = dict(re.findall(r"^@(\w+) = .* i32 (\d+)", code, re.M))
    return {name: (size, [(plain(member), int(offset), int(sizes[f"{name}__{member}"]))
                          for offset, member in members])
            for name, (size, members) in structs.items()}


def read(printed):
    """Returns each struct's size and fields from what Tests/Layouts.cs has printed."""
    structs = {}
    for words in map(str.split, printed.splitlines()):
        if words[0] == "struct":
            structs[words[1]] = (int(words[2]), fields := [])
        else:
            fields.append((plain(words[0]), int(words[1]), words[2], int(words[3])))
    return structs


def measured(structs, pointer):
    sizes = SIZES | {"pointer": pointer} | {name: size for name, (size, _) in structs.items()}
    return {name: (size, [(field, offset, sizes[kind] * count)
                          for field, offset, kind, count in fields])
            for name, (size, fields) in structs.items()}


def computed(structs, pointer, alignment_of_long):
    """Lays the fields out in sequence, as a runtime with these two properties does."""
    def lay_out(kind):
        if kind not in structs:
            size = SIZES.get(kind, pointer)
            return size, min(size, alignment_of_long), []
        end, widest, members = 0, 1, []
        for field, _, inner, count in structs[kind][1]:
            size, alignment, _ = lay_out(inner)
            members.append((field, end + -end % alignment, size * count))
            end, widest = sum(members[-1][1:]), max(widest, alignment)
        return end + -end % widest, widest, members

    return {name: lay_out(name)[::2] for name in structs}


def differences(csharp, c):
    return [f"{name}: C# has {csharp.get(name)}, but C has {c.get(name)}"
            for name in sorted(csharp | c) if csharp.get(name) != c.get(name)]
