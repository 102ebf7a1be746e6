#nullable enable
using System;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>The next step from every tile to the nearest of some goals, for a crowd.</summary>
    public sealed unsafe class FlowField : Handle
    {
        /// <summary>Makes a field that leads nowhere until it is built.</summary>
        public FlowField(Grid grid) => Adopt(throng_flow_field_create(grid, out IntPtr made), made);

        private FlowField(byte[] saved, Grid grid, CostOverlay? costs)
        {
            fixed (byte* bytes = saved)
            {
                Status status = throng_flow_field_load(grid, Of(costs), bytes, Length(saved), out IntPtr made);
                Adopt(status, made, costs);
            }
        }

        /// <summary>Makes a field of what <see cref="Save"/> gave. Give the overlay that it had, if
        /// any.</summary>
        public static FlowField Load(byte[] saved, Grid grid, CostOverlay? costs = null) =>
            new(Required(saved), grid, costs);

        /// <summary>Returns the field as versioned bytes with a checksum.</summary>
        public byte[] Save() =>
            ReadBytes(throng_flow_field_save(this, out void* bytes, out nuint size), bytes, size);

        /// <summary>Points the field at new goals. A <paramref name="maxLength"/> of 0 covers the
        /// whole map.</summary>
        public void Build(ReadOnlySpan<Position> goals, byte mover = 0, uint maxLength = 0,
                          CostOverlay? costs = null)
        {
            fixed (Position* first = &Start(goals))
                Check(throng_flow_field_build_with(this, Of(costs), mover, first, Count(goals), maxLength));
            GC.KeepAlive(costs);
        }

        /// <summary>Catches up with the edits of the grid and of the overlay, in a time that follows
        /// what they change.</summary>
        public void Repair() => Check(throng_flow_field_repair(this));

        /// <summary>Returns the next tile. That is the tile itself on a goal, and where the field
        /// does not reach.</summary>
        public Position Next(Position at)
        {
            Position next;
            Check(throng_flow_field_next(this, &at, 1, &next));
            return next;
        }

        /// <summary>Fills in the next tile for each position.</summary>
        public void Next(ReadOnlySpan<Position> at, Span<Position> next)
        {
            nuint count = Count(at, next.Length, nameof(next));
            fixed (Position* places = &Start(at))
            fixed (Position* found = next)
                Check(throng_flow_field_next(this, places, count, found));
        }
    }
}
