#nullable enable
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>What the native library says about itself.</summary>
    public static unsafe class ThrongLibrary
    {
        /// <summary>The version of the native library, such as "0.1.0".</summary>
        public static string Version => Text(throng_version());

        /// <summary>Returns the name that files and the docs use, such as "picked_up".</summary>
        public static string Name(this EventKind kind) => Text(throng_event_kind_name((uint)kind));

        /// <inheritdoc cref="Name(EventKind)"/>
        public static string Name(this Activity activity) =>
            Text(throng_activity_name((uint)activity));

        /// <inheritdoc cref="Name(EventKind)"/>
        public static string Name(this TaskKind task) => Text(throng_task_name((uint)task));

        /// <inheritdoc cref="Name(EventKind)"/>
        public static string Name(this Cause cause) => Text(throng_cause_name((uint)cause));

        /// <inheritdoc cref="Name(EventKind)"/>
        public static string Name(this OrderKind kind) => Text(throng_order_kind_name((uint)kind));
    }
}
