"""What the tests of packages share. THRONG_PACKAGES names the folder of those to test."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = Path(os.environ.get("THRONG_PACKAGES", ROOT / "build/release/packages"))
NODE = ROOT / "build/emscripten/bin/node"


class PackageTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def attempt(self, *command, **variables):
        result = subprocess.run(list(map(str, command)), cwd=self.folder, text=True, timeout=1800,
                                capture_output=True, env=os.environ | variables)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result

    def run_(self, *command, **variables):
        return self.attempt(*command, **variables).stdout

    def unpack(self, archive):
        """Returns a new folder with the files of an archive in PACKAGES."""
        archive = PACKAGES / archive
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if archive.suffix == ".deb":
            self.run_("dpkg-deb", "--extract", archive, folder)
        else:
            shutil.unpack_archive(archive, folder, "zip" if archive.suffix == ".nupkg" else None)
        return folder

    def unpack_c_library(self, platform):
        (archive,) = PACKAGES.glob(f"throng-c-{platform}.*")
        return self.unpack(archive) / f"throng-c-{platform}"


def needs(platform):
    return unittest.skipUnless((PACKAGES / "native" / platform).exists(), f"no {platform} build")
