#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Throng.Commands;

namespace Throng
{
    /// <summary>One run of an action that the game has written as an async method. Each call that it
    /// awaits takes at least a tick. If the action is cut short, that await throws
    /// <see cref="OperationCanceledException"/>, so <c>finally</c> blocks run.</summary>
    public sealed class Mind
    {
        /// <summary>After so many awaits have thrown, the next never returns. Otherwise a loop that
        /// catches every exception would hang the game.</summary>
        private const int MostRefusals = 100;

        private int refusals;
        private int unawaitedCount;

        internal Mind(Turn turn) => (Worker, Action) = (turn.Worker, turn.Action);

        /// <summary>Whose mind it is.</summary>
        public WorkerId Worker { get; }

        internal string Action { get; }

        /// <summary>The method's outcome.</summary>
        internal Task<bool>? Task { get; set; }

        /// <summary>The call that the method awaits, and what goes on from there.</summary>
        internal (MindCall Call, Action Continuation)? Awaited { get; set; }

        /// <summary>The turn that has the results of that call.</summary>
        internal Turn? Turn { get; set; }

        internal bool IsOver { get; set; }

        /// <summary>The first call that the method has made without awaiting it.</summary>
        internal string? Unawaited { get; private set; }

        /// <summary>What the await of a wrong call throws.</summary>
        internal Exception? WrongCall { get; set; }

        /// <summary>Makes any of a mind's calls, such as "chance" with a percent.</summary>
        public MindCall Call(string function, params MindValue[] arguments)
        {
            if (unawaitedCount++ == 0) Unawaited = function;
            return new MindCall(this, function, arguments);
        }

        /// <summary>Stands for so many ticks.</summary>
        public MindCall Wait(long ticks) => Call("wait", ticks);

        /// <summary>Walks to a tile, or beside it if that is a wall.</summary>
        public MindCall WalkTo(Position at) => Call("walk_to", at.X, at.Y, at.Z);

        /// <summary>Walks to a random tile at most this far along each axis.</summary>
        public MindCall Wander(int radius = 5) => Call("wander", radius);

        /// <summary>Runs out of every danger, and stays for at most so many ticks.</summary>
        public MindCall Flee(long ticks = 300) => Call("flee", ticks);

        /// <summary>Does the job that it has claimed, or else the next that it gets within so many
        /// ticks.</summary>
        public MindCall Work(long ticks = 0) => Call("work", ticks);

        /// <summary>Claims the nearest units of a kind or a tag, for <see cref="Use"/>.</summary>
        public MindCall Claim(string kind, long units = 1) => Call("claim", kind, units);

        /// <summary>Fetches the items that it has claimed, and uses them up in so many ticks.</summary>
        public MindCall Use(long ticks = 60) => Call("use", ticks);

        /// <summary>Lowers a need by so many levels.</summary>
        public MindCall Satisfy(string need, int levels = 100) => Call("satisfy", need, levels);

        /// <summary>Puts new items on its tile.</summary>
        public MindCall Make(string kind, long units = 1) => Call("make", kind, units);

        /// <summary>Waits for a letter, and gives the sender's number and the values.</summary>
        public MindCall Receive() => Call("receive");

        /// <summary>Waits at most so many ticks for a letter, and fails if none comes.</summary>
        public MindCall Receive(long ticks) => Call("receive", ticks);

        /// <summary>Submits a command for the next tick. It may have no schedule.</summary>
        public MindCall Submit(Command command) => Submit(command.Table, command.ToFields());

        /// <summary>Submits a command by the name of its table and by its keys.</summary>
        public MindCall Submit(string table, Fields fields) =>
            Call("command", fields.ToPairs().Prepend(table).ToArray());

        internal void CountAwait()
        {
            if (unawaitedCount > 0 && --unawaitedCount == 0) Unawaited = null;
        }

        /// <summary>Says whether an await must throw at once.</summary>
        internal bool RefusesAwait() => (IsOver || Awaited != null) && refusals++ < MostRefusals;

        /// <summary>Returns what the awaited call has given, or throws why there is nothing.</summary>
        internal CallResult TakeResult()
        {
            if (IsOver) throw WrongCall ?? new OperationCanceledException($"The action '{Action}' was cut short.");
            if (Awaited != null) throw Mistake("awaits two calls at once");
            Turn turn = Turn ?? throw Mistake("wants the result of a call that it has not awaited");
            Turn = null;
            return new CallResult(turn);
        }

        internal InvalidOperationException Mistake(string what) => new($"The action '{Action}' {what}.");

        /// <summary>Runs the method up to its next await.</summary>
        internal void Resume()
        {
            Action? continuation = Awaited?.Continuation;
            Awaited = null;
            continuation?.Invoke();
        }
    }

    /// <summary>A mind's call, which is made when it is awaited.</summary>
    public readonly struct MindCall : INotifyCompletion
    {
        private readonly Mind mind;

        internal MindCall(Mind mind, string function, MindValue[] arguments) =>
            (this.mind, Function, Arguments) = (mind, function, arguments);

        /// <summary>For <c>await</c>.</summary>
        public bool IsCompleted => mind.RefusesAwait();

        internal string Function { get; }

        internal MindValue[] Arguments { get; }

        /// <summary>For <c>await</c>.</summary>
        public MindCall GetAwaiter()
        {
            mind.CountAwait();
            return this;
        }

        /// <summary>For <c>await</c>.</summary>
        public void OnCompleted(Action continuation)
        {
            if (!mind.IsOver) mind.Awaited ??= (this, continuation);
        }

        /// <summary>For <c>await</c>.</summary>
        public CallResult GetResult() => mind.TakeResult();
    }

    /// <summary>What a mind's call has given. It can stand for whether that succeeded.</summary>
    public readonly struct CallResult
    {
        internal CallResult(Turn turn) => (Succeeded, Values) = (turn.Succeeded, turn.Results);

        /// <summary>The first value is neither false nor nothing.</summary>
        public bool Succeeded { get; }

        /// <summary>At most four.</summary>
        public IReadOnlyList<MindValue> Values { get; }

        /// <summary>Gives <see cref="Succeeded"/>.</summary>
        public static implicit operator bool(CallResult result) => result.Succeeded;

        /// <inheritdoc/>
        public override string ToString() =>
            Description.Of(nameof(CallResult), (nameof(Succeeded), Succeeded), (nameof(Values), Values));
    }
}
