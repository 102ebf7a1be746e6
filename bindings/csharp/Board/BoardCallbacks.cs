#nullable enable
using System;

namespace Throng.Interop
{
    /// <summary>Lets a board ask a game's own navigation.</summary>
    internal sealed unsafe class BoardCallbacks : Callbacks
    {
        private static readonly throng_board_options_area_at areaAtEntry = AreaAt;
        private static readonly throng_board_options_distance distanceEntry = Distance;
        private static readonly throng_board_options_is_dangerous isDangerousEntry = IsDangerous;

        private readonly Func<Position, byte, uint>? areaAt;
        private readonly Func<Position, Position, byte, long>? distance;
        private readonly Func<Position, bool>? isDangerous;

        public BoardCallbacks(BoardOptions options) =>
            (areaAt, distance, isDangerous) = (options.AreaAt, options.Distance, options.IsDangerous);

        public void AddTo(ref throng_board_options options)
        {
            options.context = Context;
            if (areaAt != null) options.area_at = PointerTo(areaAtEntry);
            if (distance != null) options.distance = PointerTo(distanceEntry);
            if (isDangerous != null) options.is_dangerous = PointerTo(isDangerousEntry);
        }

        [MonoPInvokeCallback(typeof(throng_board_options_area_at))]
        private static uint AreaAt(void* context, Position* at, byte mover) =>
            Ask(Find<BoardCallbacks>(context), (At: *at, Mover: mover),
                static (self, given) => self.areaAt!(given.At, given.Mover), otherwise: 0u);

        [MonoPInvokeCallback(typeof(throng_board_options_distance))]
        private static long Distance(void* context, Position* from, Position* to, byte mover) =>
            Ask(Find<BoardCallbacks>(context), (From: *from, To: *to, Mover: mover),
                static (self, given) => self.distance!(given.From, given.To, given.Mover),
                otherwise: -1L);

        [MonoPInvokeCallback(typeof(throng_board_options_is_dangerous))]
        private static int IsDangerous(void* context, Position* at) =>
            Ask(Find<BoardCallbacks>(context), *at,
                static (self, place) => self.isDangerous!(place), otherwise: false) ? 1 : 0;
    }
}
