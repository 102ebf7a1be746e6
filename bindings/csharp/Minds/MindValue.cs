#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using Throng.Interop;

namespace Throng
{
    /// <summary>An argument or a result of a mind's call, or what a mind remembers. Assign a flag,
    /// a whole number or a text. The default is nothing.</summary>
    public readonly struct MindValue : IFieldValue, IEquatable<MindValue>
    {
        internal unsafe MindValue(in throng_value raw) : this((MindValueKind)raw.type, raw.number,
            raw.type == (uint)MindValueKind.Text ? Native.Text(raw.text) : null) { }

        private MindValue(MindValueKind kind, long number, string? text) =>
            (Kind, Number, Text) = (kind, number, text);

        /// <summary>What it holds.</summary>
        public MindValueKind Kind { get; }

        /// <summary>The number, 0 or 1 for a flag, and otherwise 0.</summary>
        public long Number { get; }

        /// <summary>The text, or null if it holds none.</summary>
        public string? Text { get; }

        /// <summary>Takes true or false.</summary>
        public static implicit operator MindValue(bool flag) => new(MindValueKind.Flag, flag ? 1 : 0, null);

        /// <summary>Takes a whole number.</summary>
        public static implicit operator MindValue(long number) => new(MindValueKind.Number, number, null);

        /// <summary>Takes a worker's id, as a number.</summary>
        public static implicit operator MindValue(WorkerId worker) => (long)worker.Value;

        /// <summary>Takes a text, or null for nothing.</summary>
        public static implicit operator MindValue(string? text) =>
            text == null ? default : new(MindValueKind.Text, 0, text);

        /// <summary>Says whether both hold the same.</summary>
        public static bool operator ==(MindValue a, MindValue b) => a.Equals(b);

        /// <summary>Says whether they differ.</summary>
        public static bool operator !=(MindValue a, MindValue b) => !a.Equals(b);

        /// <inheritdoc/>
        public bool Equals(MindValue other) => (Kind, Number, Text) == (other.Kind, other.Number, other.Text);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is MindValue other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Kind, Number, Text);

        /// <inheritdoc/>
        public override string ToString() => Kind switch
        {
            MindValueKind.Flag => Number != 0 ? "true" : "false",
            MindValueKind.Number => Number.ToString(CultureInfo.InvariantCulture),
            _ => Text ?? "nothing",
        };

        internal static unsafe throng_value* ToNative(IReadOnlyList<MindValue> values, Scratch scratch) =>
            scratch.Copy(values, value => value.ToNative(scratch));

        internal unsafe throng_value ToNative(Scratch scratch) =>
            new() { type = (uint)Kind, number = Number, text = scratch.Copy(Text) };

        void IFieldValue.AddTo(Fields fields, string key)
        {
            if (Kind == MindValueKind.Flag) fields.AddFlag(key, Number != 0);
            else if (Kind != MindValueKind.Nothing) fields.Add(key, Text ?? (object)Number);
            else if (key == "values") throw new ArgumentException("'values' cannot hold nothing");
        }
    }
}
