using System;
using System.Collections.Generic;
using System.Linq;
using Throng.Commands;
using static Throng.Tests.Runner;

namespace Throng.Tests
{
    internal static class MindTests
    {
        internal static readonly WorkerId Ada = new(1);

        /// <summary>Returns a colony whose workers take these steps once, unless they must flee.</summary>
        internal static Colony WithSteps(int workers, params MindStep[] steps)
        {
            var colony = new Colony(new Grid(32, 1), options: new() { Functions = { "roll" } });
            var task = new MindNode("task") { Priority = 10, Cooldown = 9999, Retry = 9999 };
            task.Steps.AddRange(steps);
            colony.Define(new ItemKind("meal"));
            colony.Define(new NeedDefinition("boredom") { Ticks = 9999 });
            var flee = new MindNode("flee") { Priority = 99, When = MindCondition.InDanger };
            flee.Steps.Add(MindStep.Flee());
            colony.Define(new MindNode("tree") { Children = { flee, task } });
            colony.Apply(new Workers
            {
                At = At(0), Count = workers, Does = new() { "dig" }, Tree = "tree", TicksPerTile = 1,
            });
            return colony;
        }

        internal static void Tick(Colony colony, int ticks)
        {
            for (int tick = 0; tick < ticks; tick++) colony.Tick();
        }

        public static void AHungryWorkerEats()
        {
            using var colony = new Colony(new Grid(4, 1));
            colony.Apply(new Items { At = At(3), Kind = "meal", Quantity = 5 });
            colony.Define(new NeedDefinition("hunger") { Ticks = 200, Use = new() { { "meal", 2 } }, Takes = 5 });
            colony.Apply(new Workers { At = At(3), Does = new(), Needs = new[] { "hunger" } });
            Tick(colony, 110);
            Equal((colony.StockOf("meal").Total, colony.View(Ada)!.Needs[0].Name), (5, colony.NeedName(0)));
            Tick(colony, 30);
            Equal(colony.StockOf("meal").Total, 3);
        }

        public static void ATreesStepsRunAndAreExplained()
        {
            Amounts meal = new() { { "meal", 1 } };
            using Colony colony = WithSteps(1, MindStep.Wait(1), MindStep.Wander(1), MindStep.Work(),
                MindStep.Use(meal, 0).Satisfying("boredom"), MindStep.WalkTo(At(9)).OnlyIf(meal), MindStep.Idle());
            colony.Apply(new Jobs { At = At(2), Type = "dig", Work = 1 });
            colony.Tick();
            var verdicts = new List<Verdict>();
            colony.GetVerdicts(Ada, verdicts);
            Lists(verdicts.Select(one => $"{one.Name} {one.Kind}"), "tree Opened, flee Inapplicable, task Unready");
            colony.Apply(new Items { At = At(4), Kind = "meal" });
            colony.Apply(new Interrupt { Worker = Ada, Ticks = 0 });
            Tick(colony, 40);
            Equal((colony.Totals.JobsDone, colony.StockOf("meal").Total, colony.View(Ada)!.At), (1, 0, At(9)));
            colony.AddDanger(At(9), radius: 2, ticks: 50);
            Tick(colony, 9);
            Equal(colony.View(Ada)!.Action, "flee");
        }

        public static void AScriptOfBlocksAsksTheGameAndIsLoaded()
        {
            var script = new BlockScript("dice", "twice",
                ScriptBlock.Loop("twice", "round", times: 2),
                ScriptBlock.Sequence("round", "pause", "check"),
                ScriptBlock.Wait("pause", 2),
                ScriptBlock.Branch("check", "roll", then: "win", otherwise: "lose"),
                ScriptBlock.CallWithin("roll", 4, null, "roll", 6, "d"),
                ScriptBlock.Call("win", "print", "won"),
                ScriptBlock.Call("lose", "print", "lost"));
            using Colony saved = WithSteps(1, MindStep.Run(script));
            Tick(saved, 5);
            Refused(() => Colony.Load(saved.Save()), "dice");
            using Colony colony = Colony.Load(saved.Save(), scripts: script);
            (var calls, var notices) = (new List<CallView>(), new List<Notice>());
            foreach ((int roll, string word) in new[] { (3, "lost"), (4, "won") })
            {
                colony.GetCalls(calls);
                Lists(calls.Single().Arguments, "6, d");
                Expect(colony.Answer(calls[0], roll) && !colony.Answer(calls[0], roll));
                colony.Tick();
                colony.GetNotices(notices);
                Equal((notices.Single().Kind, notices[0].Text), (NoticeKind.Printed, word));
                Tick(colony, 4);
            }
        }

        public static void AMindRemembersEachKindOfValue()
        {
            using Colony colony = WithSteps(1, MindStep.Idle());
            colony.Tick();
            foreach (MindValue value in new MindValue[] { true, 1, "één", default })
            {
                colony.Remember(Ada, "direct", value);
                colony.Apply(new Remember { Worker = Ada, Key = "command", Value = value });
                Equal((colony.Recall(Ada, "direct"), colony.Recall(Ada, "command")), (value, value));
            }
        }

        public static void BadTreesAreRefused()
        {
            using var colony = new Colony(new Grid(4, 1));
            var loop = new MindNode("loop");
            loop.Children.Add(loop);
            Throws<ArgumentException>(() => colony.Define(loop), "'loop' is too deep, or under itself");
            Throws<ArgumentOutOfRangeException>(() => colony.Define(new MindNode("a") { Retry = -1 }), "Retry");
            Refused(() => colony.Define(new MindNode("a") { Need = "thirst" }), "thirst");
        }
    }
}
