"""The compilers and runtimes that the C# tests use."""

import functools
import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bindings/csharp"))
from package import dotnet_environment  # noqa: E402

LIBRARY = Path(os.environ.get("THRONG_LIBRARY", ROOT / "build/release/lib/libthrong_c.so"))
BUILD = ROOT / "build/csharp"
ENVIRONMENT = dotnet_environment()
DOTNET = Path(shutil.which("dotnet", path=ENVIRONMENT["PATH"])).resolve().parent
QUIET_BUILD = ["-m:1", "--disable-build-servers", "--verbosity", "quiet"]
CAN_RUN_X86 = platform.machine() == "x86_64"
#: Mono, and the libraries that its runtime loads beside the C library.
MONO_PACKAGES = ["mono-devel", "mono-runtime-common", "mono-runtime-sgen", "libcom-err2",
                 "libgssapi-krb5-2", "libk5crypto3", "libkeyutils1", "libkrb5-3", "libkrb5support0",
                 "zlib1g"]


def run(*command, cwd=None, **variables):
    """Returns what a command has printed, and fails with that if it does."""
    result = subprocess.run(list(map(str, command)), cwd=cwd, text=True, capture_output=True,
                            env=ENVIRONMENT | {name: str(text) for name, text in variables.items()},
                            timeout=300)
    if result.returncode != 0:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def compile_csharp(output, sources, *options):
    """Calls the compiler itself, as Unity does."""
    compiler = max(DOTNET.glob("sdk/*/Roslyn/bincore/csc.dll"))
    standard = DOTNET / "packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll"
    run("dotnet", compiler, "-nologo", "-warnaserror", f"-r:{standard}", f"-out:{output}", *options,
        *sources)
    return output


@functools.cache
def tests_program():
    run("dotnet", "build", ROOT / "tests/csharp/Tests", "-c", "Release", *QUIET_BUILD)
    return BUILD / "bin/Tests/release/Tests.dll"


@functools.cache
def mono_parts():
    """Unpacks Debian's 32-bit Mono, and the facade of .NET Standard, without installing either.

    The first would replace the system's Mono, and the second comes with 140 other packages.
    """
    parts, apt = BUILD / "mono", BUILD / "apt"
    if not parts.exists():
        shutil.rmtree(apt, ignore_errors=True)
        (apt / "lists/partial").mkdir(parents=True)
        (apt / "status").touch()
        options = [f"-o{option}" for option in (
            "APT::Architecture=i386", "APT::Architectures=i386", f"Dir::Cache={apt}",
            f"Dir::State::Lists={apt}/lists", f"Dir::State::status={apt}/status")]
        run("apt-get", "-qq", *options, "update")
        run("apt-get", "-qq", *options, "download", *MONO_PACKAGES, cwd=apt)
        for package in apt.glob("*.deb"):
            run("dpkg-deb", "--extract", package, apt / "root")
        (apt / "root").rename(parts)
        shutil.rmtree(apt)
    return parts


def on_dotnet(program, *arguments, **variables):
    config = BUILD / "net8.runtimeconfig.json"
    framework = {"name": "Microsoft.NETCore.App", "version": "8.0.0"}
    config.write_text(json.dumps({"runtimeOptions": {"framework": framework}}))
    return run("dotnet", "exec", "--runtimeconfig", config, program, *arguments,
               LD_LIBRARY_PATH=LIBRARY.parent, **variables)


def on_mono(program, *arguments, **variables):
    return run("mono", program, *arguments, MONO_PATH=mono_parts() / "usr/lib/mono/4.5/Facades",
               **{"LD_LIBRARY_PATH": LIBRARY.parent} | variables)


def on_mono_x86(program, *arguments, library_folder=""):
    parts = mono_parts()
    libraries = [*map(str, parts.glob("**/i386-linux-gnu")), str(library_folder)]
    return run(parts / "usr/bin/mono-sgen", program, *arguments, MONO_CFG_DIR="/etc",
               MONO_PATH=f"/usr/lib/mono/4.5:{parts}/usr/lib/mono/4.5/Facades",
               LD_LIBRARY_PATH=":".join(filter(None, libraries)))
