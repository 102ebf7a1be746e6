#nullable enable
using System;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>Any number of hunters, who each keep a path while it is good.</summary>
    public sealed unsafe class Pursuit : Handle
    {
        /// <summary>Makes a pursuit that has no hunters until its first step.</summary>
        public Pursuit(Grid grid, Executor? executor = null) : base(executor) =>
            Adopt(throng_pursuit_create(grid, Of(executor), out IntPtr made), made, executor);

        /// <summary>Steps the first <paramref name="count"/> hunters of both arrays.</summary>
        public void Step(Query[] queries, int count, Chase[] chases) =>
            Step(First(queries, count), First(chases, count));

        /// <summary>Fills in each hunter's next tile. A query is from a hunter to its target. Give
        /// each hunter the same index every time.</summary>
        public void Step(ReadOnlySpan<Query> queries, Span<Chase> chases, QueryOptions options = default)
        {
            nuint count = Count(queries, chases.Length, nameof(chases));
            throng_query_options native = options.ToNative();
            fixed (Query* first = &Start(queries))
            fixed (Chase* results = chases)
                Check(throng_pursuit_step_with(this, &native, first, count, results));
            GC.KeepAlive(options.Costs);
        }

        /// <summary>Returns the hunter at an index of the last step as bytes.</summary>
        public byte[] Save(int hunter) => ReadBytes(
            throng_pursuit_save(this, (nuint)hunter, out void* bytes, out nuint size), bytes, size);

        /// <summary>Replaces a hunter with a saved one, or adds that after the last. Give the
        /// overlay that it had, if any.</summary>
        public void Load(int hunter, byte[] saved, CostOverlay? costs = null)
        {
            fixed (byte* bytes = Required(saved))
                Check(throng_pursuit_load(this, (nuint)hunter, Of(costs), bytes, Length(saved)));
            GC.KeepAlive(costs);
        }
    }
}
