#!/usr/bin/env python3
"""Writes bindings/csharp/Generated from the C headers and the reference of commands."""

import argparse
from pathlib import Path

from c_api import ROOT, read_headers
from commands import command_types
from enums import enum_types
from ids import id_types
from interop import interop_types
from source import pascal, source_file
from structs import public_types

FOLDER = ROOT / "bindings/csharp/Generated"
USINGS = ["System", "System.Collections.Generic", "System.Runtime.InteropServices",
          "Throng.Interop"]


def generate() -> dict[Path, str]:
    headers = read_headers()
    files = {pascal(header.name): source_file(
        f"{header.name}.h", USINGS,
        {"Throng": public_types(header), "Throng.Interop": interop_types(header)})
        for header in headers}
    files["Enums"] = source_file("the C headers", ["System"], {"Throng": enum_types(headers)})
    files["Ids"] = source_file("ids.py", ["System"], {"Throng": id_types()})
    files["Commands"] = source_file("docs/commands.md", ["System.Collections.Generic"],
                                    {"Throng.Commands": command_types()})
    return {FOLDER / f"{name}.g.cs": text for name, text in files.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a file is stale")
    is_check = parser.parse_args().check
    wanted = generate()
    present = {path: path.read_text() for path in FOLDER.glob("*.g.cs")}
    stale = sorted(path for path in wanted | present if wanted.get(path) != present.get(path))
    if is_check and stale:
        raise SystemExit("run bindings/csharp/tools/generate.py, since these are stale: "
                         + ", ".join(path.name for path in stale))
    for path in stale:
        if path in wanted:
            path.write_text(wanted[path])
        else:
            path.unlink()


if __name__ == "__main__":
    main()
