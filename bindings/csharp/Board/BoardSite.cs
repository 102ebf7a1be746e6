#nullable enable
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>One tile of storage, as a board knows it.</summary>
    public struct BoardSite
    {
        /// <summary>The game's own number for it.</summary>
        public ulong Id { get; set; }

        /// <summary>Where it is.</summary>
        public Position At { get; set; }

        /// <summary>The kinds that it takes, or null for every kind.</summary>
        public ushort[]? Accepts { get; set; }

        /// <summary>Which variants of those it takes.</summary>
        public VariantFilter Filter { get; set; }

        /// <summary>How many units it holds. 0 means 50.</summary>
        public long Capacity { get; set; }

        /// <summary>Items go to the highest.</summary>
        public int Priority { get; set; }

        /// <summary>It holds several kinds under its one capacity.</summary>
        public bool Mixed { get; set; }

        /// <summary>Its owner. 0 is nobody.</summary>
        public byte Owner { get; set; }

        internal readonly unsafe throng_site_ex ToNative(Scratch scratch) => new()
        {
            site = new throng_site
            {
                id = Id,
                at = At,
                accepts = scratch.Copy(Accepts),
                kind_count = Length(Accepts),
                capacity = Capacity,
                priority = Priority,
            },
            filter = Filter.ToNative(scratch),
            mixed = Flag(Mixed),
            owner = Owner,
        };
    }
}
