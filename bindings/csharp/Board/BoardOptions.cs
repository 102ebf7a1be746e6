#nullable enable
using System;
using Throng.Interop;

namespace Throng
{
    /// <summary>How a <see cref="Board"/> chooses, and a game's own navigation. The board calls the
    /// three functions from several threads. If one throws, the board takes that for no way or no
    /// danger until it is told of a change there, and its call then throws the exception.</summary>
    public sealed class BoardOptions
    {
        /// <summary>Workers exchange work, to walk less in all.</summary>
        public bool LeastWalking { get; set; }

        /// <summary>A job that has waited this many steps outranks all that have not. 0 for never.
        /// </summary>
        public ulong Ageing { get; set; }

        /// <summary>Within how many tiles a worker takes over the work of one that is far off. 0 for
        /// never.</summary>
        public uint Takeover { get; set; } = 16;

        /// <summary>How many tiles a hauler goes for one more stack. 0 for one stack a trip.</summary>
        public int Gather { get; set; } = 8;

        /// <summary>For how many steps the goal of a declined step is left alone.</summary>
        public uint BackOff { get; set; } = 30;

        /// <summary>The steps over which a large board serves a crowd. 0 for at once.</summary>
        public ulong Spread { get; set; }

        /// <summary>The rules for sensible workers that the board does not follow.</summary>
        public Rules RulesOff { get; set; }

        /// <summary>For how many steps a job keeps its first call on inputs that do not arrive.</summary>
        public uint KeepFor { get; set; } = 1200;

        /// <summary>How many movers <see cref="AreaAt"/> and <see cref="Distance"/> know.</summary>
        public uint Movers { get; set; } = 1;

        /// <summary>In place of a grid: returns a position's area for a mover, as
        /// <see cref="Grid.GetAreas"/> does. Call <see cref="Board.MapChanged"/> as soon as its
        /// answers change.</summary>
        public Func<Position, byte, uint>? AreaAt { get; set; }

        /// <summary>In place of a grid: returns a mover's walk between two positions of one area, in
        /// hundredths of a step, or -1 if there is no way. It must depend only on the map, and be at
        /// least a step for each tile along the longer axis and for each level.</summary>
        public Func<Position, Position, byte, long>? Distance { get; set; }

        /// <summary>Says whether a tile is in a danger. Call <see cref="Board.DangerChanged"/> as
        /// soon as its answers change.</summary>
        public Func<Position, bool>? IsDangerous { get; set; }

        // In C, 0 stands for each default, so a 0 here has another number there.
        internal unsafe throng_board_options ToNative() => new()
        {
            struct_size = (uint)sizeof(throng_board_options),
            least_walking = Native.Flag(LeastWalking),
            ageing = Ageing,
            takeover = Takeover == 0 ? uint.MaxValue : Takeover,
            gather = Gather == 0 ? -1 : Gather,
            back_off = Math.Max(BackOff, 1),
            spread = Spread,
            rules_off = (uint)RulesOff,
            keep_for = Math.Max(KeepFor, 1),
            movers = Movers,
        };
    }
}
