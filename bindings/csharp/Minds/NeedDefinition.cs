#nullable enable
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>A level in each worker, such as hunger, that rises from 0 to 100 and falls to 0
    /// when it is satisfied.</summary>
    public sealed class NeedDefinition
    {
        /// <summary>Describes the need of this name.</summary>
        public NeedDefinition(string name) => Name = name;

        /// <summary>What commands and trees call it.</summary>
        public string Name { get; }

        /// <summary>How long it takes from 0 to 100.</summary>
        public long Ticks { get; set; } = 18_000;

        /// <summary>The items that satisfy it. With none it takes only time.</summary>
        public Amounts? Use { get; set; }

        /// <summary>How many ticks it takes to satisfy, from 1.</summary>
        public long Takes { get; set; } = 60;

        /// <summary>Each worker joins at a random level up to this.</summary>
        public int Start { get; set; }

        /// <summary>From this level a worker wants to satisfy it.</summary>
        public int Above { get; set; } = 60;

        /// <summary>Its priority at <see cref="Above"/>.</summary>
        public int Least { get; set; } = 40;

        /// <summary>Its priority at 100.</summary>
        public int Priority { get; set; } = 80;

        internal unsafe throng_need_definition ToNative(Scratch scratch) => new()
        {
            name = scratch.Copy(Name),
            ticks = Positive(Ticks, nameof(Ticks)),
            use = Amounts.ToNative(Use, scratch),
            use_count = Length(Use),
            takes = Positive(Takes, nameof(Takes)),
            start = Start,
            above = (int)Positive(Above, nameof(Above)),
            least = (int)Positive(Least, nameof(Least)),
            priority = (int)Positive(Priority, nameof(Priority)),
        };
    }
}
