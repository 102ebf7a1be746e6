#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Text.RegularExpressions;
using Throng.Interop;

namespace Throng
{
    /// <summary>The keys of a scenario file's table, for a game that has its commands as data:
    /// <c>new Fields { { "at", 3, 4 }, { "needs", "ore", 2 } }</c>.</summary>
    [SuppressMessage("Design", "CA1010", Justification = "IEnumerable is only for the braces.")]
    [SuppressMessage("Naming", "CA1710", Justification = "IEnumerable is only for the braces.")]
    public sealed class Fields : IEnumerable
    {
        private const int Deepest = 7;

        private readonly List<KeyValuePair<string, object?>> values = new();

        internal nuint Count => (nuint)values.Count;

        /// <summary>Adds texts, whole numbers, flags, ids, positions and arrays to a key. An array
        /// is an inner list: <c>{ "does", new[] { "cook", "sew" }, "haul" }</c>.</summary>
        public void Add(string key, params object[] more)
        {
            if (more.Length == 0) Store(key, null);
            foreach (object value in more) AddValue(key, value, 0);
        }

        /// <inheritdoc/>
        public IEnumerator GetEnumerator() => values.GetEnumerator();

        /// <summary>Returns the word that a file has for a constant, such as "shortest_trip".</summary>
        internal static string WordOf(Enum constant) =>
            Regex.Replace(constant.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

        /// <summary>Adds a property of a command or of the settings, unless it is null.</summary>
        internal void Put(string key, object? value)
        {
            if (value is IEnumerable list and not string)
            {
                Store(key, null); // An empty list differs from a key that is left out.
                if (value is IFieldValue own) own.AddTo(this, key);
                else foreach (object item in list) AddValue(key, item, 0);
            }
            else if (value != null)
            {
                AddValue(key, value is Enum constant ? WordOf(constant) : value, 0);
            }
        }

        /// <summary>Adds a flag where a number would mean something else.</summary>
        internal void AddFlag(string key, bool flag) => Store(key, new Special(FieldCount.Flag, flag));

        internal void AddAll(Fields? others)
        {
            if (others != null) values.AddRange(others.values);
        }

        internal unsafe throng_field* ToNative(Scratch scratch)
        {
            throng_field* fields = scratch.Allocate<throng_field>(values.Count);
            for (int i = 0; i < values.Count; i++)
            {
                (string key, object? value) = values[i];
                fields[i] = new throng_field { key = scratch.Copy(key), text = scratch.Copy(value as string) };
                (fields[i].count, fields[i].numbers[0]) = value switch
                {
                    Special special => ((uint)special.Count, special.Flag ? 1 : 0),
                    ulong bits => (1u, unchecked((long)bits)),
                    ValueType number => (1u, Convert.ToInt64(number, null)),
                    _ => (0u, 0L),
                };
            }
            return fields;
        }

        /// <summary>Returns each value after its key, as a mind's call "command" takes them.</summary>
        internal IEnumerable<MindValue> ToPairs()
        {
            for (int i = 0; i < values.Count; i++)
            {
                (string key, object? value) = values[i];
                if (value == null && i + 1 < values.Count && values[i + 1].Key == key) continue;
                yield return key;
                yield return value switch
                {
                    null => default(MindValue),
                    string text => (MindValue)text,
                    bool flag => (MindValue)flag,
                    Special { Count: FieldCount.Flag } special => (MindValue)special.Flag,
                    Special => throw new ArgumentException(
                        $"'{key}' cannot have an inner list in a mind's call; use Colony.Submit"),
                    ulong bits => (MindValue)unchecked((long)bits),
                    _ => (MindValue)Convert.ToInt64(value, null),
                };
            }
        }

        private void Store(string key, object? value) => values.Add(new(key, value));

        private void AddValue(string key, object? value, int depth)
        {
            switch (value)
            {
                case string or bool or sbyte or byte or short or ushort or int or uint or long or ulong:
                    Store(key, value);
                    break;
                case Position at:
                    Add(key, at.X, at.Y, at.Z);
                    break;
                case IThingId id:
                    Store(key, id.Value);
                    break;
                case IFieldValue own:
                    own.AddTo(this, key);
                    break;
                case Array list:
                    AddList(key, list, depth + 1);
                    break;
                default:
                    throw new ArgumentException(
                        $"'{key}' takes texts, whole numbers, flags, ids, positions and arrays of those");
            }
        }

        private void AddList(string key, Array list, int depth)
        {
            if (depth > Deepest) throw new ArgumentException($"'{key}' is nested too deeply");
            Store(key, new Special(FieldCount.Open));
            foreach (object value in list) AddValue(key, value, depth);
            Store(key, new Special(FieldCount.Close));
        }

        /// <summary>A flag, or the beginning or the end of an inner list.</summary>
        private sealed class Special
        {
            public Special(FieldCount count, bool flag = false) => (Count, Flag) = (count, flag);

            public FieldCount Count { get; }

            public bool Flag { get; }
        }
    }
}
