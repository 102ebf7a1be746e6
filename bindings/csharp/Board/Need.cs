#nullable enable
using System;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>Which variants of a kind will do. The default lets every one through.</summary>
    public struct VariantFilter
    {
        /// <summary>The lowest quality that passes.</summary>
        public byte MinQuality { get; set; }

        /// <summary>The highest quality that passes, or null for any.</summary>
        public byte? MaxQuality { get; set; }

        /// <summary>The materials that pass, or null for any.</summary>
        public ushort[]? Materials { get; set; }

        /// <summary>The least age that passes, in steps.</summary>
        public long MinAge { get; set; }

        /// <summary>The greatest age that passes, or null for any.</summary>
        public long? MaxAge { get; set; }

        internal readonly unsafe throng_filter ToNative(Scratch scratch) => new()
        {
            min_quality = MinQuality,
            max_quality = MaxQuality ?? 0,
            has_max_quality = Flag(MaxQuality.HasValue),
            materials = scratch.Copy(Materials),
            material_count = Length(Materials),
            min_age = MinAge,
            max_age = MaxAge ?? 0,
            has_max_age = Flag(MaxAge.HasValue),
        };
    }

    /// <summary>Units that a job or a worker needs.</summary>
    public unsafe struct Need
    {
        /// <summary>Makes the need for some units of a kind.</summary>
        public Need(ushort kind, long quantity = 1, bool isTool = false) : this() =>
            (Kind, Quantity, IsTool) = (kind, quantity, isTool);

        /// <summary>The game's number for the kind.</summary>
        public ushort Kind { get; set; }

        /// <summary>How many units.</summary>
        public long Quantity { get; set; }

        /// <summary>They are not used up.</summary>
        public bool IsTool { get; set; }

        /// <summary>Other kinds that will do.</summary>
        public ushort[]? Substitutes { get; set; }

        /// <summary>Substitutes may not be mixed.</summary>
        public bool OneKind { get; set; }

        /// <summary>Which variants will do.</summary>
        public VariantFilter Filter { get; set; }

        /// <summary>The oldest units in reach are taken, and not the nearest.</summary>
        public bool OldestFirst { get; set; }

        /// <summary>The worker's kit does not meet it.</summary>
        public bool FromMap { get; set; }

        internal static throng_need_ex* ToNative(ReadOnlySpan<Need> needs, Scratch scratch)
        {
            throng_need_ex* all = scratch.Allocate<throng_need_ex>(needs.Length);
            for (int i = 0; i < needs.Length; i++) all[i] = Start(needs.Slice(i)).ToNative(scratch);
            return all;
        }

        internal readonly throng_need_ex ToNative(Scratch scratch) => new()
        {
            need = new throng_need
            {
                kind = Kind,
                quantity = Quantity,
                tool = Flag(IsTool),
                substitutes = scratch.Copy(Substitutes),
                substitute_count = Length(Substitutes),
                one_kind = Flag(OneKind),
            },
            filter = Filter.ToNative(scratch),
            oldest_first = Flag(OldestFirst),
            from_map = Flag(FromMap),
        };
    }

    public partial struct KitItem
    {
        /// <summary>Makes some units of a kind.</summary>
        public KitItem(ushort kind, long quantity = 1) => (Kind, Quantity) = (kind, quantity);
    }
}
