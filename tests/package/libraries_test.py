"""Runs the shipped libraries, as far as this machine can: natively, or under qemu, wine or node."""

import re
import shutil
import unittest
from pathlib import Path

from support import NODE, ROOT, PackageTest, needs

EMCC = ROOT / "build/emscripten/lib/emscripten-4.0.9/em++"
GTEST = Path("/usr/src/googletest/googletest")
WEB = Path(__file__).parent / "web"
# Those flags of Godot 4.6's platform/web that decide what its main module gives to a side module.
LIKE_GODOT = ("-fno-exceptions", "-sMAIN_MODULE=1", "-sEXPORT_ALL=1", "-sSUPPORT_LONGJMP=wasm",
              "-sASSERTIONS=1", "-sWASM_BIGINT", "-sALLOW_MEMORY_GROWTH=1", "-sINITIAL_MEMORY=32MB",
              "-sSTACK_SIZE=5120KB", "-sEXIT_RUNTIME=1", "-sMODULARIZE=1")
WITH_THREADS = ("-pthread", "-sPTHREAD_POOL_SIZE=8", "-sDEFAULT_PTHREAD_STACK_SIZE=2048KB")


class CLibrary(PackageTest):
    def build_test(self, platform, compiler, program, *flags):
        """Builds the test of the stored hash against the archive. Returns the libraries' folder."""
        package = self.unpack_c_library(platform)
        self.run_(compiler, "-std=c++20", f"-I{package}/include", f"-I{GTEST}/include",
                  ROOT / "tests/bindings/c_stored_hash_test.cpp", GTEST / "src/gtest-all.cc",
                  GTEST / "src/gtest_main.cc", f"-I{GTEST}", f"-L{package}/lib", "-lthrong_c",
                  "-o", program, *flags)
        return package / "lib"

    def assert_passes(self, *command, **variables):
        self.assertIn("OK ] StoredHash.HoldsThroughTheCApi", self.run_(*command, **variables))

    def assert_unloads(self, compiler, library, *runner, **variables):
        self.run_(compiler, f"-I{library.parents[1]}/include", WEB.parent / "unload.c",
                  "-o", "unload.exe")
        self.assertIn("unloaded", self.run_(*runner, "./unload.exe", library, **variables))

    @needs("linux-x64")
    def test_linux_x64(self):
        libraries = self.build_test("linux-x64", "g++", "test")
        self.assert_passes("./test", LD_LIBRARY_PATH=str(libraries))
        self.assert_unloads("gcc", libraries / "libthrong_c.so")

    @needs("linux-arm64")
    def test_linux_arm64_under_qemu(self):
        libraries = self.build_test("linux-arm64", "aarch64-linux-gnu-g++", "test")
        self.assert_passes(ROOT / "tests/one-core.sh", "qemu-aarch64",
                           "-L", "/usr/aarch64-linux-gnu", "-E", f"LD_LIBRARY_PATH={libraries}",
                           "./test")

    @needs("win-x64")
    def test_windows_under_wine(self):
        libraries = self.build_test("win-x64", "x86_64-w64-mingw32-g++-posix", "test.exe",
                                    "-static")
        shutil.copy(libraries / "throng_c.dll", self.folder)
        wine = {"WINEPREFIX": f"{ROOT}/build/wine", "WINEDEBUG": "-all"}
        self.assert_passes("wine", "test.exe", **wine)
        self.assert_unloads("x86_64-w64-mingw32-gcc-posix", libraries / "throng_c.dll", "wine",
                            **wine)

    @needs("web")
    def test_web_under_node(self):
        libraries = self.build_test("web", EMCC, "test.js", "-fwasm-exceptions", "-O1",
                                    "-sALLOW_MEMORY_GROWTH", "-sEXIT_RUNTIME")
        self.assert_passes(NODE, "test.js")
        self.assertRegex(self.run_(NODE, WEB / "module_test.js", libraries / "throng_c.js"),
                         "null.*\ndone")


@needs("web")
class WebAddon(PackageTest):
    def check(self, preset, library, *flags):
        build = ROOT / "build" / preset
        header = (build / "bindings/godot/gdextension_interface.h").read_text()
        functions = re.findall(r"@name (\w+).*?\(\*(GDExtensionInterface\w+)\)", header, re.S)
        (self.folder / "functions.inc").write_text(
            "".join(f"FUNCTION({name}, {type_name})\n" for name, type_name in functions))
        self.run_(EMCC, "-std=c++20", "-O1", "-I.", f"-I{build}/bindings/godot", WEB / "engine.cpp",
                  *LIKE_GODOT, *flags, "-o", "engine.js")
        load = (NODE, WEB / "load.js", self.folder / "engine.js")

        addon = self.unpack("throng-godot.zip") / "addons/throng/bin" / library
        self.assertRegex(self.run_(*load, addon),
                         r"^[1-9]\d* classes\nerror: Throng\w+\.\w+: .*was given for.*\nunloaded")

        self.run_("cmake", "--build", build, "--target", "side_tests")
        self.assertIn("OK ] StoredHash.", self.run_(*load, build / "bin/libside_tests.wasm"))

    def test_without_threads(self):
        self.check("ship-web", "libthrong_godot.wasm32.nothreads.wasm")

    def test_with_threads(self):
        self.check("ship-web-threads", "libthrong_godot.wasm32.wasm", *WITH_THREADS)


if __name__ == "__main__":
    unittest.main()
