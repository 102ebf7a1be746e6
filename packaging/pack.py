"""Makes the archives of the Godot add-on, its demo and the C library from built libraries."""

import argparse
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from manual import ROOT, stage

GODOT = ROOT / "bindings/godot"
ZIG = ROOT / "build/zig/lib/zig"
EMSCRIPTEN = ROOT / "build/emscripten/lib/emscripten-4.0.9"
PLATFORMS = ("linux-x64", "linux-arm64", "win-x64", "osx", "web")


def runtime_licences(platforms: Iterable[str]) -> dict[str, Path]:
    """Returns the licences of what the toolchains link into the libraries of these platforms."""
    licences = {}
    for platform in platforms:
        llvm = EMSCRIPTEN / "system/lib" if platform == "web" else ZIG
        licences["LLVM's libc++, libc++abi and libunwind"] = llvm / "libcxx/LICENSE.TXT"
        if platform == "win-x64":
            licences["The mingw-w64 runtime"] = ZIG / "libc/mingw/COPYING"
        if platform == "web":
            licences["Emscripten"] = EMSCRIPTEN / "LICENSE"
            licences["musl"] = EMSCRIPTEN / "system/lib/libc/musl/COPYRIGHT"
    return licences


def write_notices(file: Path, licences: Mapping[str, Path]) -> None:
    parts = [f"{name}\n{'=' * len(name)}\n\n{path.read_text()}" for name, path in licences.items()]
    file.write_text("\n\n".join(["Throng's libraries contain code from these projects.", *parts]))


def stage_addon(project: Path, libraries: Iterable[Path], platforms: list[str],
                more: Mapping[Path, str]) -> None:
    """Puts the add-on, its manual and `more` into the folder of a Godot project."""
    addon = "addons/throng"
    stage(project, {GODOT / "addon": addon,
                    ROOT / "docs": f"{addon}/docs",
                    ROOT / "docs/godot.md": f"{addon}/godot.md",
                    ROOT / "CHANGELOG.md": f"{addon}/docs/CHANGELOG.md",
                    ROOT / "LICENSE": f"{addon}/LICENSE",
                    **{library: f"{addon}/bin/{library.name}" for library in libraries}, **more})
    (project / addon / "docs/.gdignore").touch()  # Or its pictures would be exported with a game.
    headers = {"toml++": Path("/usr/share/doc/libtomlplusplus-dev/copyright"),
               "fmt": Path("/usr/share/doc/libfmt-dev/copyright")}
    write_notices(project / addon / "THIRD-PARTY.txt", headers | runtime_licences(platforms))


def pack_godot(output: Path, libraries: list[Path], platforms: list[str]) -> None:
    tutorial_art = {file: f"addons/throng/art/{file.name}"
                    for file in (GODOT / "demo/art").glob("*") if file.suffix in (".png", ".tres")}
    for name, top, more in (("throng-godot", "", tutorial_art),
                            ("throng-godot-demo", "throng-demo", {GODOT / "demo": "."})):
        with tempfile.TemporaryDirectory() as folder:
            stage_addon(Path(folder, top), libraries, platforms, more)
            shutil.make_archive(str(output / name), "zip", folder)


def pack_c(output: Path, platform: str) -> None:
    name = f"throng-c-{platform}"
    with tempfile.TemporaryDirectory() as folder:
        stage(Path(folder, name), {
            output / "native" / platform: "lib", output / "lua": "lua",
            ROOT / "bindings/c/include": "include", ROOT / "docs": "docs",
            ROOT / "docs/c-api.md": "README.md",
            **{ROOT / path: path
               for path in ("CHANGELOG.md", "LICENSE", "examples/hello_c", "examples/love")}})
        write_notices(Path(folder, name, "THIRD-PARTY.txt"), runtime_licences([platform]))
        shutil.make_archive(str(output / name), "gztar" if "linux" in platform else "zip", folder,
                            name, owner="root", group="root")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the folder for the archives")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--platforms", nargs="+", choices=PLATFORMS,
                        help="those that build-platform has put into that folder")
    source.add_argument("--addon", type=Path, help="pack only the add-on, with this one library")
    arguments = parser.parse_args()
    output, platforms = arguments.output.resolve(), arguments.platforms
    if arguments.addon:
        pack_godot(output, [arguments.addon], [])
        return
    pack_godot(output, [library for platform in platforms
                        for library in (output / "godot" / platform).iterdir()], platforms)
    write_notices(output / "native/THIRD-PARTY.txt", runtime_licences(platforms))
    for platform in platforms:
        pack_c(output, platform)


if __name__ == "__main__":
    main()
