#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Threading.Tasks;

namespace Throng
{
    /// <summary>Gives each of a colony's turns to the game's method for its action. All of that
    /// happens on the thread that ticks, in the order of the turns.</summary>
    internal sealed class ActionRunner
    {
        private readonly Dictionary<string, Action<Turn>> handlers = new();
        private readonly Dictionary<WorkerId, Mind> running = new();
        private readonly List<Turn> turns = new();
        private readonly List<FullEvent> events = new();
        private readonly List<Exception> errors = new();
        private bool isRunning;

        public EventKinds NeededEvents { get; private set; }

        public void Add(string name, Action<Turn> handler) => handlers[name] = handler;

        public void Add(Colony colony, string name, Func<Mind, Task<bool>> method)
        {
            NeededEvents = EventKinds.ScriptEnded;
            handlers[name] = turn => Continue(colony, turn, method);
        }

        public void RefuseReentry()
        {
            if (isRunning) throw new InvalidOperationException("An action cannot tick its colony.");
        }

        /// <summary>An action that throws fails, and the others still have their turns.</summary>
        public void Run(Colony colony)
        {
            isRunning = true;
            try
            {
                if (running.Count != 0) CancelEnded(colony);
                colony.GetTurns(turns);
                foreach (Turn turn in turns) Take(colony, turn);
            }
            finally
            {
                isRunning = false;
            }
            ThrowErrors();
        }

        public void CancelAll()
        {
            foreach (WorkerId worker in running.Keys.OrderBy(id => id).ToList()) Cancel(worker);
            ThrowErrors();
        }

        private void CancelEnded(Colony colony)
        {
            colony.GetAllEvents(events);
            foreach (FullEvent one in events)
            {
                if (one.Kind != EventKind.ScriptEnded || !running.TryGetValue(one.Worker, out Mind? mind)) continue;
                // An action that fails before its method has returned has made a wrong call.
                if (one.Cause == Cause.Failed) mind.WrongCall = WrongCallOf(colony, mind);
                Cancel(one.Worker);
            }
        }

        private static InvalidOperationException WrongCallOf(Colony colony, Mind mind)
        {
            var notices = new List<Notice>();
            colony.GetNotices(notices);
            Notice? notice = notices.LastOrDefault(one => one.Worker == mind.Worker);
            return new($"The action '{mind.Action}' has made a wrong call: {notice?.Text}");
        }

        private void Take(Colony colony, Turn turn)
        {
            if (colony.IsClosed) return; // An earlier action has disposed of it.
            try
            {
                if (!handlers.TryGetValue(turn.Action, out Action<Turn>? handler))
                {
                    string hint = Suggestion.For(turn.Action, handlers.Keys);
                    throw new InvalidOperationException($"The action '{turn.Action}' was never added.{hint}");
                }
                handler(turn);
            }
            catch (Exception error)
            {
                errors.Add(error);
                Cancel(turn.Worker);
                if (!colony.IsClosed) colony.EndAction(turn, succeeded: false);
            }
        }

        private void Continue(Colony colony, Turn turn, Func<Mind, Task<bool>> method)
        {
            if (turn.CallsMade == 0) Cancel(turn.Worker);
            if (running.TryGetValue(turn.Worker, out Mind? mind))
            {
                mind.Turn = turn;
                mind.Resume();
            }
            else if (turn.CallsMade != 0)
            {
                colony.CallFromAction(turn, "restart"); // A load has lost the method's state.
                return;
            }
            else
            {
                running[turn.Worker] = mind = new Mind(turn);
                mind.Task = method(mind) ?? throw mind.Mistake("has returned null and no task");
            }

            if (!mind.IsOver) Answer(colony, turn, mind);
        }

        private void Answer(Colony colony, Turn turn, Mind mind)
        {
            bool? succeeded = null;
            if (mind.Task!.IsCompleted)
            {
                running.Remove(turn.Worker);
                mind.IsOver = true;
                succeeded = mind.Task.GetAwaiter().GetResult();
            }
            if (mind.Unawaited != null)
                throw mind.Mistake($"has not awaited its call '{mind.Unawaited}', which therefore did nothing");

            if (mind.Awaited is not (MindCall call, _))
                colony.EndAction(turn, succeeded
                    ?? throw mind.Mistake("has awaited something other than its mind's calls"));
            else if (succeeded != null)
                throw mind.Mistake($"has not awaited the async method that calls '{call.Function}'");
            else if (!colony.CallFromAction(turn, call.Function, call.Arguments))
                Cancel(turn.Worker);
        }

        private void Cancel(WorkerId worker)
        {
            if (!running.Remove(worker, out Mind? mind)) return;
            mind.IsOver = true;
            mind.Resume();
            if (mind.Task?.Exception != null) errors.AddRange(mind.Task.Exception.InnerExceptions);
            if (mind.WrongCall != null && !errors.Contains(mind.WrongCall)) errors.Add(mind.WrongCall);
        }

        private void ThrowErrors()
        {
            if (errors.Count == 0) return;
            Exception error = errors.Count == 1 ? errors[0] : new AggregateException(errors);
            errors.Clear();
            ExceptionDispatchInfo.Capture(error).Throw();
        }
    }
}
