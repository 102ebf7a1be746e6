using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Throng.Commands;
using static Throng.Tests.MindTests;
using static Throng.Tests.Runner;

namespace Throng.Tests
{
    internal static class ActionTests
    {
        public static void AnAsyncMethodLeadsItsWorker()
        {
            using Colony colony = WithAction(1, async mind =>
            {
                if (await mind.Claim("meal") || !await Cook(mind)) return false;
                CallResult letter = await mind.Receive();
                Lists(letter.Values, "0, go, 7, nothing");
                return await mind.WalkTo(At((int)letter.Values[2].Number)) && !await mind.Work();
            });
            // As in Unity. This one never runs what is posted to it, so a nested method must not post.
            SynchronizationContext.SetSynchronizationContext(new DeafContext());
            colony.Send(Ada, "go", 7);
            colony.Subscriptions = EventKinds.ScriptEnded;
            List<FullEvent> events = EventsOf(colony, 60);
            SynchronizationContext.SetSynchronizationContext(null);
            Equal((colony.View(Ada)!.At, colony.StockOf("meal").Total, events.Single().Cause), (At(7), 1, Cause.None));
        }

        public static void AnActionThatIsCutShortRunsItsFinallyBlocks()
        {
            var ended = new List<ulong>();
            Colony colony = WithAction(4, async mind =>
            {
                try
                {
                    return await mind.Wait(999);
                }
                finally
                {
                    ended.Add(mind.Worker.Value);
                }
            });
            colony.Subscriptions = EventKinds.Left;
            Tick(colony, 3);
            Equal(GarbageOf(colony.Tick), 0);
            colony.Submit(new Interrupt { Worker = new WorkerId(3), Ticks = 999 });
            colony.ApplyCommands();
            Lists(ended, "3");
            colony.Submit(new RemoveWorker { Worker = new WorkerId(2) });
            Lists(EventsOf(colony, 2).Select(one => one.Kind), "Left");
            Lists(ended, "3, 2");
            Equal(colony.Subscriptions, EventKinds.Left);
            colony.Dispose();
            Lists(ended, "3, 2, 1, 4");
        }

        public static void AnActionThatThrowsFailsAndTheOthersGoOn()
        {
            using Colony colony = WithAction(2, async mind =>
                mind.Worker == Ada ? throw new TimeoutException("mine") : await mind.WalkTo(At(5)));
            colony.Subscriptions = EventKinds.ScriptEnded;
            Throws<TimeoutException>(colony.Tick, "mine");
            Lists(EventsOf(colony, 20).Select(one => one.Cause), "Failed, None");
            Equal(colony.View(new WorkerId(2))!.At, At(5));
        }

        public static void MistakesAreNamed()
        {
            using Colony foreign = WithAction(1, async _ => await new TaskCompletionSource<bool>().Task);
            Throws<InvalidOperationException>(foreign.Tick, "'act' has awaited something other");
            using Colony missing = WithSteps(2, MindStep.Run("act"));
            Equal(Throws<AggregateException>(missing.Tick, "'act' was never added").InnerExceptions.Count, 2);
            using Colony nested = WithSteps(1, MindStep.Run("act"));
            nested.AddTurnHandler("act", _ => nested.Tick());
            Throws<InvalidOperationException>(nested.Tick, "cannot tick");
            using Colony twice = WithAction(1, async mind =>
            {
                _ = Cook(mind);
                return await mind.Wait(1);
            });
            Throws<InvalidOperationException>(twice.Tick, "two calls at once");
            foreach (Colony colony in new[] { foreign, missing, nested, twice }) Tick(colony, 5);
        }

        public static void AfterALoadAMethodStartsAgain()
        {
            int starts = 0;
            async Task<bool> Walk(Mind mind)
            {
                starts++;
                return await mind.WalkTo(At(9));
            }

            using Colony saved = WithAction(1, Walk);
            Tick(saved, 4);
            using Colony colony = Colony.Load(saved.Save());
            colony.AddAction("act", Walk);
            Tick(colony, 20);
            Equal((starts, colony.View(Ada)!.At, colony.View(Ada)!.Action), (2, At(9), ""));
        }

        public static void AfterALoadNoLetterIsLostAndNoItemIsUsedTwice()
        {
            var letters = new List<string?>();
            async Task<bool> Serve(Mind mind)
            {
                CallResult letter = await mind.Receive(500);
                if (!await mind.Claim("meal", 2) || !await mind.Use(30)) return false;
                letters.Add(letter.Values[1].Text);
                return true;
            }

            Colony colony = WithAction(1, Serve);
            colony.Apply(new Items { Kind = "meal", Quantity = 5, At = At(0) });
            for (int load = 0; load < 3; load++)
            {
                Tick(colony, 10);
                using Colony saved = colony;
                colony = Colony.Load(saved.Save());
                colony.AddAction("act", Serve);
                if (load == 0) colony.Send(Ada, "first");
            }
            Tick(colony, 100);
            Lists(letters, "first");
            Equal(colony.StockOf("meal").Total, 3);
        }

        public static void ALoopThatCatchesEverythingDoesNotHang()
        {
            int caught = 0;
            Colony colony = WithAction(2, async mind =>
            {
                while (caught < 9999)
                {
                    try
                    {
                        await mind.Wait(5);
                    }
                    catch (OperationCanceledException)
                    {
                        caught++;
                    }
                }
                return true;
            });
            Tick(colony, 3);
            colony.Submit(new Interrupt { Worker = Ada, Ticks = 999 });
            colony.Tick();
            Equal(caught, 101);
            colony.Dispose();
            Equal(caught, 202);
        }

        public static void ACallThatIsNotAwaitedIsAnError()
        {
            static void Refuses(string words, Func<Mind, Task<bool>> method)
            {
                using Colony colony = WithAction(1, method);
                Throws<InvalidOperationException>(colony.Tick, words);
                Tick(colony, 5);
            }

            Refuses("not awaited its call 'walk_to'", async mind => (mind.WalkTo(At(5)), await mind.Wait(1)).Item2);
            Refuses("not awaited its call 'wait'", mind => Task.FromResult((mind.Wait(1), true).Item2));
            Refuses("the async method that calls 'wander'", mind => Task.FromResult(Cook(mind) != null));
            Refuses("has not awaited", mind => Task.FromResult<bool>(mind.Wait(1).GetAwaiter().GetResult()));
        }

        public static void AWrongCallThrowsFromItsAwaitAndFromTick()
        {
            string caught = "";
            using Colony colony = WithAction(1, async mind =>
            {
                try
                {
                    return await mind.Call("walkto", 1, 2);
                }
                catch (InvalidOperationException error)
                {
                    caught = error.Message;
                    return true;
                }
            });
            Equal(Throws<InvalidOperationException>(() => Tick(colony, 3), "did you mean 'walk_to'?").Message, caught);
            using Colony misspelt = WithSteps(1, MindStep.Run("act"));
            misspelt.AddTurnHandler("atc", _ => { });
            misspelt.AddTurnHandler("patrol", _ => { });
            Throws<InvalidOperationException>(misspelt.Tick, "Did you mean 'atc'?");
        }

        public static void AnActionSubmitsCommands()
        {
            string timedOut = "";
            using Colony colony = WithAction(1, async mind =>
            {
                timedOut = (await mind.Receive(2)).ToString();
                await mind.Submit(new Items { Kind = "meal", Quantity = 2, At = At(4) });
                await mind.Submit("items", new Fields { { "kind", "meal" }, { "at", 4, 0 } });
                await mind.Call("command", "items", "kind", "meal", "at", 4, 0);
                await mind.Submit(new Workers { Name = "bo", At = At(1), Does = new() });
                await mind.Submit(new Edit { At = At(30), Tile = Tile.Wall });
                return await mind.Submit(new Jobs { Type = "eat", At = At(7), Needs = new() { { "meal", 2 } } });
            });
            Tick(colony, 30);
            Equal(timedOut, "CallResult { Succeeded = False, Values = [false] }");
            Equal((colony.View(new StackId(1))!.At, colony.View(new StackId(1))!.Quantity), (At(4), 4));
            Lists(colony.View(new JobId(1))!.Needs, "Amount { Name = meal, Quantity = 2 }");
            Expect(colony.StockOf("meal").ToString().StartsWith("Stock { Total = 4, ", StringComparison.Ordinal));
            Equal(colony.Explain(colony.FindWorker("bo")!.Value)!.ToString(), colony.Explain("bo"));
        }

        public static void AfterALoadATurnHandlerGoesOnExactly()
        {
            static void Patrol(Colony colony) => colony.AddTurnHandler("act", turn =>
            {
                if (turn.CallsMade == 3) colony.EndAction(turn, turn.Succeeded);
                else colony.CallFromAction(turn, "walk_to", 9 - turn.CallsMade * 3, 0);
            });

            using Colony saved = WithSteps(1, MindStep.Run("act"));
            Patrol(saved);
            Tick(saved, 12);
            using Colony colony = Colony.Load(saved.Save());
            Patrol(colony);
            Tick(saved, 30);
            Tick(colony, 30);
            Equal((colony.Hash, colony.View(Ada)!.At), (saved.Hash, At(3)));
        }

        private static async Task<bool> Cook(Mind mind) =>
            await mind.Wander(1) && await mind.Make("meal", 2) && await mind.Claim("meal") && await mind.Use(2);

        private static Colony WithAction(int workers, Func<Mind, Task<bool>> method)
        {
            Colony colony = WithSteps(workers, MindStep.Run("act"));
            colony.AddAction("act", method);
            return colony;
        }

        private static List<FullEvent> EventsOf(Colony colony, int ticks)
        {
            (var events, var all) = (new List<FullEvent>(), new List<FullEvent>());
            for (int tick = 0; tick < ticks; tick++)
            {
                colony.Tick();
                colony.GetFullEvents(events);
                all.AddRange(events);
            }
            return all;
        }

        private sealed class DeafContext : SynchronizationContext
        {
            public override void Post(SendOrPostCallback d, object? state) { }
        }
    }
}
