#nullable enable
using System;
using Throng.Interop;

namespace Throng
{
    public partial struct Tile
    {
        /// <summary>A tile that nothing can enter.</summary>
        public static Tile Wall => default;

        /// <summary>Even ground.</summary>
        public static Tile Ground => new() { Cost = 1 };
    }

    /// <summary>The tiles that a step can lead to.</summary>
    public enum Neighbours
    {
        /// <summary>Squares, with diagonal steps.</summary>
        Eight = 8,

        /// <summary>Squares, without them.</summary>
        Four = 4,

        /// <summary>Hexagons, which a <see cref="StaggeredLayout"/> lays into the grid.</summary>
        Six = 6,
    }

    /// <summary>A way of moving, such as a walker's, a cart's or a bird's. Calls name one by its
    /// index in <see cref="GridOptions.Movers"/>.</summary>
    public sealed class MoverClass
    {
        private const int Surfaces = 64;

        /// <summary>Multiplies a tile's cost, by the tile's surface. It is kept out of a surface
        /// that has 0 or is not listed.</summary>
        public byte[] Costs { get; set; } = { 1 };

        /// <summary>The side of the square that it covers.</summary>
        public byte Size { get; set; } = 1;

        /// <summary>It ignores the costs of tiles, but not walls.</summary>
        public bool Flies { get; set; }

        internal unsafe throng_mover ToNative()
        {
            if (Costs.Length > Surfaces)
                throw new ArgumentException($"A mover has costs for at most {Surfaces} surfaces.");
            var mover = new throng_mover { size = Size, flies = Native.Flag(Flies) };
            Costs.CopyTo(new Span<byte>(mover.costs, Surfaces));
            return mover;
        }
    }

    /// <summary>All that a new <see cref="Grid"/> can have.</summary>
    public sealed class GridOptions
    {
        /// <summary>The number of columns.</summary>
        public int Width { get; set; }

        /// <summary>The number of rows.</summary>
        public int Height { get; set; }

        /// <summary>The number of levels.</summary>
        public int Levels { get; set; } = 1;

        /// <summary>The tiles that a step can lead to.</summary>
        public Neighbours Neighbours { get; set; } = Neighbours.Eight;

        /// <summary>Walls are blocks, which movers stand on and climb.</summary>
        public bool Voxel { get; set; }

        /// <summary>Row by row, level by level. Null for even ground.</summary>
        public Tile[]? Tiles { get; set; }

        /// <summary>For roads and other fractions: a cost for each tile in place of its own, where
        /// even ground is 100 and a wall 0.</summary>
        public int[]? Percents { get; set; }

        /// <summary>Null for one walker.</summary>
        public MoverClass[]? Movers { get; set; }

        /// <summary>Stairs, lifts and portals.</summary>
        public TileLink[]? Links { get; set; }

        internal unsafe throng_grid_options ToNative(Scratch scratch) => new()
        {
            struct_size = (uint)sizeof(throng_grid_options),
            width = Width,
            height = Height,
            levels = Levels,
            neighbours = (int)Neighbours,
            voxel = Native.Flag(Voxel),
            tiles = scratch.Copy(Tiles),
            tile_count = Native.Length(Tiles),
            percents = scratch.Copy(Percents),
            percent_count = Native.Length(Percents),
            movers = scratch.Copy(Movers, one => one.ToNative()),
            mover_count = Native.Length(Movers),
            links = scratch.Copy(Links),
            link_count = Native.Length(Links),
        };
    }
}
