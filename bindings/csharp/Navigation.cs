// The grid, paths and pursuit.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Throng.Native;

namespace Throng
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Position
    {
        public int X, Y, Z;

        public Position(int x, int y, int z = 0) { X = x; Y = y; Z = z; }

        public override string ToString() => Z == 0 ? $"[{X}, {Y}]" : $"[{X}, {Y}, {Z}]";
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Tile
    {
        /// <summary>0 is a wall, and 1 even ground.</summary>
        public byte Cost;
        byte ladder;
        public byte Surface;

        public bool Ladder { get { return ladder != 0; } set { ladder = Convert.ToByte(value); } }

        public static Tile Wall => new Tile();
        public static Tile Ground => new Tile { Cost = 1 };
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Query
    {
        public Position From, To;
        /// <summary>End at most this far from To.</summary>
        public int Range;
        byte beside, closest, fast;
        public byte Mover;

        public bool Beside { get { return beside != 0; } set { beside = Convert.ToByte(value); } }
        /// <summary>If there is no way, go to the nearest reachable tile.</summary>
        public bool Closest { get { return closest != 0; } set { closest = Convert.ToByte(value); } }
        /// <summary>Accept a slightly longer path, to search far less.</summary>
        public bool Fast { get { return fast != 0; } set { fast = Convert.ToByte(value); } }
    }

    public enum ChaseState { Closing, Arrived, CutOff, Waiting }

    [StructLayout(LayoutKind.Sequential)]
    public struct Chase
    {
        public Position Next;
        public ChaseState State;
    }

    public sealed unsafe class Grid : Handle
    {
        /// <param name="tiles">Row by row, level by level. Null for even ground.</param>
        public Grid(int width, int height, Tile[] tiles = null, int levels = 1, bool diagonals = true)
            : base(Create(new Options { Width = width, Height = height, Levels = levels, Neighbours = diagonals ? 8 : 4 }, tiles)) { }

        Grid(IntPtr made) : base(made) { }

        public static Grid Load(byte[] saved)
        {
            IntPtr made;
            Check(throng_grid_load(saved, Size(saved.Length), out made));
            return new Grid(made);
        }

        public byte[] Save()
        {
            IntPtr bytes;
            UIntPtr size;
            Check(throng_grid_save(this, out bytes, out size));
            byte[] saved = Bytes(bytes, size);
            GC.KeepAlive(this);
            return saved;
        }

        public Tile this[Position at]
        {
            get
            {
                Tile tile;
                Check(throng_grid_tiles(this, &at, Size(1), &tile));
                return tile;
            }
            set { Check(throng_grid_set_tiles(this, &at, &value, Size(1))); }
        }

        /// <summary>A lookup, not a search.</summary>
        public bool Connected(Position a, Position b)
        {
            uint first, second;
            Check(throng_grid_areas(this, 0, &a, Size(1), &first));
            Check(throng_grid_areas(this, 0, &b, Size(1), &second));
            return first != 0 && first == second;
        }

        public bool HasLineOfSight(Position from, Position to)
        {
            byte isClear;
            Check(throng_grid_lines_of_sight(this, 0, &from, &to, Size(1), &isClear));
            return isClear != 0;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct Options
        {
            public int Size, Width, Height, Levels, Neighbours, Voxel;
            public Tile* Tiles;
            public UIntPtr TileCount;
        }

        static IntPtr Create(Options options, Tile[] tiles)
        {
            IntPtr made;
            fixed (Tile* first = tiles)
            {
                options.Size = sizeof(Options);
                options.Tiles = first;
                options.TileCount = Size(tiles?.Length ?? 0);
                Check(throng_grid_create(&options, out made));
            }
            return made;
        }

        [DllImport(Library)] static extern Status throng_grid_create(Options* options, out IntPtr made);
        [DllImport(Library)] static extern Status throng_grid_load(byte[] bytes, UIntPtr size, out IntPtr made);
        [DllImport(Library)] static extern Status throng_grid_save(Grid grid, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library)] static extern Status throng_grid_tiles(Grid grid, Position* at, UIntPtr count, Tile* tiles);
        [DllImport(Library)] static extern Status throng_grid_set_tiles(Grid grid, Position* at, Tile* tiles, UIntPtr count);
        [DllImport(Library)] static extern Status throng_grid_areas(Grid grid, byte mover, Position* at, UIntPtr count, uint* areas);
        [DllImport(Library)] static extern Status throng_grid_lines_of_sight(Grid grid, byte mover, Position* from, Position* to, UIntPtr count, byte* isClear);
    }

    public sealed unsafe class Pathfinder : Handle
    {
        public Pathfinder(Grid grid, Executor executor = null) : base(Create(grid, executor)) { }

        /// <summary>Fills the list with both ends and all between. True if that reaches the goal.</summary>
        public bool Find(Query query, List<Position> tiles)
        {
            Path* path;
            Check(throng_pathfinder_find(this, &query, Size(1), out path));
            return Copy(path, tiles);
        }

        /// <summary>The same for the first `count` of each array, in parallel.</summary>
        public void Find(Query[] queries, int count, List<Position>[] tiles, bool[] reached)
        {
            Path* paths;
            fixed (Query* first = queries) Check(throng_pathfinder_find(this, first, Size(count, queries.Length), out paths));
            for (int i = 0; i < count; i++) reached[i] = Copy(paths + i, tiles[i]);
        }

        bool Copy(Path* path, List<Position> tiles)
        {
            tiles.Clear();
            for (uint i = 0; i < path->Count; i++) tiles.Add(path->Tiles[i]);
            bool reached = path->Reached != 0;
            GC.KeepAlive(this);
            return reached;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct Path
        {
            public Position* Tiles;
            public uint Count, Reached;
            public double Length;
        }

        static IntPtr Create(Grid grid, Executor executor)
        {
            IntPtr made;
            Check(throng_pathfinder_create(grid, Of(executor), out made));
            GC.KeepAlive(executor);
            return made;
        }

        [DllImport(Library)] static extern Status throng_pathfinder_create(Grid grid, IntPtr executor, out IntPtr made);
        [DllImport(Library)] static extern Status throng_pathfinder_find(Pathfinder finder, Query* queries, UIntPtr count, out Path* paths);
    }

    /// <summary>Any number of hunters, who each keep a path while it is good.</summary>
    public sealed unsafe class Pursuit : Handle
    {
        public Pursuit(Grid grid, Executor executor = null) : base(Create(grid, executor)) { }

        /// <summary>A query is from a hunter to its target. Give each the same index every time.</summary>
        public void Step(Query[] queries, int count, Chase[] chases)
        {
            fixed (Query* first = queries)
            fixed (Chase* results = chases)
                Check(throng_pursuit_step(this, first, Size(count, queries.Length, chases.Length), results));
        }

        static IntPtr Create(Grid grid, Executor executor)
        {
            IntPtr made;
            Check(throng_pursuit_create(grid, Of(executor), out made));
            GC.KeepAlive(executor);
            return made;
        }

        [DllImport(Library)] static extern Status throng_pursuit_create(Grid grid, IntPtr executor, out IntPtr made);
        [DllImport(Library)] static extern Status throng_pursuit_step(Pursuit pursuit, Query* queries, UIntPtr count, Chase* chases);
    }
}
