"""No file includes what the layer table in cmake/layers.cmake does not allow."""

import graphlib
import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TABLE = {name: values.split() for name, values in
         re.findall(r"set\(THRONG_(\w+)([^)]*)\)", (ROOT / "cmake/layers.cmake").read_text())}
# A module may name these in one file, which keeps the system or the processor from the rest of it.
SYSTEM_HEADERS = {"platform.cpp": ("pthread.h", "sched.h", "sys/mman.h", "windows.h"),
                  "lanes.hpp": ("emmintrin.h",)}
DEFINITION = r"(?:struct|class|enum class) (?:alignas\(\S+\) )?(\w+)(?: final)? [:{]"


def usable_by(module):
    return {module}.union(*(usable_by(used) for used in TABLE[f"USES_{module}"]))


def includes_of(file):
    return re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', file.read_text(), re.M)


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
    is_system = header in SYSTEM_HEADERS.get(file.name, ())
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
            for header in includes_of(file):
                if reason := fault(file, module, header):
                    found.append(f"{file.relative_to(root)} includes {header}: {reason}")
    return found


def folder_faults(source, folders):
    """Says where a module's own headers break the order of its folders, or go in a cycle. A header
    and its source count as one."""
    def rank(path):
        return folders.index(path.parts[0]) if len(path.parts) > 1 else len(folders)

    found, needs = [], {}
    for file in source.rglob("*.[ch]pp"):
        own = file.relative_to(source)
        for header in map(Path, includes_of(file)):
            if not (source / header).exists() or header.with_suffix("") == own.with_suffix(""):
                continue
            needs.setdefault(own.with_suffix(""), set()).add(header.with_suffix(""))
            if rank(header) > rank(own):
                found.append(f"{own} includes {header}, of a later folder")
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as cycle:
        found.append("these include each other: " + ", ".join(map(str, cycle.args[1])))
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

    def test_the_folders_of_a_module_form_layers(self):
        for module in ("nav", "jobs", "colony"):
            self.assertEqual(folder_faults(ROOT / "src" / module, TABLE[f"FOLDERS_{module}"]), [])

    def test_a_cycle_and_an_include_of_a_later_folder_are_found(self):
        for files, part in (({"low/a.hpp": "high/b.hpp", "high/b.hpp": "vector"}, "a later folder"),
                            ({"low/a.cpp": "low/b.hpp", "low/b.cpp": "low/a.hpp",
                              "low/a.hpp": "vector", "low/b.hpp": "vector"}, "each other")):
            with self.subTest(part), tempfile.TemporaryDirectory() as folder:
                for name, header in files.items():
                    Path(folder, name).parent.mkdir(exist_ok=True)
                    Path(folder, name).write_text(f'#include "{header}"\n')
                [found] = folder_faults(Path(folder), ["low", "high"])
                self.assertIn(part, found)

    def test_no_two_types_share_a_name(self):
        """Modules share `detail`, and the linker would merge their templates without a word."""
        names = Counter(name for folder in ("include", "src")
                        for file in (ROOT / folder).rglob("*.[ch]pp")
                        for name in set(types_defined_in(file)))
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
