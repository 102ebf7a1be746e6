#!/usr/bin/env python3
"""C# on .NET 8 and Mono: the wrapper, its layouts, its packages and its samples.

THRONG_LIBRARY names libthrong_c.so, if it is not the release build's. With THRONG_LIBRARY_X86, a
32-bit one, the wrapper's tests also run in a 32-bit Mono.
"""

import json
import os
import re
import shutil
import sys
import tarfile
import tempfile
import unittest
import zipfile
from pathlib import Path

sys.dont_write_bytecode = True
import layouts  # noqa: E402
from hosts import (CAN_RUN_X86, LIBRARY, QUIET_BUILD, ROOT, compile_csharp,  # noqa: E402
                   on_dotnet, on_mono, on_mono_x86, run, tests_program)

ALL_PASSED = r"^(\d+) of \1 passed\n$"
#: The size of a pointer and the alignment of a 64-bit number, by clang's name for the platform.
TARGETS = {"x86_64-linux-gnu": (8, 8), "aarch64-linux-gnu": (8, 8), "x86_64-windows-msvc": (8, 8),
           "arm64-apple-macos": (8, 8), "i686-linux-gnu": (4, 4), "i686-windows-msvc": (4, 8),
           "armv7-linux-androideabi": (4, 8), "wasm32-emscripten": (4, 8)}


class Wrapper(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_the_generated_files_are_fresh(self):
        run(sys.executable, "-B", ROOT / "bindings/csharp/tools/generate.py", "--check")

    def test_on_dotnet_the_public_api_calls_every_c_function(self):
        """The runtime looks a function up when it is first called, and the loader logs that."""
        printed = on_dotnet(tests_program(), LD_DEBUG="bindings",
                            LD_DEBUG_OUTPUT=self.folder / "log")
        self.assertRegex(printed, ALL_PASSED)
        log = "".join(file.read_text() for file in self.folder.glob("log.*"))
        called = set(re.findall(r"symbol `(throng_\w+)'", log))
        # With the rest of its arguments 0, a longer form of a function means the same.
        reached = called | {re.sub("_(ex|with|with_scripts)$", "", name) for name in called}
        self.assertEqual(set(run("nm", "-Dj", "--defined-only", LIBRARY).split()) - reached, set())

    def test_on_mono(self):
        self.assertRegex(on_mono(tests_program()), ALL_PASSED)

    @unittest.skipUnless("THRONG_LIBRARY_X86" in os.environ, "there is no 32-bit library")
    def test_on_32_bit_mono(self):
        folder = Path(os.environ["THRONG_LIBRARY_X86"]).resolve().parent
        self.assertRegex(on_mono_x86(tests_program(), library_folder=folder), ALL_PASSED)

    def test_a_program_for_the_first_release_still_works(self):
        wrapper = shutil.copy(tests_program().with_name("Throng.dll"), self.folder)
        program = compile_csharp(self.folder / "old.exe", [ROOT / "tests/bindings/CSharpTest.cs"],
                                 "-langversion:6", f"-r:{wrapper}")
        on_dotnet(program)
        on_mono(program)

    def test_every_setting_has_a_property(self):
        source = (ROOT / "bindings/common/settings.cpp").read_text()
        keys = re.findall(r'\("(\w+)", \w', source.partition("void read_settings")[2])
        options = (ROOT / "bindings/csharp/Colony/ColonyOptions.cs").read_text()
        self.assertCountEqual(re.findall(r'settings\.\w+\("(\w+)"', options), keys)


class Layouts(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.structs = layouts.read(on_dotnet(tests_program(), "layouts"))

    def expect(self, csharp, target):
        self.assertGreater(len(csharp), 50)
        self.assertEqual(layouts.differences(csharp, layouts.of_c(target)), [], target)

    def test_measured_on_64_bits(self):
        self.expect(layouts.measured(self.structs, 8), "x86_64-linux-gnu")
        on_64_bits = layouts.read(on_mono(tests_program(), "layouts"))
        self.expect(layouts.measured(on_64_bits, 8), "x86_64-linux-gnu")

    @unittest.skipUnless(CAN_RUN_X86, "this processor cannot run a 32-bit Mono")
    def test_measured_on_32_bits(self):
        on_32_bits = layouts.read(on_mono_x86(tests_program(), "layouts"))
        self.expect(layouts.measured(on_32_bits, 4), "i686-linux-gnu")

    def test_computed_for_every_platform(self):
        for target, properties in TARGETS.items():
            self.expect(layouts.computed(self.structs, *properties), target)

    def test_a_member_that_only_32_bits_miss_is_noticed(self):
        """The first release left `reserved` out of a colony's options."""
        name = "throng_colony_options"
        size, fields = self.structs[name]
        faulty = self.structs | {name: (size, [one for one in fields if one[0] != "reserved"])}
        for target, properties in TARGETS.items():
            members = layouts.computed(faulty, *properties)[name][1]
            misplaced = set(members) - set(layouts.of_c(target)[name][1])
            self.assertEqual(bool(misplaced), properties[0] == 4, target)


class Packages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        native = cls.folder / "native"
        # Only the first is run. For where they are put, any bytes will do.
        for place in ("linux-x64/libthrong_c.so", "linux-arm64/libthrong_c.so",
                      "win-x64/throng_c.dll", "osx/libthrong_c.dylib", "web/libthrong_c.a"):
            (native / place).parent.mkdir(parents=True)
            (native / place).write_text(place)
        cls.host = "linux-x64" if CAN_RUN_X86 else "linux-arm64"
        run("strip", "-o", native / cls.host / "libthrong_c.so", LIBRARY)
        (native / "THIRD-PARTY.txt").write_text("notices")
        cls.output = cls.folder / "packages"
        run(sys.executable, "-B", ROOT / "bindings/csharp/package.py", native, cls.output)
        with tarfile.open(*cls.output.glob("*.tgz")) as archive:
            archive.extractall(cls.folder)
        cls.unity = cls.folder / "package"

    def test_the_nuget_package_has_its_parts(self):
        with zipfile.ZipFile(*self.output.glob("Throng.*.nupkg")) as archive:
            names = [name for name in archive.namelist() if not re.match(r"_|\[|package/", name)]
            self.assertIn("Posts jobs.", archive.read("lib/netstandard2.1/Throng.xml").decode())
        self.assertCountEqual(names, [
            "Throng.nuspec", "README.md", "LICENSE.txt", "THIRD-PARTY.txt",
            "lib/netstandard2.1/Throng.dll", "lib/netstandard2.1/Throng.xml",
            "runtimes/linux-x64/native/libthrong_c.so", "runtimes/win-x64/native/throng_c.dll",
            "runtimes/linux-arm64/native/libthrong_c.so", "runtimes/osx/native/libthrong_c.dylib"])

    def test_a_new_project_restores_the_nuget_package_and_runs(self):
        project = shutil.copytree(ROOT / "examples/csharp", self.folder / "game",
                                  ignore=shutil.ignore_patterns("bin", "obj"))
        run("dotnet", "build", "--source", self.output, "--output", "out", "-warnaserror",
            *QUIET_BUILD, cwd=project, NUGET_PACKAGES=self.folder / "cache")
        self.assertEqual(run(project / "out/Hello", LD_LIBRARY_PATH=""),
                         "ada felled 5 trees\nand caught a fish at [3, 3]\nthe save is exact\n")

    def test_each_unity_asset_has_a_guid_of_its_own_that_never_changes(self):
        assets = [path for path in self.unity.rglob("*") if path.suffix != ".meta"
                  and not path.name.endswith("~") and "Documentation~" not in path.parts]
        guids = {path.relative_to(self.unity).as_posix():
                 re.findall(r"^guid: (\w{32})$", Path(f"{path}.meta").read_text(), re.M)[0]
                 for path in assets}
        self.assertEqual(len(set(guids.values())), len(list(self.unity.rglob("*.meta"))))
        self.assertEqual(guids["Runtime/Throng.asmdef"], "7751849ae44fe9870585ed99d774871f")
        samples = json.loads((self.unity / "package.json").read_text())["samples"]
        self.assertCountEqual([self.unity / sample["path"] for sample in samples],
                              filter(Path.is_dir, (self.unity / "Samples~").iterdir()))

    def test_each_unity_plugin_is_for_its_own_platform(self):
        enabled = {meta.parent.name: re.findall(
            r"\w+: (\w*)\n +second:\n +enabled: 1\n +settings:\n +CPU: (\w+)(?:\n.*\n +OS: (\w+))?",
            meta.read_text()) for meta in self.unity.glob("Plugins/*/*.meta")}
        self.assertEqual(enabled, {
            "linux-x64": [("Editor", "x86_64", "Linux"), ("Linux64", "x86_64", "")],
            "win-x64": [("Editor", "x86_64", "Windows"), ("Win64", "x86_64", "")],
            "osx": [("Editor", "AnyCPU", "OSX"), ("OSXUniversal", "AnyCPU", "")],
            "web": [("WebGL", "AnyCPU", "")]})

    def test_the_unity_samples_play_with_throng_linked_in(self):
        """As for WebGL, the wrapper must find the functions in the program itself."""
        wrapper = compile_csharp(self.folder / "Throng.dll", self.unity.glob("Runtime/**/*.cs"),
                                 "-langversion:9", "-unsafe", "-t:library", "-d:UNITY_WEBGL")
        sources = [*self.unity.glob("Samples~/**/*.cs"), *ROOT.glob("tests/csharp/UnityStubs/*.cs")]
        player = compile_csharp(self.folder / "player.exe", sources, "-langversion:9",
                                f"-r:{wrapper}")
        self.assertEqual(on_mono(player, LD_PRELOAD=LIBRARY.resolve(), LD_LIBRARY_PATH=""),
                         "8 colonists built 12 walls\nwalked round them to 12, 20\n")
        self.assertIn(b"__Internal\0", wrapper.read_bytes())
        self.assertNotIn(b"__Internal\0", tests_program().with_name("Throng.dll").read_bytes())


if __name__ == "__main__":
    unittest.main()
