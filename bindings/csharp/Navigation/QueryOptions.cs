#nullable enable
using Throng.Interop;

namespace Throng
{
    /// <summary>What holds for all the queries of a call.</summary>
    public struct QueryOptions
    {
        /// <summary>What must not lie between a goal in range and its target.</summary>
        public Sight Sight { get; set; }

        /// <summary>Flee: end further than the query's range from its goal.</summary>
        public bool Away { get; set; }

        /// <summary>Further costs, or null.</summary>
        public CostOverlay? Costs { get; set; }

        internal readonly unsafe throng_query_options ToNative() => new()
        {
            struct_size = (uint)sizeof(throng_query_options),
            sight = (ushort)Sight,
            away = Native.Flag(Away),
            costs = Handle.Of(Costs),
        };
    }

    /// <summary>What there is to know about a path, apart from its tiles.</summary>
    public readonly struct PathInfo
    {
        internal PathInfo(in throng_path path) => (Reached, Length) = (path.reached != 0, path.length);

        /// <summary>It ends at its goal.</summary>
        public bool Reached { get; }

        /// <summary>Its cost, in steps on even ground.</summary>
        public double Length { get; }
    }
}
