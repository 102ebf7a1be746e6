#nullable enable
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>A step of an action in a tree.</summary>
    public sealed class MindStep
    {
        private readonly StepType type;
        private long? ticks;
        private int radius;
        private Position at;
        private Amounts? use, onlyIf;
        private string? action, satisfies;
        private BlockScript? script;

        private MindStep(StepType type) => this.type = type;

        /// <summary>Does one job or haul.</summary>
        public static MindStep Work() => new(StepType.Work);

        /// <summary>Stands until something else applies.</summary>
        public static MindStep Idle() => new(StepType.Idle);

        /// <summary>Runs out of every danger, and stays for at most so many ticks.</summary>
        public static MindStep Flee(long ticks = 300) => new(StepType.Flee) { ticks = ticks };

        /// <summary>Stands for so many ticks.</summary>
        public static MindStep Wait(long ticks) => new(StepType.Wait) { ticks = ticks };

        /// <summary>Walks to a random tile at most this far along each axis.</summary>
        public static MindStep Wander(int radius = 5) =>
            new(StepType.Wander) { radius = (int)Positive(radius, nameof(radius)) };

        /// <summary>Walks to a tile, or beside it if that is a wall.</summary>
        public static MindStep WalkTo(Position at) => new(StepType.WalkTo) { at = at };

        /// <summary>Claims and fetches items, and uses them up in so many ticks.</summary>
        public static MindStep Use(Amounts items, long ticks = 60) =>
            new(StepType.Use) { use = items, ticks = ticks };

        /// <summary>Runs the method that <see cref="Colony.AddAction"/> has under this name.</summary>
        public static MindStep Run(string action) => new(StepType.Host) { action = action };

        /// <summary>Runs a script, on the colony's own threads.</summary>
        public static MindStep Run(BlockScript script) => new(StepType.Script) { script = script };

        /// <summary>Returns a copy that is ready only while these items are unclaimed, in the
        /// worker's reach and zone.</summary>
        public MindStep OnlyIf(Amounts items)
        {
            var copy = (MindStep)MemberwiseClone();
            copy.onlyIf = items;
            return copy;
        }

        /// <summary>Returns a copy that satisfies a need when it succeeds.</summary>
        public MindStep Satisfying(string need)
        {
            var copy = (MindStep)MemberwiseClone();
            copy.satisfies = need;
            return copy;
        }

        internal unsafe throng_tree_step ToNative(Scratch scratch) => new()
        {
            type = (byte)type,
            ticks = OrDefault(ticks, nameof(ticks)),
            radius = radius,
            at = at,
            use = Amounts.ToNative(use, scratch),
            use_count = Length(use),
            only_if = Amounts.ToNative(onlyIf, scratch),
            only_if_count = Length(onlyIf),
            action = scratch.Copy(action),
            satisfies = scratch.Copy(satisfies),
            script = script == null ? null : scratch.Copy(new[] { script.ToNative(scratch) }),
        };
    }
}
