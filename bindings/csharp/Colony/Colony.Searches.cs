#nullable enable
using System;
using System.Collections.Generic;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    // Finding things by their place. The type of the id says what is looked for.
    public sealed unsafe partial class Colony
    {
        /// <summary>Fills the list with the sorted ids of what is in a box.</summary>
        /// <param name="box">Any two opposite corners. It may hang over the edge of the map.</param>
        /// <param name="ids">Its type says whether they are workers, jobs, stacks or stockpiles.</param>
        /// <param name="matching">A job type that the worker does or the job has; a kind, a tag or
        /// a filter that the stack has or the stockpile accepts. Null for any.</param>
        public void GetInBox<TId>(TileBox box, List<TId> ids, string? matching = null)
            where TId : unmanaged, IThingId
        {
            using Scratch scratch = Scratch.Take();
            Status status = throng_colony_in_box(this, (int)default(TId).Things, &box, scratch.Copy(matching),
                                                 out ulong* first, out nuint count);
            Fill(status, (TId*)first, count, ids);
        }

        /// <summary>Fills the list with the sorted ids of what is on the level of a tile, and at
        /// most a radius from it. The rest is as in <see cref="GetInBox"/>.</summary>
        public void GetInRadius<TId>(Position centre, int radius, List<TId> ids, string? matching = null)
            where TId : unmanaged, IThingId
        {
            using Scratch scratch = Scratch.Take();
            Status status = throng_colony_in_radius(this, (int)default(TId).Things, &centre, radius,
                                                    scratch.Copy(matching), out ulong* first, out nuint count);
            Fill(status, (TId*)first, count, ids);
        }

        /// <summary>Returns the id of the nearest in a straight line, or null if there is none.</summary>
        /// <param name="to">Where distances are measured from.</param>
        /// <param name="matching">As in <see cref="GetInBox"/>.</param>
        /// <param name="within">0 for any distance.</param>
        /// <param name="accept">Only what it returns true for counts. It may view, count, search and
        /// explain, but not change the colony.</param>
        public TId? Nearest<TId>(Position to, string? matching = null, int within = 0,
                                 Func<TId, bool>? accept = null) where TId : unmanaged, IThingId
        {
            using Scratch scratch = Scratch.Take();
            var options = new throng_nearest_options
            {
                struct_size = (uint)sizeof(throng_nearest_options),
                things = (int)default(TId).Things,
                to = to,
                within = within,
                matching = scratch.Copy(matching),
            };
            AcceptCallback? callback = accept == null ? null : AcceptCallback.Of(accept);
            callback?.AddTo(ref options);
            ulong id;
            Status status = throng_colony_nearest(this, &options, &id);
            callback?.Rethrow();
            Check(status);
            return id != 0 ? IdOf<TId>(id) : null;
        }

        /// <summary>It is not generic, since C cannot call a method of a generic class.</summary>
        private sealed class AcceptCallback : Callbacks
        {
            private static readonly throng_nearest_options_accept entry = Accept;

            private readonly Func<ulong, bool> accept;

            private AcceptCallback(Func<ulong, bool> accept) => this.accept = accept;

            public static AcceptCallback Of<TId>(Func<TId, bool> accept) where TId : unmanaged, IThingId =>
                new(id => accept(IdOf<TId>(id)));

            public void AddTo(ref throng_nearest_options options)
            {
                options.accept = PointerTo(entry);
                options.context = Context;
            }

            [MonoPInvokeCallback(typeof(throng_nearest_options_accept))]
            private static int Accept(void* context, ulong id) =>
                Ask(Find<AcceptCallback>(context), id, static (self, given) => self.accept(given),
                    otherwise: false) ? 1 : 0;
        }
    }
}
