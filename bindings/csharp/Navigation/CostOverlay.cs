#nullable enable
using System;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>Costs on top of the map's own, for one query or one faction. A step on even ground
    /// is 100, and a tile has from 0 to 50,000.</summary>
    public sealed unsafe class CostOverlay : Handle
    {
        /// <summary>Makes an overlay in which every tile has 0.</summary>
        public CostOverlay(Grid grid) => Adopt(throng_cost_overlay_create(grid, out IntPtr made), made);

        private CostOverlay(byte[] saved, Grid grid)
        {
            fixed (byte* bytes = saved)
                Adopt(throng_cost_overlay_load(grid, bytes, Length(saved), out IntPtr made), made);
        }

        /// <summary>The further cost of one tile.</summary>
        public int this[Position at]
        {
            get
            {
                int percent;
                Check(throng_cost_overlay_percents(this, &at, 1, &percent));
                return percent;
            }
            set => Check(throng_cost_overlay_set(this, &at, &value, 1));
        }

        /// <summary>Makes an overlay of what <see cref="Save"/> gave.</summary>
        public static CostOverlay Load(byte[] saved, Grid grid) => new(Required(saved), grid);

        /// <summary>Returns the costs as versioned bytes with a checksum.</summary>
        public byte[] Save() =>
            ReadBytes(throng_cost_overlay_save(this, out void* bytes, out nuint size), bytes, size);

        /// <summary>Sets the further cost at each position.</summary>
        public void Set(ReadOnlySpan<Position> at, ReadOnlySpan<int> percents)
        {
            nuint count = Count(at, percents.Length, nameof(percents));
            fixed (Position* places = &Start(at))
            fixed (int* given = &Start(percents))
                Check(throng_cost_overlay_set(this, places, given, count));
        }

        /// <summary>Adds to every tile of a box, or with a negative number takes away.</summary>
        public void Add(TileBox box, int percent) =>
            Check(throng_cost_overlay_add(this, &box.Min, &box.Max, percent));

        /// <summary>Adds to every tile within a range, as a query measures that.</summary>
        public void AddAround(Position centre, int range, int percent) =>
            Check(throng_cost_overlay_add_around(this, &centre, range, percent));

        /// <summary>Sets every tile to 0.</summary>
        public void Clear() => Check(throng_cost_overlay_clear(this));
    }
}
