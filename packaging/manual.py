"""manual.py FOLDER SOURCE=PLACE... copies files and folders into a package, and mends its pages.

SOURCE is relative to the repository, and PLACE to FOLDER, as in `docs=Documentation~`. A link in a
Markdown page is pointed at its target's place in the package. If the package lacks the target, the
link becomes text that says where it is in the source.
"""

import os
import re
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote

ROOT = Path(__file__).resolve().parents[1]
NOT_SHIPPED = {".godot", "__pycache__", "Doxyfile", "opening.sed"}
# Code is matched too, so that what looks like a link inside it is passed over.
CODE_OR_LINK = re.compile(r"(?s:```.*?```)|`[^`]*`|(?P<picture>!?)\[(?P<text>(?:`[^`]*`|[^][`])*)\]"
                          r"\((?!\w+:)(?P<path>[^)#\s]+)(?P<anchor>#[^)\s]*)?\)")


def mend(page: Path, places: Mapping[Path, Path]) -> str:
    """Returns the text of `page` for its place. `places` has all that is in the package."""
    def mend_link(link: re.Match[str]) -> str:
        if link["path"] is None:
            return link[0]
        target = (page.parent / unquote(link["path"])).resolve()
        if target in places:
            path = quote(os.path.relpath(places[target], places[page].parent), safe="/~")
            return f"{link['picture']}[{link['text']}]({path}{link['anchor'] or ''})"
        if not target.exists():
            sys.exit(f"{page} links to {link['path']}, which does not exist")
        if link["picture"]:
            sys.exit(f"{page} shows {link['path']}, which is not in the package")
        source = os.path.relpath(target, ROOT)
        if source.endswith(link["text"].strip("`/")):
            return f"`{source}`"
        return f"{link['text']} (`{source}` in Throng's source)"

    return CODE_OR_LINK.sub(mend_link, page.read_text(encoding="utf-8"))


def stage(folder: Path, contents: Mapping[Path, str]) -> None:
    """Copies each file or folder to its place in `folder`. A later entry moves an earlier one."""
    places: dict[Path, Path] = {}
    for source, place in contents.items():
        source = source.resolve()
        if not source.exists():
            sys.exit(f"{source} should go into a package, but does not exist")
        for path in (source, *source.rglob("*")):
            inner = path.relative_to(source)
            if NOT_SHIPPED.isdisjoint(inner.parts):
                places[path] = folder / place / inner
    for source, copy in places.items():
        (copy if source.is_dir() else copy.parent).mkdir(parents=True, exist_ok=True)
        if source.suffix == ".md":
            copy.write_text(mend(source, places), encoding="utf-8")
        elif source.is_file():
            shutil.copy(source, copy)


if __name__ == "__main__":
    pairs = [argument.partition("=") for argument in sys.argv[2:]]
    if not pairs or not all(place for _, _, place in pairs):
        sys.exit(__doc__)
    stage(Path(sys.argv[1]), {ROOT / source: place for source, _, place in pairs})
