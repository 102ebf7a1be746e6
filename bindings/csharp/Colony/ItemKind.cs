#nullable enable
using System.Collections.Generic;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>A kind of item that is more than a name. Plain kinds need no definition.</summary>
    public sealed class ItemKind
    {
        /// <summary>Describes the kind of this name.</summary>
        public ItemKind(string name) => Name = name;

        /// <summary>What commands call it.</summary>
        public string Name { get; }

        /// <summary>Names that stand for it and for other kinds, such as "food".</summary>
        public IReadOnlyList<string>? Tags { get; set; }

        /// <summary>A bed or a workbench: each unit is a place for one worker, and is never carried.
        /// </summary>
        public bool IsFixed { get; set; }

        /// <summary>The weight of one unit, from 1.</summary>
        public long Weight { get; set; } = 1;

        /// <summary>The age in ticks at which units spoil. 0 for never.</summary>
        public long Spoils { get; set; }

        /// <summary>The kind that spoilt units turn into.</summary>
        public string? SpoilsInto { get; set; }

        /// <summary>Units made within so many ticks of the first count as of its age, and stack
        /// with it. 0 for a sixteenth of <see cref="Spoils"/>.</summary>
        public long Batch { get; set; }

        /// <summary>A worker that has fetched one as a tool keeps it.</summary>
        public bool IsEquipment { get; set; }

        /// <summary>By how many percent it speeds up each job type, as a tool or in a kit.</summary>
        public Amounts? Bonuses { get; set; }

        /// <summary>Makes it furniture: the fixed kind that installing it gives.</summary>
        public string? Installs { get; set; }

        /// <summary>Of a fixed kind: its tile is a stockpile for so many units.</summary>
        public long Holds { get; set; }

        internal unsafe throng_kind_definition ToNative(Scratch scratch) => new()
        {
            name = scratch.Copy(Name),
            tags = scratch.Copy(Tags),
            tag_count = Length(Tags),
            is_fixed = Flag(IsFixed),
            weight = Positive(Weight, nameof(Weight)),
            spoils = Spoils,
            spoils_into = scratch.Copy(SpoilsInto),
            batch = Batch,
            is_equipment = Flag(IsEquipment),
            bonuses = Amounts.ToNative(Bonuses, scratch),
            bonus_count = Length(Bonuses),
            installs = scratch.Copy(Installs),
            holds = Holds,
        };
    }
}
