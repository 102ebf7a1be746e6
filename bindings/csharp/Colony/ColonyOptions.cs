#nullable enable
using System.Collections.Generic;

namespace Throng
{
    /// <summary>How a colony reports to its game. A save has none of this.</summary>
    public class HostOptions
    {
        /// <summary>The kinds of event that it reports. It spends no time on the others.</summary>
        public EventKinds Events { get; set; } = EventKinds.Default;

        /// <summary>Its short events include every step.</summary>
        public bool StepEvents { get; set; }

        /// <summary>Ticks are faster, but reading rows reads the whole map. For a server.</summary>
        public bool Headless { get; set; }
    }

    /// <summary>The settings of a new colony. One that is null has its default.</summary>
    public sealed class ColonyOptions : HostOptions
    {
        /// <summary>Decides where copies are scattered, and all else that is random.</summary>
        public ulong? Seed { get; set; }

        /// <summary>The surfaces that only the workers of one owner can cross.</summary>
        public List<(string Owner, byte Surface)> Doors { get; } = new();

        /// <summary>A job that has waited this many ticks outranks all that have not.</summary>
        public long? Ageing { get; set; }

        /// <summary>Workers exchange work, to walk less in all.</summary>
        public bool LeastWalking { get; set; }

        /// <summary>Within how many tiles a worker takes over the work of one that is far off. The
        /// default is 16, and 0 is never.</summary>
        public int? Takeover { get; set; }

        /// <summary>How many tiles a hauler goes for one more stack. The default is 8.</summary>
        public int? Gather { get; set; }

        /// <summary>A worker declines a long walk that is over this many times the Manhattan
        /// distance.</summary>
        public int? Detour { get; set; }

        /// <summary>For how many ticks the goal of a declined walk is left alone. The default is 30.
        /// </summary>
        public int? BackOff { get; set; }

        /// <summary>Over about how many ticks a large colony spreads a burst of searches. The
        /// default is 240.</summary>
        public int? Spread { get; set; }

        /// <summary>The rules for sensible workers that the colony does not follow.</summary>
        public Rules RulesOff { get; set; }

        /// <summary>For how many ticks a job keeps its first call on inputs that do not arrive. The
        /// default is 1200.</summary>
        public int? KeepFor { get; set; }

        /// <summary>On voxel ground, a job waits while its block would hang in the air. The default
        /// is true.</summary>
        public bool? Support { get; set; }

        /// <summary>On voxel ground, builders put up scaffolds to high jobs. The default is true.
        /// </summary>
        public bool? Scaffolds { get; set; }

        /// <summary>The ticks that one tile of a scaffold takes. The default is 20.</summary>
        public long? ScaffoldWork { get; set; }

        /// <summary>By how many percent each level of skill speeds up work.</summary>
        public int? SkillBonus { get; set; }

        /// <summary>Workers take up room: no two are on one tile, and none passes through another.
        /// </summary>
        public bool? Collisions { get; set; }

        /// <summary>With collisions: friends change places where there is no room to pass, in this
        /// many percent of a step's time, from 100.</summary>
        public int? Squeeze { get; set; }

        /// <summary>How many minds may think in a tick. The default is all.</summary>
        public uint? Thoughts { get; set; }

        /// <summary>The work of all scripts in a tick. The default is 1,000,000.</summary>
        public long? Budget { get; set; }

        /// <summary>The work of one turn of a script. The default is 1,000.</summary>
        public long? Slice { get; set; }

        /// <summary>A single block or call that costs more is reported. The default is 100,000.
        /// </summary>
        public long? Overrun { get; set; }

        /// <summary>A script that does this much work without waiting is stopped. The default is
        /// 10,000,000, and 0 is never.</summary>
        public long? Patience { get; set; }

        /// <summary>The bytes of journal at which a script starts anew. The default is 262,144.
        /// </summary>
        public long? Journal { get; set; }

        /// <summary>The names of the calls that the game answers: see <see cref="Colony.GetCalls"/>.
        /// </summary>
        public List<string> Functions { get; } = new();

        internal Fields ToFields()
        {
            var settings = new Fields();
            settings.Put("seed", Seed);
            settings.Put("ageing", Ageing);
            settings.Put("matching", LeastWalking ? "least_walking" : null);
            settings.Put("takeover", Takeover);
            settings.Put("gather", Gather);
            settings.Put("detour", Detour);
            settings.Put("back_off", BackOff);
            settings.Put("spread", Spread);
            settings.Put("keep_for", KeepFor);
            settings.Put("support", Support);
            settings.Put("scaffolds", Scaffolds);
            settings.Put("scaffold_work", ScaffoldWork);
            settings.Put("skill_bonus", SkillBonus);
            settings.Put("collisions", Collisions);
            settings.Put("squeeze", Squeeze);
            for (uint bit = 1; bit != 0; bit <<= 1)
                if (RulesOff.HasFlag((Rules)bit)) settings.Put("rules_off", (Rules)bit);
            settings.Put("thoughts", Thoughts);
            settings.Put("budget", Budget);
            settings.Put("slice", Slice);
            settings.Put("overrun", Overrun);
            settings.Put("patience", Patience);
            settings.Put("journal", Journal);
            settings.Put("functions", Functions);
            foreach ((string owner, byte surface) in Doors) settings.Add("doors", owner, surface);
            return settings;
        }
    }
}
