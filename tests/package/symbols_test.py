"""Each shipped library exports its API and no more, and imports only what every such system has."""

import configparser
import hashlib
import re
import struct
import unittest

from support import NODE, PackageTest, needs

ENTRY = {"throng_godot_init"}
CPP_RUNTIME = r"_Z|_Unwind|invoke_|__cpp_exception|__wasm_lpad|__cxa_(?!atexit)"
LIST_NAMES = """const [kind, file] = process.argv.slice(1);
for (const { name } of WebAssembly.Module[kind](new WebAssembly.Module(fs.readFileSync(file))))
  console.log(name);"""


class Symbols(PackageTest):
    def addon(self, features):
        """Returns the library that Godot would load from the zip for these feature tags."""
        folder = self.unpack("throng-godot.zip") / "addons/throng"
        self.assertIn("toml++", (folder / "THIRD-PARTY.txt").read_text())
        extension = configparser.ConfigParser()
        extension.read(folder / "throng.gdextension")
        (path,) = (path for tags, path in extension["libraries"].items()
                   if set(tags.split(".")) <= {"single", *features.split()})
        return folder / path.strip('"')

    def c_library(self, platform, name):
        """Returns the C library, and the functions that the headers beside it declare."""
        folder = self.unpack_c_library(platform)
        self.assertIn("LLVM", (folder / "THIRD-PARTY.txt").read_text())
        code = "".join(header.read_text() for header in folder.glob("include/throng/c/*.h"))
        functions = set(re.findall(r"^THRONG_API [^(]*?(\w+)\(", code, re.M))
        self.assertIn("throng_colony_tick", functions)
        return folder / "lib" / name, functions

    def find(self, pattern, *command):
        return set(re.findall(pattern, self.run_(*command), re.M))

    def check_linux(self, platform, processor, machine):
        for library, functions in (self.c_library(platform, "libthrong_c.so"),
                                   (self.addon(f"linux {processor}"), ENTRY)):
            self.assertEqual(self.find(r"(\w+)$", "llvm-nm-19", "-D", "--defined-only", library),
                             functions)
            facts = self.run_("llvm-readelf-19", "--file-header", "--dynamic", "--sections",
                              "--version-info", library)
            self.assertRegex(facts, f"Machine:.*{machine}")
            self.assertIn("NODELETE", facts)
            self.assertNotRegex(facts, r"\.symtab|\.debug_|RPATH|RUNPATH")
            for needed in re.findall(r"NEEDED.*\[(.*)\]", facts):
                self.assertRegex(needed, r"^(lib(c|dl|m|pthread)|ld-linux-[\w-]+)\.so\.\d$")
            self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", facts))), 28)
            # A symbol without a version is one that the linker did not find in glibc.
            self.assertEqual(self.find(r" U (\w+)$", "llvm-nm-19", "-D", library), set())

    @needs("linux-x64")
    def test_linux_x64(self):
        self.check_linux("linux-x64", "x86_64", "X86-64")

    @needs("linux-arm64")
    def test_linux_arm64(self):
        self.check_linux("linux-arm64", "arm64", "AArch64")

    @needs("win-x64")
    def test_windows(self):
        for library, functions in (self.c_library("win-x64", "throng_c.dll"),
                                   (self.addon("windows x86_64"), ENTRY)):
            self.assertEqual(self.find(r"Name: (.+)", "llvm-readobj-19", "--coff-exports", library),
                             functions)
            for needed in self.find(r"Name: (.+)", "llvm-readobj-19", "--coff-imports", library):
                self.assertRegex(needed, r"^(KERNEL32|api-ms-win-crt-[\w-]+)\.dll$")

    def check_signature(self, library):
        """ARM64 Macs load only code whose every page matches the hash in its signature."""
        commands = self.run_("llvm-objdump-19", "--macho", "--private-headers", library)
        signed = int(re.search(r"LC_CODE_SIGNATURE\n.*\n *dataoff (\d+)", commands)[1])
        code = library.read_bytes()
        directory = code.index(b"\xfa\xde\x0c\x02", signed)
        hashes, pages, limit, page_bits = struct.unpack_from(">16xI8xII3xB", code, directory)
        self.assertEqual(limit, signed)
        size, pages_signed = 1 << page_bits, code[:limit]
        self.assertEqual(code[directory + hashes:][:32 * pages], b"".join(
            hashlib.sha256(pages_signed[at:at + size]).digest() for at in range(0, limit, size)))

    @needs("osx")
    def test_macos(self):
        for processor in ("x86_64", "arm64"):
            for universal, functions in (self.c_library("osx", "libthrong_c.dylib"),
                                         (self.addon(f"macos {processor}"), ENTRY)):
                library = self.folder / "thin.dylib"
                self.run_("llvm-lipo-19", universal, "-thin", processor, "-output", library)
                exported = self.find(r" _(\w+)$", "llvm-objdump-19", "--macho", "--exports-trie",
                                     library)
                exported |= self.find(r" _(\w+)$", "llvm-nm-19", "-g", "--defined-only", library)
                # zig's linker cannot hide `new` and `delete`, or two names of its own.
                unhidden = r"_Z(nw|na|dl|da).*|__dso_handle|_mh_dylib_header"
                self.assertEqual({name for name in exported if not re.fullmatch(unhidden, name)},
                                 functions)
                self.assertEqual(self.find(r"\(([^()]*)\)$", "llvm-nm-19", "-mu", library),
                                 {"from libSystem"})
                commands = self.run_("llvm-objdump-19", "--macho", "--private-headers", library)
                self.assertEqual(re.findall(r"LC_LOAD_DYLIB\n.*\n *name (\S+)", commands),
                                 ["/usr/lib/libSystem.B.dylib"])
                self.assertNotIn("_ZN6throng", self.run_("llvm-nm-19", library))
                self.assertIn("minos 11.0\n", commands)
                self.assertIn(f"name @rpath/{universal.name} ", commands)
                if processor == "arm64":
                    self.check_signature(library)

    @needs("web")
    def test_web(self):
        archive, functions = self.c_library("web", "libthrong_c.a")
        self.assertEqual(self.find(r" T (throng_\w+)$", "llvm-nm-19", archive), functions)
        for threads in ("threads", "nothreads"):
            side_module = self.addon(f"web wasm32 {threads}")
            imports, exports = (self.find(r".+", NODE, "-e", LIST_NAMES, kind, side_module)
                                for kind in ("imports", "exports"))
            for_the_loader = {name for name in exports if re.match("__wasm_|_emscripten", name)}
            self.assertEqual(exports - for_the_loader, ENTRY)
            # Godot's C++ runtime cannot throw, and may be of another version.
            self.assertEqual([name for name in imports if re.match(CPP_RUNTIME, name)], [])
            self.assertIn("malloc", imports)


if __name__ == "__main__":
    unittest.main()
