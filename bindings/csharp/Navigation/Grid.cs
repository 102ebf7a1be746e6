#nullable enable
using System;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>The map. Its edits reach its boards and path services. Any number of threads may
    /// read it at once.</summary>
    public sealed unsafe class Grid : Handle
    {
        /// <summary>Makes a map for one walker. The tiles go row by row and level by level, and
        /// without them it is even ground.</summary>
        public Grid(int width, int height, Tile[]? tiles = null, int levels = 1, bool diagonals = true)
            : this(new GridOptions
            {
                Width = width, Height = height, Tiles = tiles, Levels = levels,
                Neighbours = diagonals ? Neighbours.Eight : Neighbours.Four,
            })
        { }

        /// <summary>Makes a map that can have movers, links, roads, hexagons or voxels.</summary>
        public Grid(GridOptions options)
        {
            using Scratch scratch = Scratch.Take();
            throng_grid_options native = options.ToNative(scratch);
            Adopt(throng_grid_create(&native, out IntPtr made), made);
        }

        private Grid(byte[] saved)
        {
            fixed (byte* bytes = saved)
                Adopt(throng_grid_load(bytes, Length(saved), out IntPtr made), made);
        }

        /// <summary>The width, the height and the levels.</summary>
        public Position Size
        {
            get
            {
                Position size;
                Check(throng_grid_size(this, &size));
                return size;
            }
        }

        /// <summary>One tile. Setting it takes a road away.</summary>
        public Tile this[Position at]
        {
            get
            {
                Tile tile;
                Check(throng_grid_tiles(this, &at, 1, &tile));
                return tile;
            }
            set => Check(throng_grid_set_tiles(this, &at, &value, 1));
        }

        /// <summary>Makes a grid of what <see cref="Save"/> gave.</summary>
        public static Grid Load(byte[] saved) => new(Required(saved));

        /// <summary>Returns the map as versioned bytes with a checksum.</summary>
        public byte[] Save() =>
            ReadBytes(throng_grid_save(this, out void* bytes, out nuint size), bytes, size);

        /// <summary>Fills in the tile at each position.</summary>
        public void GetTiles(ReadOnlySpan<Position> at, Span<Tile> tiles)
        {
            fixed (Position* places = &Start(at))
            fixed (Tile* found = tiles)
                Check(throng_grid_tiles(this, places, Count(at, tiles.Length, nameof(tiles)), found));
        }

        /// <summary>Sets the tile at each position.</summary>
        public void SetTiles(ReadOnlySpan<Position> at, ReadOnlySpan<Tile> tiles)
        {
            nuint count = Count(at, tiles.Length, nameof(tiles));
            fixed (Position* places = &Start(at))
            fixed (Tile* given = &Start(tiles))
                Check(throng_grid_set_tiles(this, places, given, count));
        }

        /// <summary>Fills in the cost at each position: 100 for even ground, and 0 for a wall.</summary>
        public void GetPercents(ReadOnlySpan<Position> at, Span<int> percents)
        {
            nuint count = Count(at, percents.Length, nameof(percents));
            fixed (Position* places = &Start(at))
            fixed (int* found = percents)
                Check(throng_grid_percents(this, places, count, found));
        }

        /// <summary>Sets the cost at each position, such as 50 for a road. A tile that stays open
        /// keeps its ladder and its surface.</summary>
        public void SetPercents(ReadOnlySpan<Position> at, ReadOnlySpan<int> percents)
        {
            nuint count = Count(at, percents.Length, nameof(percents));
            fixed (Position* places = &Start(at))
            fixed (int* given = &Start(percents))
                Check(throng_grid_set_percents(this, places, given, count));
        }

        /// <summary>Adds links. Each replaces one that differs only in cost.</summary>
        public void Link(params TileLink[] links)
        {
            fixed (TileLink* first = links) Check(throng_grid_link(this, first, Length(links)));
        }

        /// <summary>Removes every link between the two ends of each of these.</summary>
        public void Unlink(params TileLink[] links)
        {
            fixed (TileLink* first = links) Check(throng_grid_unlink(this, first, Length(links)));
        }

        /// <summary>Says whether a mover can get from one tile to the other and back. It is a
        /// lookup, not a search.</summary>
        public bool Connected(Position a, Position b, byte mover = 0)
        {
            Span<uint> areas = stackalloc uint[2];
            GetAreas(stackalloc[] { a, b }, areas, mover);
            return areas[0] != 0 && areas[0] == areas[1];
        }

        /// <summary>Fills in the area of each position. Connected tiles have the same one, and it
        /// is 0 where the mover cannot stand.</summary>
        public void GetAreas(ReadOnlySpan<Position> at, Span<uint> areas, byte mover = 0)
        {
            nuint count = Count(at, areas.Length, nameof(areas));
            fixed (Position* places = &Start(at))
            fixed (uint* found = areas)
                Check(throng_grid_areas(this, mover, places, count, found));
        }

        /// <summary>Says whether a mover can go from one tile to the other in a straight line.
        /// </summary>
        public bool HasLineOfSight(Position from, Position to, byte mover = 0)
        {
            byte isClear;
            Check(throng_grid_lines_of_sight(this, mover, &from, &to, 1, &isClear));
            return isClear != 0;
        }

        /// <summary>Says whether nothing between two tiles blocks the view, as a goal in range
        /// asks. Either may be a wall.</summary>
        public bool CanSee(Position from, Position to, Sight sight = Sight.NoWalls, byte mover = 0)
        {
            byte canSee;
            Check(throng_grid_can_see(this, mover, (byte)sight, &from, &to, 1, &canSee));
            return canSee != 0;
        }
    }
}
