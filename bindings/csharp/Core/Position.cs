#nullable enable
using System;

namespace Throng
{
    public partial struct Position : IEquatable<Position>
    {
        /// <summary>Makes the position of a column, a row and a level.</summary>
        public Position(int x, int y, int z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>Says whether both are the same tile.</summary>
        public static bool operator ==(Position a, Position b) => a.Equals(b);

        /// <summary>Says whether they are different tiles.</summary>
        public static bool operator !=(Position a, Position b) => !a.Equals(b);

        /// <inheritdoc/>
        public readonly bool Equals(Position other) => X == other.X && Y == other.Y && Z == other.Z;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Position other && Equals(other);

        /// <summary>Returns the same number in every run, as a lockstep game needs.</summary>
        public override readonly int GetHashCode() => unchecked((Z * 92821 + Y) * 92821 + X);

        /// <summary>Returns "[x, y]", or above level 0 "[x, y, z]".</summary>
        public override readonly string ToString() => Z == 0 ? $"[{X}, {Y}]" : $"[{X}, {Y}, {Z}]";
    }

    public partial struct TileBox
    {
        /// <summary>Makes the box with these corners.</summary>
        public TileBox(Position min, Position max) => (Min, Max) = (min, max);
    }
}
