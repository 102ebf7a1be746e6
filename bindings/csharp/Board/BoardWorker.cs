#nullable enable
using System;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>A worker, as a board knows it.</summary>
    public struct BoardWorker
    {
        /// <summary>The game's own number for it.</summary>
        public ulong Id { get; set; }

        /// <summary>Where it is.</summary>
        public Position At { get; set; }

        /// <summary>Job types, the best first.</summary>
        public ushort[]? Does { get; set; }

        /// <summary>Null, or a number for each of <see cref="Does"/>. The lowest goes first.</summary>
        public ushort[]? Ranks { get; set; }

        /// <summary>Null, or its level in each of <see cref="Does"/>.</summary>
        public byte[]? Skills { get; set; }

        /// <summary>The weight of one trip. 0 means 10.</summary>
        public long Carry { get; set; }

        /// <summary>How many tiles it goes for work. 0 for any.</summary>
        public uint Range { get; set; }

        /// <summary>How it moves.</summary>
        public byte Mover { get; set; }

        /// <summary>The zone that it works in. 0 is everywhere.</summary>
        public byte Zone { get; set; }

        /// <summary>Its owner. 0 is nobody.</summary>
        public byte Owner { get; set; }

        /// <summary>What it has on it between jobs.</summary>
        public KitItem[]? Kit { get; set; }

        internal readonly unsafe throng_worker_ex ToNative(Scratch scratch) => new()
        {
            worker = new throng_worker
            {
                id = Id,
                at = At,
                does = scratch.Copy(Does),
                type_count = Length(Does),
                ranks = scratch.Copy(OneForEachType(Ranks, nameof(Ranks))),
                skills = scratch.Copy(OneForEachType(Skills, nameof(Skills))),
                carry = Carry,
                range = Range,
                mover = Mover,
                zone = Zone,
            },
            owner = Owner,
            kit = scratch.Copy(Kit),
            kit_count = Length(Kit),
        };

        private readonly T[]? OneForEachType<T>(T[]? values, string name) =>
            values == null || values.Length == Length(Does)
                ? values
                : throw new ArgumentException($"Worker {Id} needs one of {name} for each of Does.");
    }
}
