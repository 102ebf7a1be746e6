#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using Throng.Interop;

namespace Throng
{
    /// <summary>The id of a worker, a job, a stack or a stockpile. Ids count from 1, never name
    /// another thing later, survive saves, and are the same for every lockstep player.</summary>
    public interface IThingId
    {
        /// <summary>The number, which is 0 for nothing.</summary>
        ulong Value { get; }

        // Being internal, it also keeps other types out: each id is read straight from C's memory.
        internal Things Things { get; }
    }

    /// <summary>The consecutive ids that one command has made.</summary>
    public sealed class IdRange<TId> : IReadOnlyList<TId> where TId : unmanaged, IThingId
    {
        private readonly ulong first;

        internal IdRange(throng_id_range range) => (first, Count) = (range.first, (int)range.count);

        /// <inheritdoc/>
        public int Count { get; }

        /// <inheritdoc/>
        public TId this[int index] => index >= 0 && index < Count
            ? Native.IdOf<TId>(first + (ulong)index)
            : throw new ArgumentOutOfRangeException(nameof(index), $"There are {Count} ids.");

        /// <inheritdoc/>
        public IEnumerator<TId> GetEnumerator()
        {
            for (int i = 0; i < Count; i++) yield return this[i];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
