// The colony.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Throng.Native;

namespace Throng
{
    /// <summary>The keys of a scenario file's table: new Fields { { "at", 3, 4 }, { "needs", "ore", 2 } }.</summary>
    public sealed class Fields : IEnumerable
    {
        const int Deepest = 7;

        // THRONG_FIELD_OPEN and THRONG_FIELD_CLOSE.
        enum Bracket { Open = 256, Close = 257 }

        readonly List<KeyValuePair<string, object>> values = new List<KeyValuePair<string, object>>();

        /// <summary>Texts, whole numbers, flags, Positions, and arrays, which are inner lists: { "does", new[] { "cook", "sew" }, "haul" }.</summary>
        public void Add(string key, params object[] more)
        {
            if (more.Length == 0) values.Add(new KeyValuePair<string, object>(key, null));
            foreach (object value in more) AddValue(key, value, 0);
        }

        void AddValue(string key, object value, int depth)
        {
            if (value is Position) Add(key, ((Position)value).X, ((Position)value).Y, ((Position)value).Z);
            else if (value is string || value is bool || value is int || value is long) values.Add(new KeyValuePair<string, object>(key, value));
            else if (value is Array) AddList(key, (Array)value, depth + 1);
            else throw new ArgumentException($"'{key}' takes texts, whole numbers, flags, positions and arrays of those");
        }

        void AddList(string key, Array list, int depth)
        {
            if (depth > Deepest) throw new ArgumentException($"'{key}' is nested too deeply");
            values.Add(new KeyValuePair<string, object>(key, Bracket.Open));
            foreach (object value in list) AddValue(key, value, depth);
            values.Add(new KeyValuePair<string, object>(key, Bracket.Close));
        }

        public IEnumerator GetEnumerator() => values.GetEnumerator();

        [StructLayout(LayoutKind.Sequential)]
        internal struct Field { public IntPtr Key, Text; public UIntPtr Count; public long First, Second, Third, Fourth; }

        internal Field[] Pin(Pins pins) => values.ConvertAll(pair => new Field
        {
            Key = pins.Add(Utf8(pair.Key)),
            Text = pins.Add(pair.Value is string ? Utf8((string)pair.Value) : null),
            Count = Size(pair.Value is Bracket ? (int)pair.Value : pair.Value is ValueType ? 1 : 0),
            First = pair.Value is ValueType ? Convert.ToInt64(pair.Value) : 0,
        }).ToArray();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Totals { public long Tick, Workers, JobsOpen, JobsDone, UnitsHauled, TilesWalked; }

    public enum EventKind : byte { Joined, Moved, Stepped, Tile, Done }

    [StructLayout(LayoutKind.Sequential)]
    public struct ColonyEvent { public ulong Worker; public Position At; public EventKind Kind; public Tile Tile; }

    public enum Activity : byte { Idle, Walking, Working, WaitingForRoom, MakingWay, Away, Assisting, Using, Roaming, Marching, Holding, Downed, Awaiting }

    [StructLayout(LayoutKind.Sequential)]
    public struct Colonist
    {
        public ulong Id;
        public long Cargo;
        public Position At;
        /// <summary>Where to draw it, between tiles.</summary>
        public float X, Y;
        /// <summary>For Colony.TypeName, or -1.</summary>
        public short Profession;
        public Activity Activity;
        public byte Mover;
    }

    public enum Things { Items = 1, Stockpiles = 2, Jobs = 3 }

    [StructLayout(LayoutKind.Sequential)]
    public struct Mark
    {
        public long Quantity;
        public Position At;
        public ushort Kind;
        byte isForbidden, isTaken;

        public bool IsForbidden => isForbidden != 0;
        public bool IsTaken => isTaken != 0;
    }

    public sealed unsafe class Colony : Handle
    {
        /// <param name="grid">It is copied.</param>
        public Colony(Grid grid, Executor executor = null, Fields settings = null) : base(Create(grid, executor, settings ?? new Fields())) { }

        Colony(IntPtr made) : base(made) { }

        public static Colony Load(byte[] saved, Executor executor = null)
        {
            var options = new Options { Size = sizeof(Options), Executor = Of(executor) };
            IntPtr made;
            Check(throng_colony_load(&options, saved, Size(saved.Length), out made));
            GC.KeepAlive(executor);
            return new Colony(made);
        }

        public byte[] Save()
        {
            IntPtr bytes;
            UIntPtr size;
            Check(throng_colony_save(this, out bytes, out size));
            byte[] saved = Bytes(bytes, size);
            GC.KeepAlive(this);
            return saved;
        }

        /// <param name="table">As in a scenario file, such as "workers".</param>
        public void Submit(string table, Fields fields)
        {
            using (var pins = new Pins())
            {
                Fields.Field[] all = fields.Pin(pins);
                Check(throng_colony_submit(this, Utf8(table), pins.Add(all), Size(all.Length)));
            }
        }

        public void Tick() => Check(throng_colony_tick(this));

        public Totals Totals
        {
            get
            {
                Totals totals;
                Check(throng_colony_totals(this, &totals));
                return totals;
            }
        }

        public ulong Hash
        {
            get
            {
                ulong hash;
                Check(throng_colony_hash(this, &hash));
                return hash;
            }
        }

        public Tile this[Position at]
        {
            get
            {
                Tile tile;
                Check(throng_colony_tiles(this, &at, Size(1), &tile));
                return tile;
            }
        }

        /// <param name="blend">How far the picture is through the last tick.</param>
        public void GetWorkers(List<Colonist> workers, float blend = 1)
        {
            Colonist* first;
            UIntPtr count;
            Check(throng_colony_workers(this, blend, out first, out count));
            workers.Clear();
            for (int i = 0; i < (int)count; i++) workers.Add(first[i]);
            GC.KeepAlive(this);
        }

        public void GetMarks(Things things, List<Mark> marks)
        {
            Mark* first;
            UIntPtr count;
            Check(throng_colony_marks(this, things, out first, out count));
            marks.Clear();
            for (int i = 0; i < (int)count; i++) marks.Add(first[i]);
            GC.KeepAlive(this);
        }

        /// <summary>Of the last tick, as are the warnings.</summary>
        public void GetEvents(List<ColonyEvent> events)
        {
            ColonyEvent* first;
            UIntPtr count;
            Check(throng_colony_events(this, out first, out count));
            events.Clear();
            for (int i = 0; i < (int)count; i++) events.Add(first[i]);
            GC.KeepAlive(this);
        }

        public string Warnings()
        {
            byte* text;
            return Read(throng_colony_warnings(this, &text), &text);
        }

        public string Explain(string name)
        {
            byte* text;
            return Read(throng_colony_explain(this, Utf8(name), null, &text), &text);
        }

        public string Explain(Position at)
        {
            byte* text;
            return Read(throng_colony_explain(this, null, &at, &text), &text);
        }

        public string KindName(int kind) => Name(Things.Items, kind);
        public string TypeName(int type) => Name(Things.Jobs, type);

        string Name(Things things, int number)
        {
            byte* text;
            return Read(throng_colony_name(this, things, number, &text), &text);
        }

        string Read(Status status, byte** text)
        {
            Check(status);
            string read = Text(*text);
            GC.KeepAlive(this);
            return read;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct Options { public int Size, StepEvents, Headless, Reserved; public IntPtr Executor, Grid, Settings; public UIntPtr SettingCount; }

        static IntPtr Create(Grid grid, Executor executor, Fields settings)
        {
            using (var pins = new Pins())
            {
                Fields.Field[] all = settings.Pin(pins);
                var options = new Options { Size = sizeof(Options), Executor = Of(executor), Grid = Of(grid), Settings = pins.Add(all), SettingCount = Size(all.Length) };
                IntPtr made;
                Check(throng_colony_create(&options, out made));
                GC.KeepAlive(grid);
                GC.KeepAlive(executor);
                return made;
            }
        }

        [DllImport(Library)] static extern Status throng_colony_create(Options* options, out IntPtr made);
        [DllImport(Library)] static extern Status throng_colony_load(Options* options, byte[] bytes, UIntPtr size, out IntPtr made);
        [DllImport(Library)] static extern Status throng_colony_save(Colony colony, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library)] static extern Status throng_colony_submit(Colony colony, byte[] table, IntPtr fields, UIntPtr count);
        [DllImport(Library)] static extern Status throng_colony_tick(Colony colony);
        [DllImport(Library)] static extern Status throng_colony_totals(Colony colony, Totals* totals);
        [DllImport(Library)] static extern Status throng_colony_hash(Colony colony, ulong* hash);
        [DllImport(Library)] static extern Status throng_colony_tiles(Colony colony, Position* at, UIntPtr count, Tile* tiles);
        [DllImport(Library)] static extern Status throng_colony_workers(Colony colony, float blend, out Colonist* first, out UIntPtr count);
        [DllImport(Library)] static extern Status throng_colony_marks(Colony colony, Things things, out Mark* first, out UIntPtr count);
        [DllImport(Library)] static extern Status throng_colony_events(Colony colony, out ColonyEvent* first, out UIntPtr count);
        [DllImport(Library)] static extern Status throng_colony_warnings(Colony colony, byte** text);
        [DllImport(Library)] static extern Status throng_colony_explain(Colony colony, byte[] name, Position* at, byte** text);
        [DllImport(Library)] static extern Status throng_colony_name(Colony colony, Things things, int number, byte** text);
    }
}
