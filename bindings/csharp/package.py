#!/usr/bin/env python3
"""Makes Throng's NuGet package and its Unity package, with the native libraries that are there."""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
VERSION = re.findall(r"throng VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text())[0]
UNITY_NAME = "org.throng.throng"
SAMPLES = {"Colony": "Colonists build a wall on a Tilemap.",
           "Paths": "An object walks round the tiles of a Tilemap."}
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter",
             ".json": "PackageManifestImporter"}


@dataclass(frozen=True)
class Platform:
    """A folder of native libraries. NuGet's name for it is the folder's."""

    library: str
    #: Unity's group and name for the player, if it has one.
    player: tuple[str, str] | None = None
    cpu: str = "AnyCPU"
    #: The system whose Unity editor loads it.
    editor: str = ""


PLATFORMS = {"linux-x64": Platform("libthrong_c.so", ("Standalone", "Linux64"), "x86_64", "Linux"),
             "linux-arm64": Platform("libthrong_c.so"),
             "win-x64": Platform("throng_c.dll", ("Standalone", "Win64"), "x86_64", "Windows"),
             "osx": Platform("libthrong_c.dylib", ("Standalone", "OSXUniversal"), "AnyCPU", "OSX"),
             "web": Platform("libthrong_c.a", ("WebGL", "WebGL"))}


def dotnet_environment() -> dict[str, str]:
    """Prefers the SDK that `dev` installs, and keeps it offline and out of the home folder."""
    environment = os.environ | {
        "DOTNET_CLI_HOME": str(ROOT / "build/csharp/home"), "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1", "DOTNET_NOLOGO": "1",
        "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    own = ROOT / "build/dotnet-sdk/lib/dotnet"
    if own.is_dir():
        environment |= {"DOTNET_ROOT": str(own), "PATH": f"{own}{os.pathsep}{os.environ['PATH']}"}
    if not shutil.which("dotnet", path=environment["PATH"]):
        sys.exit("C# needs the .NET 8 SDK, on the PATH or in build/dotnet-sdk")
    return environment


def stage(folder: Path, native: Path, contents: dict[Path, str]) -> None:
    """Copies files to their places, with the C# manual as the readme."""
    contents |= {ROOT / "docs/csharp.md": "README.md"}
    if (native / "THIRD-PARTY.txt").exists():
        contents |= {native / "THIRD-PARTY.txt": "THIRD-PARTY.txt"}
    pairs = [f"{os.path.relpath(source, ROOT)}={place}" for source, place in contents.items()]
    subprocess.run([sys.executable, "-B", ROOT / "packaging/manual.py", folder, *pairs], check=True)


def pack_nuget(native: Path, platforms: list[str], output: Path) -> None:
    libraries = {native / name / PLATFORMS[name].library:
                 f"runtimes/{name}/native/{PLATFORMS[name].library}"
                 for name in platforms if name != "web"}  # .NET cannot load a static library.
    with tempfile.TemporaryDirectory() as folder:
        stage(Path(folder), native, {ROOT / "LICENSE": "LICENSE.txt", **libraries})
        subprocess.run(["dotnet", "pack", HERE / "Throng.csproj", "--output", output, "-m:1",
                        "--disable-build-servers", "--verbosity", "quiet"],
                       env=dotnet_environment() | {"PackageContents": folder}, check=True)


def plugin_importer(platform: Platform) -> str:
    """Enables a library for its own player and editor, and for no other."""
    def entry(group: str, name: str, is_enabled: bool, **settings: str) -> str:
        lines = "".join(f"\n        {key}: {value}" for key, value in settings.items())
        return (f"  - first:\n      {group}: {name}\n    second:\n"
                f"      enabled: {int(is_enabled)}\n      settings:{lines or ' {}'}\n")

    players = [other.player for other in PLATFORMS.values() if other.player]
    return "".join([
        "PluginImporter:\n  serializedVersion: 2\n  isPreloaded: 0\n  platformData:\n",
        entry("Any", "", False),
        entry("Editor", "Editor", bool(platform.editor), CPU=platform.cpu,
              DefaultValueInitialized="true", OS=platform.editor or "AnyOS"),
        *(entry(*player, player == platform.player,
                CPU=platform.cpu if player == platform.player else "None")
          for player in [*players, ("Standalone", "Win")])])


def write_meta(path: Path, package: Path) -> None:
    """The GUID follows from the path, so that a game's references survive an upgrade."""
    place = path.relative_to(package)
    guid = hashlib.sha256(f"{UNITY_NAME}/{place.as_posix()}".encode()).hexdigest()[:32]
    if path.is_dir():
        importer = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
    elif place.parts[0] == "Plugins":
        importer = plugin_importer(PLATFORMS[place.parts[1]])
    else:
        importer = IMPORTERS.get(path.suffix, "TextScriptImporter") + ":\n  externalObjects: {}\n"
    Path(f"{path}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{importer}")


def unity_manifest() -> dict[str, object]:
    return {"name": UNITY_NAME, "version": VERSION, "displayName": "Throng", "unity": "2021.2",
            "description": "A simulation core for colony games: paths, a job board and colonies.",
            "license": "MIT", "author": {"name": "The Throng authors"},
            "samples": [{"displayName": name, "description": about, "path": f"Samples~/{name}"}
                        for name, about in SAMPLES.items()]}


def pack_unity(native: Path, platforms: list[str], output: Path) -> None:
    sources = {path: f"Runtime/{path.relative_to(HERE).as_posix()}"
               for path in [*HERE.glob("*/*.cs"), HERE / "Throng.asmdef"]}
    libraries = {native / name / PLATFORMS[name].library:
                 f"Plugins/{name}/{PLATFORMS[name].library}"
                 for name in platforms if PLATFORMS[name].player}
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "package")
        stage(package, native, {
            ROOT / "LICENSE": "LICENSE.md", ROOT / "CHANGELOG.md": "CHANGELOG.md",
            ROOT / "docs": "Documentation~", ROOT / "examples/unity": "Samples~",
            **sources, **libraries})
        (package / "package.json").write_text(json.dumps(unity_manifest(), indent=2) + "\n")
        for path in list(package.rglob("*")):
            # Unity passes over a folder whose name ends in ~, but copies samples out of theirs.
            if path.name != "Samples~" and path.relative_to(package).parts[0] != "Documentation~":
                write_meta(path, package)
        archive = shutil.make_archive(f"{folder}/unity", "gztar", folder, "package",
                                      owner="root", group="root")
        shutil.move(archive, output / f"{UNITY_NAME}-{VERSION}.tgz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native", type=Path, help=f"has some of the folders {', '.join(PLATFORMS)}")
    parser.add_argument("output", type=Path, help="the folder for the two packages")
    arguments = parser.parse_args()
    native, output = arguments.native.resolve(), arguments.output.resolve()
    platforms = [name for name, platform in PLATFORMS.items()
                 if (native / name / platform.library).exists()]
    if not platforms:
        sys.exit(f"{native} has no native library, such as linux-x64/libthrong_c.so")
    output.mkdir(parents=True, exist_ok=True)
    pack_nuget(native, platforms, output)
    pack_unity(native, platforms, output)


if __name__ == "__main__":
    main()
