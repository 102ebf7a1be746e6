#nullable enable
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Throng.Interop;

namespace Throng
{
    /// <summary>A value that knows how a command's key takes it.</summary>
    internal interface IFieldValue
    {
        void AddTo(Fields fields, string key);
    }

    /// <summary>A rectangle of tiles.</summary>
    public readonly struct TileArea : IFieldValue
    {
        /// <summary>Makes the area whose first tile is at this column and row.</summary>
        public TileArea(int x, int y, int width, int height) =>
            (X, Y, Width, Height) = (x, y, width, height);

        /// <summary>Its first column.</summary>
        public int X { get; }

        /// <summary>Its first row.</summary>
        public int Y { get; }

        /// <summary>The number of its columns.</summary>
        public int Width { get; }

        /// <summary>The number of its rows.</summary>
        public int Height { get; }

        void IFieldValue.AddTo(Fields fields, string key) => fields.Add(key, X, Y, Width, Height);
    }

    /// <summary>What a command makes of a tile: any <see cref="Tile"/>, or a road.</summary>
    public readonly struct TileValue : IFieldValue
    {
        private readonly Tile tile;
        private readonly int discount;

        /// <summary>Makes a tile with up to 99 hundredths taken off its cost.</summary>
        public TileValue(Tile tile, int discount = 0) => (this.tile, this.discount) = (tile, discount);

        /// <summary>Ground that takes half as long to cross.</summary>
        public static TileValue Road => new(Tile.Ground, 50);

        /// <summary>Takes a tile as it is.</summary>
        public static implicit operator TileValue(Tile tile) => new(tile);

        void IFieldValue.AddTo(Fields fields, string key) =>
            fields.Add(key, tile.Cost, tile.Ladder ? 1 : 0, tile.Surface, discount);
    }

    /// <summary>A worker or a job. Assign its name or its id.</summary>
    public readonly struct NameOrId<TId> : IFieldValue where TId : unmanaged, IThingId
    {
        private readonly string? name;
        private readonly TId id;

        private NameOrId(string? name, TId id) => (this.name, this.id) = (name, id);

        /// <summary>Refers to the one with this name.</summary>
        public static implicit operator NameOrId<TId>(string name) => new(name, default);

        /// <summary>Refers to the one with this id.</summary>
        public static implicit operator NameOrId<TId>(TId id) => new(null, id);

        void IFieldValue.AddTo(Fields fields, string key) => fields.Add(key, name ?? (object)id);
    }

    /// <summary>Several workers or jobs. Assign an array or a list of ids, or an array of names.
    /// </summary>
    public sealed class NamesOrIds<TId> : List<NameOrId<TId>> where TId : unmanaged, IThingId
    {
        /// <summary>Refers to those with these names.</summary>
        public static implicit operator NamesOrIds<TId>(string[] names) =>
            Of(names.Select(name => (NameOrId<TId>)name));

        /// <summary>Refers to those with these ids.</summary>
        public static implicit operator NamesOrIds<TId>(TId[] ids) => Of(ids);

        /// <summary>Refers to those with these ids.</summary>
        public static implicit operator NamesOrIds<TId>(List<TId> ids) => Of(ids);

        /// <summary>Refers to all that a command has made.</summary>
        public static implicit operator NamesOrIds<TId>(IdRange<TId> ids) => Of(ids);

        private static NamesOrIds<TId> Of(IEnumerable<TId> ids) =>
            Of(ids.Select(id => (NameOrId<TId>)id));

        private static NamesOrIds<TId> Of(IEnumerable<NameOrId<TId>> items)
        {
            var all = new NamesOrIds<TId>();
            all.AddRange(items);
            return all;
        }
    }

    /// <summary>Names, each with a number: <c>new() { { "log", 2 }, { "nail", 8 } }</c>.</summary>
    public sealed class Amounts : List<(string Name, long Quantity)>, IFieldValue
    {
        /// <summary>Adds a name with its number.</summary>
        public void Add(string name, long quantity) => Add((name, quantity));

        internal static unsafe throng_amount* ToNative(Amounts? amounts, Scratch scratch) =>
            scratch.Copy(amounts, one => new throng_amount { name = scratch.Copy(one.Name), quantity = one.Quantity });

        void IFieldValue.AddTo(Fields fields, string key)
        {
            foreach ((string name, long quantity) in this) fields.Add(key, name, quantity);
        }
    }

    /// <summary>Job types, the best first, with equals in inner braces:
    /// <c>new() { { "cook", "sew" }, "haul" }</c>.</summary>
    public sealed class JobTypes : IEnumerable<IReadOnlyList<string>>, IFieldValue
    {
        private readonly List<string[]> ranks = new();

        /// <summary>Ranks each type above the next.</summary>
        public static implicit operator JobTypes(string[] types)
        {
            var all = new JobTypes();
            foreach (string type in types) all.Add(type);
            return all;
        }

        /// <summary>Adds types of equal rank, below all that it has.</summary>
        public void Add(params string[] equals) => ranks.Add(equals);

        /// <inheritdoc/>
        public IEnumerator<IReadOnlyList<string>> GetEnumerator() => ranks.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        void IFieldValue.AddTo(Fields fields, string key)
        {
            foreach (string[] equals in ranks) fields.Add(key, equals.Length == 1 ? equals[0] : (object)equals);
        }
    }
}
