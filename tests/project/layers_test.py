"""No file includes what the layer table in cmake/layers.cmake does not allow."""

import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TABLE = {name: values.split() for name, values in
         re.findall(r"set\(THRONG_(\w+)([^)]*)\)", (ROOT / "cmake/layers.cmake").read_text())}
# A module may name these in one file, which keeps the operating system from the rest of it.
SYSTEM_HEADERS = ("pthread.h", "sched.h", "sys/mman.h", "windows.h")
DEFINITION = r"(?:struct|class|enum class) (?:alignas\(\S+\) )?(\w+)(?: final)? [:{]"


def usable_by(module):
    return {module}.union(*(usable_by(used) for used in TABLE[f"USES_{module}"]))


def fault(file, module, header):
    """Why `file` may not include `header`, if it may not. `module` is None outside the modules."""
    parts = header.split("/")
    if parts[0] == "throng":
        if module is None:
            return "only public headers are for programs" if "detail" in parts else None
        if parts[1] not in usable_by(module):
            return f"{module} does not use {parts[1]}"
        if "detail" in parts and parts[1] not in (module, "core"):
            return f"that is private to {parts[1]}"
        return None
    if ".." in parts:
        return "that leaves its folder"
    is_standard = re.fullmatch("[a-z_]+", header)
    is_own = any((folder / header).exists() for folder in file.parents[:2])
    is_system = file.name == "platform.cpp" and header in SYSTEM_HEADERS
    if is_standard or is_own or is_system or module is None:
        return None
    if module in TABLE["MAY_USE_THIRD_PARTY"] and "include" not in file.parts[-4:]:
        return None
    return "third-party headers are not allowed here"


def violations(root):
    folders = {folder: folder.name for parent in ("include/throng", "src")
               for folder in (root / parent).glob("*/")}
    folders |= {root / name: None for name in ("apps", "bench", "bindings", "examples")}
    found = []
    for folder, module in folders.items():
        if module is not None and module not in TABLE["MODULES"]:
            found.append(f"{module} is not in the table")
            continue
        for file in folder.rglob("*.[ch]pp"):
            for header in re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', file.read_text(), re.M):
                if reason := fault(file, module, header):
                    found.append(f"{file.relative_to(root)} includes {header}: {reason}")
    return found


def types_defined_in(file):
    namespaces = []
    for line in file.read_text().splitlines():
        if opened := re.match(r"namespace ?([\w:]*) ?\{", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif all(namespaces) and (name := re.match(DEFINITION, line)):
            yield "::".join([*namespaces, name[1]])


class Layers(unittest.TestCase):
    def test_the_project_keeps_to_the_table(self):
        self.assertEqual(violations(ROOT), [])

    def test_no_two_types_share_a_name(self):
        """Modules share `detail`, and the linker would merge their templates without a word."""
        names = Counter(name for folder in ("include", "src")
                        for file in (ROOT / folder).rglob("*.[ch]pp")
                        for name in types_defined_in(file))
        self.assertIn("throng::detail::Alarm", names)
        self.assertEqual([name for name, count in names.items() if count > 1], [])

    def test_each_kind_of_violation_is_found(self):
        for name, header in (("src/jobs/a.cpp", "throng/nav/grid.hpp"),
                             ("include/throng/core/a.hpp", "throng/tasks/executor.hpp"),
                             ("src/colony/a.cpp", "../jobs/index.hpp"),
                             ("src/colony/a.cpp", "throng/jobs/detail/a.hpp"),
                             ("src/nav/a.cpp", "fmt/format.h"),
                             ("src/tasks/a.cpp", "pthread.h"),
                             ("include/throng/io/a.hpp", "toml++/toml.h"),
                             ("apps/throng/a.cpp", "throng/core/detail/pool.hpp"),
                             ("src/stray/a.cpp", "vector")):
            with self.subTest(name=name, header=header), tempfile.TemporaryDirectory() as folder:
                file = Path(folder, name)
                file.parent.mkdir(parents=True)
                file.write_text(f'#include "{header}"\n')
                self.assertEqual(len(violations(Path(folder))), 1)


if __name__ == "__main__":
    unittest.main()
