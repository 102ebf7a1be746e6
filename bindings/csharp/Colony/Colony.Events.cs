#nullable enable
using System.Collections.Generic;
using static Throng.Interop.Native;

namespace Throng
{
    // Events, and the names for the numbers in them.
    public sealed unsafe partial class Colony
    {
        // A number never gets another name, and keeping the texts spares the garbage.
        private readonly Dictionary<long, string> names = new();
        // The kinds that only the actions have asked for.
        private EventKinds hiddenKinds;

        /// <summary>The kinds of <see cref="FullEvent"/> that it reports from now on.</summary>
        public EventKinds Subscriptions
        {
            get
            {
                ulong kinds;
                Check(throng_colony_subscriptions(this, &kinds));
                return (EventKinds)kinds & ~hiddenKinds;
            }
            set => Subscribe(value);
        }

        /// <summary>Fills the list with the subscribed events of the last tick, in order.</summary>
        public void GetFullEvents(List<FullEvent> events)
        {
            GetAllEvents(events);
            if (hiddenKinds != 0) events.RemoveAll(one => one.Kind == EventKind.ScriptEnded);
        }

        /// <summary>Fills the list with subscribed events that would build the present world from
        /// nothing, as a game needs after a load. It reads the whole world.</summary>
        public void GetStateAsEvents(List<FullEvent> events) => Fill(
            throng_colony_state_as_events(this, SizeOf<FullEvent>(), out FullEvent* first, out nuint count),
            first, count, events);

        /// <summary>Fills the list with the short form of the last tick's joins, moves, changed tiles
        /// and finished jobs, whatever is subscribed.</summary>
        public void GetEvents(List<ColonyEvent> events) =>
            Fill(throng_colony_events(this, out ColonyEvent* first, out nuint count), first, count, events);

        /// <summary>Returns the name for the number of a kind of item.</summary>
        public string KindName(int kind) => Name(Things.Items, kind);

        /// <summary>Returns the name for the number of a job type.</summary>
        public string TypeName(int type) => Name(Things.Jobs, type);

        /// <summary>Returns the name for the number of a need.</summary>
        public string NeedName(int need) => Name(Things.Needs, need);

        /// <summary>Returns the name for the number of an owner. Owner 0 is "".</summary>
        public string OwnerName(int owner) => Name(Things.Owners, owner);

        /// <summary>Returns the name for the number of a material. Material 0 is "".</summary>
        public string MaterialName(int material) => Name(Things.Materials, material);

        internal void GetAllEvents(List<FullEvent> events) => Fill(
            throng_colony_full_events(this, SizeOf<FullEvent>(), out FullEvent* first, out nuint count),
            first, count, events);

        private void Subscribe(EventKinds kinds)
        {
            Check(throng_colony_subscribe(this, (ulong)(kinds | actions.NeededEvents)));
            hiddenKinds = actions.NeededEvents & ~kinds;
        }

        private string Name(Things things, int number)
        {
            long key = (long)things << 32 | (uint)number;
            if (!names.TryGetValue(key, out string? name))
                names[key] = name = ReadText(throng_colony_name(this, (int)things, (uint)number, out byte* text), text);
            return name;
        }
    }
}
