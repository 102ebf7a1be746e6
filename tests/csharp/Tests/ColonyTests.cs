using System;
using System.Collections.Generic;
using System.Linq;
using Throng.Commands;
using static Throng.Tests.Runner;

namespace Throng.Tests
{
    internal static class ColonyTests
    {
        private static readonly WorkerId ada = new(1);
        private static readonly JobId build = new(1);
        private static readonly StackId logs = new(1);
        private static readonly StockpileId store = new(1);

        public static void ViewsAreCopiesOfAllAboutAThing()
        {
            using Colony colony = Village();
            colony.Tick();
            WorkerView worker = colony.View(ada)!;
            (JobView job, StackView stack) = (colony.View(build)!, colony.View(logs)!);
            (StockpileView pile, TileView tile) = (colony.View(store)!, colony.View(At(4)));
            Explanation why = colony.Explain(ada)!;
            colony.Dispose();
            Collect();
            Equal((worker.Name, worker.User, worker.Job, worker.Task, worker.Bed),
                  ("åda", 77ul, build, TaskKind.Job, null));
            Lists(worker.Does, "build, haul");
            Equal((worker.Kit[0].Kind, worker.Skills[0].Name, worker.Skills[0].Quantity), ("axe", "build", 3));
            Equal((job.Type, job.Reason, job.Keep, job.Becomes?.Cost), ("build", JobReason.Taken, null, (byte)3));
            Equal((job.Workers.Single(), job.Needs.Single().Name), (ada, "log"));
            Equal((stack.Material, stack.Claimed, stack.Claimers.Single()), ("oak", 2, ada));
            Equal((pile.Tiles.Single(), pile.Accepts.Single()), (At(9), "log"));
            Equal((tile.Stacks.Single(), tile.Jobs.Count, tile.Stockpile.IsNone), (logs, 0, true));
            Equal((why.State, why.Reason, why.Claims[0].Action), (WorkerState.Busy, null, StepAction.Fetch));
            Throws<ObjectDisposedException>(colony.Tick, "");
        }

        public static void WhatIsGoneIsNull()
        {
            using Colony colony = Village();
            Equal((colony.FindWorker("åda"), colony.FindJob("hut")), (ada, build));
            Expect(colony.Explain("hut").Contains("hut") && colony.Explain(At(4)).Contains("'log'"));
            colony.Apply(new RemoveWorker { Worker = "åda" });
            colony.Apply(new Cancel { Job = build });
            Expect(colony.FindWorker("åda") == null && colony.View(ada) == null && colony.View(build) == null);
            Expect(colony.Explain(ada) == null && colony.View(new StackId(9)) == null);
            Refused(() => colony.View(At(99)), "off the map");
        }

        public static void SearchesGiveTypedIds()
        {
            using Colony colony = Village();
            (var workers, var stacks) = (new List<WorkerId>(), new List<StackId>());
            colony.GetInBox(new TileBox(At(9), At(0)), workers, "build");
            colony.GetInRadius(At(5), 1, stacks);
            Equal((workers.Single(), stacks.Single()), (ada, logs));
            Equal((colony.Nearest<JobId>(At(0)), colony.Nearest<StockpileId>(At(0), within: 3)), (build, null));
            Equal((colony.StockOf("log").Total, colony.StockOf("log", owner: "").Total), (5, 0));
            colony.Apply(new Walk { Workers = workers, To = At(2), Hold = true });
            OrderView order = colony.View(ada)!.Orders.Single();
            Equal((order.Kind, order.To), (OrderKind.Walk, At(2)));
        }

        public static void EventsTellAJobsWholeStory()
        {
            using Colony colony = Village(EventKinds.PickedUp | EventKinds.Done);
            (var events, var all) = (new List<FullEvent>(), new List<FullEvent>());
            while (colony.Totals.JobsDone == 0)
            {
                colony.Tick();
                colony.GetFullEvents(events);
                all.AddRange(events);
            }
            Lists(all.Select(one => one.Kind), "PickedUp, Done");
            FullEvent pick = all[0];
            Equal((pick.Worker, pick.WorkerUser, pick.Job, pick.Stack, pick.Quantity), (ada, 77ul, build, logs, 2));
            Lists(new[] { colony.KindName(pick.Item), colony.TypeName(pick.Type), colony.OwnerName(pick.Traits.Owner),
                          colony.MaterialName(pick.Traits.Material) }, "log, build, red, oak");
            Equal(colony[At(7)].Cost, 3);
            Refused(() => colony.NeedName(0), "none has the number 0");
            var brief = new List<ColonyEvent>();
            colony.GetEvents(brief);
            Expect(brief.Any(one => one.Kind == EventKind.Done && one.Worker == ada.Value));
        }

        public static void ALoadedColonyTellsItsState()
        {
            using Colony saved = Village(EventKinds.None);
            Equal(saved.Subscriptions, EventKinds.None);
            var options = new HostOptions { Events = EventKinds.Joined | EventKinds.Posted, Headless = true };
            using Colony colony = Colony.Load(saved.Save(), options: options);
            var events = new List<FullEvent>();
            colony.GetStateAsEvents(events);
            Lists(events.Select(one => one.Kind), "Joined, Posted");
            Equal(colony.Hash, saved.Hash);
            Refused(() => Colony.Load(new byte[9]), "save");
        }

        public static void AFrameReadsEveryRowAndMakesNoGarbage()
        {
            using Colony colony = Village(EventKinds.All);
            colony.Apply(new Danger { At = At(30), Radius = 2 });
            (List<WorkerRow> workers, List<StackRow> stacks, List<JobRow> jobs) = (new(9), new(9), new(9));
            (List<CargoRow> cargo, List<StockpileRow> piles, List<DangerRow> dangers) = (new(9), new(9), new(9));
            (List<FullEvent> events, List<CommandResult> results) = (new(99), new());
            (List<Colonist> colonists, List<Mark> marks, List<WorkerId> near) = (new(9), new(9), new(9));
            void Frame()
            {
                colony.Tick();
                colony.GetFullEvents(events);
                colony.GetResults(results);
                colony.GetRows(workers, 0.5f);
                colony.GetRows(stacks);
                colony.GetRows(jobs);
                colony.GetRows(cargo);
                colony.GetRows(piles);
                colony.GetRows(dangers);
                colony.GetWorkers(colonists);
                colony.GetMarks(Things.Items, marks);
                colony.GetInRadius(At(0), 9, near, "build");
                colony.KindName(cargo[0].Kind);
            }

            for (int tick = 0; tick < 5; tick++) Frame();
            Equal((workers[0].Id, workers[0].FacingX, workers[0].FacingY, colonists[0].Id), (ada, 1, 0, 1ul));
            Equal((stacks[0].Id, stacks[0].Quantity, marks[0].Quantity), (logs, 5, 5));
            Equal((jobs[0].Worker, jobs[0].Reshapes, cargo[0].InKit), (ada, true, true));
            Equal((piles[0].Id, dangers[0].Radius), (store, 2));
            Equal(GarbageOf(Frame, times: 150), 0);
            Equal(colony.Totals.JobsDone, 1);
        }

        private static Colony Village(EventKinds events = EventKinds.Default)
        {
            var colony = new Colony(new Grid(32, 1), options: new ColonyOptions { Events = events });
            colony.Apply(new Items { At = At(4), Kind = "log", Quantity = 5, Material = "oak", Owner = "red" });
            colony.Apply(new Stockpile { At = At(9), Accepts = new[] { "log" } });
            colony.Apply(new Workers
            {
                At = At(0), Name = "åda", Does = new() { "build", "haul" }, User = 77, Owner = "red",
                Skills = new() { { "build", 3 } }, Kit = new() { { "axe", 1 } },
            });
            colony.Apply(new Jobs
            {
                At = At(7), Name = "hut", Type = "build", Needs = new() { { "log", 2 } },
                Becomes = new Tile { Cost = 3 },
            });
            return colony;
        }
    }
}
