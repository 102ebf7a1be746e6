"""Every link and picture of every page in every package leads to something in that package."""

import functools
import re
import sys
import unittest
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from support import PACKAGES, ROOT, PackageTest

MARKDOWN = MarkdownIt().enable("table")


@functools.cache
def anchors(page):
    tokens = MARKDOWN.parse(page.read_text())
    return {re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-")
            for opening, title in zip(tokens, tokens[1:]) if opening.type == "heading_open"}


def dead_links(folder):
    for page in folder.rglob("*.md"):
        html = MARKDOWN.render(page.read_text())
        for link in re.findall(r'<\w+ [^>]*?(?:href|src)="(.*?)"', html):
            url = urlsplit(link)
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            if url.scheme:
                continue
            if (not target.exists() or not target.is_relative_to(folder)
                    or url.fragment and target.suffix == ".md"
                    and url.fragment not in anchors(target)):
                yield f"{page.relative_to(folder)}: {link}"


class Pages(PackageTest):
    def stage(self, *places):
        self.run_(sys.executable, "-B", ROOT / "packaging/manual.py", "package", *places)
        return self.folder / "package"

    def test_no_package_has_a_dead_link(self):
        archives = [file for file in PACKAGES.iterdir()
                    if file.suffix in (".deb", ".gz", ".nupkg", ".tgz", ".zip")]
        self.assertIn(PACKAGES / "throng-godot.zip", archives)
        for archive in archives:
            with self.subTest(archive.name):
                folder = self.unpack(archive)
                self.assertTrue(list(folder.rglob("*.md")))
                self.assertEqual(list(dead_links(folder)), [])

    def test_dead_links_are_noticed(self):
        (self.folder / "a.md").write_text(
            '# A `b`, c\n[a](#a-b-c) [b](#d) ![c](c.png) [d](..) `[e](e)` <img src="f.png">')
        self.assertEqual(list(dead_links(self.folder)),
                         ["a.md: #d", "a.md: c.png", "a.md: ..", "a.md: f.png"])

    def test_links_follow_their_targets_and_code_is_left_alone(self):
        source = self.folder / "source"
        source.mkdir()
        (source / "b c.md").write_text("# B")
        (source / "a.md").write_text(f"[`x[0]`](b%20c.md#b) `[](int)` [terms]({ROOT}/LICENSE)\n"
                                     f"[dev]({ROOT}/dev)\n```cpp\n[](auto)\n```")
        package = self.stage(f"{source}=docs", f"{source}/a.md=README.md")
        self.assertEqual((package / "README.md").read_text(),
                         "[`x[0]`](docs/b%20c.md#b) `[](int)` "
                         "terms (`LICENSE` in Throng's source)\n`dev`\n```cpp\n[](auto)\n```")

    def test_a_page_is_refused_without_its_picture(self):
        with self.assertRaisesRegex(AssertionError, "shows docs/.*, which is not in the package"):
            self.stage("README.md=README.md")


if __name__ == "__main__":
    unittest.main()
