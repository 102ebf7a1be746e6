#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    // Definitions, the game's own actions, and what it tells and asks minds.
    public sealed unsafe partial class Colony
    {
        private readonly ActionRunner actions = new();

        /// <summary>Adds kinds of item. One that is there already and equal is left alone, another
        /// under a used name is refused, and a save has them all.</summary>
        public void Define(params ItemKind[] kinds)
        {
            using Scratch scratch = Scratch.Take();
            Define(new throng_definitions
            {
                kinds = scratch.Copy(kinds, kind => kind.ToNative(scratch)), kind_count = Length(kinds),
            });
        }

        /// <summary>Adds needs, which may use the kinds that are defined.</summary>
        public void Define(params NeedDefinition[] needs)
        {
            using Scratch scratch = Scratch.Take();
            Define(new throng_definitions
            {
                needs = scratch.Copy(needs, need => need.ToNative(scratch)), need_count = Length(needs),
            });
        }

        /// <summary>Adds trees, which may use the kinds and the needs that are defined.</summary>
        public void Define(params MindNode[] trees)
        {
            using Scratch scratch = Scratch.Take();
            Define(new throng_definitions
            {
                trees = scratch.Copy(trees, tree => tree.ToNative(scratch)), tree_count = Length(trees),
            });
        }

        /// <summary>Gives the method for <see cref="MindStep.Run(string)"/>. It runs inside
        /// <see cref="Tick"/>, may await only its mind's calls, and returns whether the step has
        /// succeeded. After a load it starts again from its top. A second method for a name replaces
        /// the first.</summary>
        public void AddAction(string name, Func<Mind, Task<bool>> method)
        {
            actions.Add(this, name, method ?? throw new ArgumentNullException(nameof(method)));
            Subscribe(Subscriptions);
        }

        /// <summary>In place of <see cref="AddAction"/>, for an action that must go on exactly after
        /// a load. The handler gets a turn in each tick, until it calls <see cref="EndAction"/> or
        /// <see cref="CallFromAction"/>.</summary>
        public void AddTurnHandler(string name, Action<Turn> handler) =>
            actions.Add(name, handler ?? throw new ArgumentNullException(nameof(handler)));

        /// <summary>Answers a turn by ending its step. Returns false if the turn is over.</summary>
        public bool EndAction(Turn turn, bool succeeded) =>
            IsFound(throng_colony_end_action(this, turn.Worker.Value, turn.Call, Flag(succeeded)));

        /// <summary>Answers a turn with one of a mind's calls, whose results the next turn has.
        /// Returns false if the turn is over.</summary>
        public bool CallFromAction(Turn turn, string function, params MindValue[] arguments)
        {
            using Scratch scratch = Scratch.Take();
            return IsFound(throng_colony_call_from_action(this, turn.Worker.Value, turn.Call,
                scratch.Copy(function), MindValue.ToNative(arguments, scratch), Length(arguments)));
        }

        /// <summary>Fills the list with the calls of <see cref="ColonyOptions.Functions"/> that wait
        /// for an answer, the oldest first.</summary>
        public void GetCalls(List<CallView> calls) => Fill(
            throng_colony_calls(this, SizeOf<throng_call>(), out var first, out nuint count),
            first, count, calls, one => new CallView(one));

        /// <summary>Has a call return at most four values. Returns false if it is over.</summary>
        public bool Answer(CallView call, params MindValue[] values)
        {
            using Scratch scratch = Scratch.Take();
            return IsFound(throng_colony_answer(this, call.Worker.Value, call.Call,
                                                MindValue.ToNative(values, scratch), Length(values)));
        }

        /// <summary>Sets a key in a worker's memory, and has its mind think. The default value
        /// forgets the key.</summary>
        public void Remember(WorkerId worker, string key, MindValue value)
        {
            using Scratch scratch = Scratch.Take();
            throng_value native = value.ToNative(scratch);
            Check(throng_colony_remember(this, worker.Value, scratch.Copy(key), &native));
        }

        /// <summary>Returns what a worker remembers under a key.</summary>
        public MindValue Recall(WorkerId worker, string key)
        {
            using Scratch scratch = Scratch.Take();
            throng_value value;
            Check(throng_colony_recall(this, worker.Value, scratch.Copy(key), &value));
            return KeepingAlive(new MindValue(value));
        }

        /// <summary>Puts a letter with a text and at most two numbers in a worker's mailbox.</summary>
        public void Send(WorkerId worker, string text, params long[] numbers)
        {
            using Scratch scratch = Scratch.Take();
            Check(throng_colony_send(this, worker.Value, scratch.Copy(text), scratch.Copy(numbers), Length(numbers)));
        }

        /// <summary>Marks a circle that workers flee and keep out of, for so many ticks.</summary>
        public void AddDanger(Position at, int radius, long ticks) =>
            Check(throng_colony_add_danger(this, &at, radius, ticks));

        /// <summary>Fills the list with what minds had to say in the last tick, such as why a call
        /// was wrong.</summary>
        public void GetNotices(List<Notice> notices) => Fill(
            throng_colony_notices(this, SizeOf<throng_notice>(), out var first, out nuint count),
            first, count, notices, one => new Notice(one));

        /// <summary>Fills the list with a verdict for each node of a worker's tree, each before its
        /// children. It may read the whole world.</summary>
        public void GetVerdicts(WorkerId worker, List<Verdict> verdicts) => Fill(
            throng_colony_verdicts(this, worker.Value, SizeOf<throng_verdict>(), out var first, out nuint count),
            first, count, verdicts, one => new Verdict(one));

        internal void GetTurns(List<Turn> turns) => Fill(
            throng_colony_turns(this, SizeOf<throng_turn>(), out var first, out nuint count),
            first, count, turns, one => new Turn(one));

        private void Define(throng_definitions definitions)
        {
            definitions.struct_size = (uint)sizeof(throng_definitions);
            Check(throng_colony_define(this, &definitions));
        }
    }
}
