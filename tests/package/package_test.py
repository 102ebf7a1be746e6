"""Throng as a game gets it: installed, from a package, or in its own build. After cpack."""

import os
import shutil
import unittest
from pathlib import Path

from support import ROOT, PackageTest

BUILD = ROOT / "build/release"
HELLO = "^50 jobs done"
THIRD_PARTIES = ("CLI11", "fmt", "GTest", "Lua", "nlohmann_json", "pugixml", "SDL2",
                 "tomlplusplus", "ZLIB")


class Package(PackageTest):
    def build_hello(self, example, build, *options):
        self.run_("cmake", "-GNinja", "-S", ROOT / "examples" / example, "-B", build, *options,
                  *(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in THIRD_PARTIES))
        self.run_("cmake", "--build", build, "--parallel", os.cpu_count())
        self.assertRegex(self.run_(f"{build}/hello"), HELLO)

    def test_an_installation_can_be_moved_and_found_each_way(self):
        self.run_("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        self.build_hello("hello", "cpp", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.build_hello("hello_c", "c", f"-DCMAKE_PREFIX_PATH={prefix}",
                         "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -pedantic -Werror")
        examples = ROOT / "examples"
        for package, *command in (("throng", "c++", "-std=c++20", examples / "hello/hello.cpp"),
                                  ("throng-c", "cc", examples / "hello_c/hello.c")):
            flags = self.run_("pkg-config", "--cflags", "--libs", package,
                              PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig")
            self.run_(*command, *flags.split())
            self.assertRegex(self.run_("./a.out", LD_LIBRARY_PATH=f"{prefix}/lib"), HELLO)
        self.run_("cmake", "-GNinja", "-S", Path(__file__).parent, "-B", "files",
                  f"-DCMAKE_PREFIX_PATH={prefix}")
        self.run_("cmake", "--build", "files")
        self.run_("files/scripted", prefix / "share/throng/village/village.toml")

    def test_the_packages_hold_programs_that_run(self):
        (deb,), (tarball,) = (BUILD.glob(f"packages/*.{kind}") for kind in ("deb", "tar.gz"))
        self.assertIn("libsdl2", self.run_("dpkg-deb", "--field", deb, "Depends"))
        self.run_("dpkg-deb", "--extract", deb, "deb")
        self.run_("tar", "xf", tarball, "--one-top-level=tar", "--strip-components=1")
        for prefix in ("deb/usr", "tar"):
            self.run_(f"{prefix}/bin/throng", "check",
                      f"{prefix}/share/throng/scenarios/smithy.toml")
            self.run_(f"{prefix}/bin/hunter-killer", "--frames", 1)

    def test_a_game_builds_the_libraries_and_nothing_else(self):
        shutil.copytree(ROOT, self.folder / "origin",
                        ignore=shutil.ignore_patterns("build", ".git"))
        git = ("git", "-C", "origin", "-c", "user.name=Throng", "-c", "user.email=throng@invalid")
        for command in ("init -b main", "add .", "commit -m Copy"):
            self.run_(*git, *command.split())
        self.build_hello("hello", "game", f"-DTHRONG_URL=file://{self.folder}/origin",
                         "-DBUILD_SHARED_LIBS=ON", "-DCMAKE_UNITY_BUILD=ON",
                         "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0")
        built = {file.name for file in (self.folder / "game/_deps/throng-build").rglob("*.dir")}
        self.assertEqual(built, {f"throng_{module}.dir" for module in
                                 ("core", "tasks", "state", "nav", "jobs", "minds", "colony")})
        # From the same place, so that it is not all compiled again.
        self.build_hello("hello", "game", f"-DTHRONG_FOLDER={self.folder}/game/_deps/throng-src",
                         "-DTHRONG_INSTALL=ON")
        self.run_("cmake", "--install", "game", "--prefix", self.folder / "shared")
        shutil.rmtree(self.folder / "game")
        self.build_hello("hello", "user", f"-DCMAKE_PREFIX_PATH={self.folder}/shared")


if __name__ == "__main__":
    unittest.main()
