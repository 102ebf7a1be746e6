"""Writes a class for each command in docs/commands.md, which is what `throng commands` prints."""

import re
from dataclasses import dataclass

from c_api import ROOT
from source import block, pascal, summary

#: The type of a property, by what the reference says that its key takes.
TYPES = {"a number": "long", "`true` or `false`": "bool", "a text": "string",
         "a position": "Position", "an area": "TileArea", "areas": "IReadOnlyList<TileArea>",
         "a tile": "TileValue", "a mover": "byte", "movers": "IReadOnlyList<byte>",
         "names": "IReadOnlyList<string>", "numbers": "IReadOnlyList<long>",
         "`{ name = number }`": "Amounts", "values": "IReadOnlyList<MindValue>",
         "a value": "MindValue",
         "a name or an id": "NameOrId<{}>", "names or ids": "NamesOrIds<{}>", "an id": "{}"}
#: Where the reference is less exact than C# can be.
KEY_TYPES = {"user": "ulong", "call": "ulong", "does": "JobTypes", "prefer": "Prefer"}
IDS = {"worker": "WorkerId", "workers": "WorkerId", "target": "WorkerId", "holder": "WorkerId",
       "job": "JobId", "after": "JobId", "stack": "StackId", "stockpile": "StockpileId"}
#: The keys that take one of the words in their help, and the enums of those.
WORDS = {"effect": "JobEffect", "result": "JobResult"}


@dataclass(frozen=True)
class Key:
    name: str
    takes: str
    default: str
    help: str

    @property
    def is_range(self) -> bool:
        return re.fullmatch(r"-?\d+ to \d+|ticks, from \d+", self.takes) is not None


def keys_of(section: str) -> list[Key]:
    return [Key(*cells) for cells in re.findall(r"^\| `(\w+)` \| (.*?) \| (.*?) \| (.*) \|$",
                                                section, re.M)]


def type_of(key: Key) -> str:
    if kind := (KEY_TYPES | WORDS).get(key.name):
        return kind
    if key.is_range:
        return "long"
    if key.takes not in TYPES or ("{}" in TYPES[key.takes] and key.name not in IDS):
        raise SystemExit(f"commands.py has no type for the key '{key.name}', of {key.takes}")
    return TYPES[key.takes].replace("{}", IDS.get(key.name, ""))


def help_of(key: Key, keys: list[Key]) -> str:
    sentences = [key.help]
    if key.is_range:
        sentences.append("In ticks" if key.takes.startswith("ticks") else f"From {key.takes}")
    if key.default.startswith("required"):
        sentences.append("R" + key.default[1:])
    elif key.default:
        sentences.append(f"The default is {key.default}")
    return with_property_names(". ".join(sentences) + ".", keys)


def with_property_names(text: str, keys: list[Key]) -> str:
    for key in keys:
        text = text.replace(f"`{key.name}`", f"`{pascal(key.name)}`")
    return text


def members_of(keys: list[Key], method: str) -> list[str]:
    properties = [line for key in keys for line in (
        *summary(help_of(key, keys)),
        f"public {type_of(key)}? {pascal(key.name)} {{ get; set; }}")]
    puts = [f'fields.Put("{key.name}", {pascal(key.name)});' for key in keys]
    return [*properties, "", *block(f"{method}(Fields fields)", puts)]


def word_enum(key: Key) -> list[str]:
    words = dict.fromkeys(re.findall(r'`"(\w+)"`', key.default + key.help))
    return [*summary(f"The values of `{pascal(key.name)}`."),
            *block(f"public enum {WORDS[key.name]}", [pascal(word) + "," for word in words])]


def command_types() -> list[list[str]]:
    schedule, *sections = (ROOT / "docs/commands.md").read_text().split("\n### ")[1:]
    types = [block("public abstract partial class Command",
                   members_of(keys_of(schedule), "private void PutSchedule"))]
    for section in sections:
        table, name, about = re.findall(r"`\[\[(\w+)\]\]`: `(\w+)`\n\n(.*)", section)[0]
        keys = keys_of(section)
        types += [word_enum(key) for key in keys if key.name in WORDS]
        body = [f'internal override string Table => "{table}";', "",
                *members_of(keys, "private protected override void PutKeys")]
        types.append([*summary(with_property_names(about, keys)),
                      *block(f"public sealed class {name} : Command", body)])
    return types
