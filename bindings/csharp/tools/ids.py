"""Writes the typed ids, which differ only in their names."""

from source import block, summary

THINGS = {"Worker": "Workers", "Job": "Jobs", "Stack": "Items", "Stockpile": "Stockpiles"}

MEMBERS = """\
public {id}(ulong value) => Value = value;

/// <inheritdoc/>
public ulong Value {{ get; }}
/// <summary>It is the id of nothing.</summary>
public bool IsNone => Value == 0;
Things IThingId.Things => Things.{things};

public static explicit operator {id}(ulong value) => new(value);
public static bool operator ==({id} a, {id} b) => a.Value == b.Value;
public static bool operator !=({id} a, {id} b) => a.Value != b.Value;
public bool Equals({id} other) => Value == other.Value;
public int CompareTo({id} other) => Value.CompareTo(other.Value);
public override bool Equals(object? obj) => obj is {id} other && Equals(other);
public override int GetHashCode() => Value.GetHashCode();
public override string ToString() => $"{noun} {{Value}}";"""


def id_type(thing: str) -> list[str]:
    name, noun = thing + "Id", thing.lower()
    members = MEMBERS.format(id=name, noun=noun, things=THINGS[thing]).splitlines()
    head = f"public readonly struct {name} : IThingId, IEquatable<{name}>, IComparable<{name}>"
    return [*summary(f"The id of a colony's {noun}."), *block(head, members)]


def id_types() -> list[list[str]]:
    return list(map(id_type, THINGS))
