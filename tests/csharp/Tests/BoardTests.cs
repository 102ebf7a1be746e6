using System;
using System.Collections.Generic;
using static Throng.Tests.Runner;

namespace Throng.Tests
{
    internal static class BoardTests
    {
        private const ushort Build = 4, Log = 7, FineLog = 8, Axe = 9;

        /// <summary>Returns a board whose worker 1 builds and hauls.</summary>
        internal static Board WithWorker(Grid? grid = null, BoardOptions? options = null)
        {
            var board = new Board(grid, null, options);
            board.SetWorker(1, At(0), new[] { Build, Board.Haul });
            return board;
        }

        internal static Step Ask(Board board, ulong worker = 1)
        {
            var steps = new List<Step>();
            board.Interrupt(worker);
            board.RequestWork(worker, At(0));
            board.Step(steps);
            return steps.Find(step => step.Worker == worker && step.Ticket != 0);
        }

        public static void PrioritiesHoldsOrdersAndPreferencesChoose()
        {
            using Board board = WithWorker();
            for (int job = 1; job <= 3; job++) board.Post((ulong)job, Build, At(job));
            Equal(Ask(board).Job, 1ul);
            board.SetPreference(Build, Prefer.Nearest, At(9));
            Equal(Ask(board).Job, 3ul);
            board.SetPriority(2, 5);
            Equal(Ask(board).Job, 2ul);
            board.Interrupt(1);
            board.Hold(2);
            Equal(Ask(board).Job, 3ul);
            board.Force(1, worker: 1);
            Equal(Ask(board).Job, 1ul);
            board.Force(1, null);
            Equal(Ask(board).Job, 3ul);
            Expect(board.ClaimJob(1, At(0), 2) == null && board.ClaimJob(1, At(0), 1)?.Job == 1);
            var cancelled = new List<ulong>();
            board.Cancel(1, cancelled);
            Lists(cancelled, "1");
            board.Audit();
        }

        public static void SkillsZonesOwnersAndExclusionsKeepWorkersAway()
        {
            using var board = new Board();
            board.SetZone(1, new[] { new TileBox(At(0), At(9)) });
            var worker = new BoardWorker { Id = 1, Does = new[] { Build }, Skills = new byte[] { 3 }, Zone = 1 };
            board.SetWorker(worker);
            board.Post(new BoardJob { Id = 1, Type = Build, At = At(1), Skill = 4 });
            board.Post(new BoardJob { Id = 2, Type = Build, At = At(2), Owner = 2 });
            board.Post(new BoardJob { Id = 3, Type = Build, At = At(3), Excluded = 1 });
            board.Post(new BoardJob { Id = 4, Type = Build, At = At(4), MinWorkers = 2 });
            board.Post(new BoardJob { Id = 5, Type = Build, At = At(5), Station = 99 });
            board.Post(new BoardJob { Id = 6, Type = Build, At = At(0, 1) });
            board.Post(new BoardJob { Id = 7, Type = Build, At = At(7), Skill = 3 });
            Equal(Ask(board).Job, 7ul);
            Expect(board.ExplainJob(7).Contains("worker 1") && board.ExplainWorker(1).Contains("job 7"));
            worker.Ranks = new ushort[2];
            Throws<ArgumentException>(() => board.SetWorker(worker), "one of Ranks for each of Does");
            board.RemoveWorker(1);
            Equal(Refused(() => board.ExplainWorker(1), "worker"), Status.NotFound);
        }

        public static void AJobMovesAdvancesAndRepeats()
        {
            using Board first = WithWorker();
            first.Post(1, Build, At(1));
            ulong ticket = Ask(first).Ticket;
            using Board board = Board.Load(first.Save());
            Expect(board.Hash == first.Hash && board.StepCount == 1);
            board.MoveJobs(new ulong[] { 1 }, new[] { At(5) });
            Expect(board.CurrentStep(ticket)?.At == At(5) && board.Hash != first.Hash);
            board.Update(new BoardJob { Id = 1, Type = Build, At = At(6) });
            Expect(board.CurrentStep(ticket)?.At == At(6) && board.Advance(ticket, 30) == 30);
            Expect(!board.Skip(ticket, out _) && board.ReportRound(ticket, out _));
            Expect(board.CurrentStep(ticket) == null && board.Advance(ticket, 1) == null);
            board.Decline(Ask(board).Ticket);
            Equal(Ask(board).Ticket, 0ul);
        }

        public static void VariantsFiltersAndKitsMeetNeeds()
        {
            using Board board = WithWorker();
            board.SetKind(new BoardKind { Kind = FineLog, Base = Log, Quality = 9 });
            board.SetStack(1, At(1), Log, 10);
            board.Transfer(1, 2, 3, FineLog);
            board.Transfer(1, 3, 1);
            board.SetKit(1, new[] { new KitItem(Axe) });
            var fine = new Need(Log, 2) { Filter = new VariantFilter { MinQuality = 5 } };
            Need[] needs = { new(Log), fine, new(Axe), new(Axe) { FromMap = true },
                             new(99) { Substitutes = new[] { Log } } };
            Lists(Array.ConvertAll(needs, need => board.Available(1, At(0), need)), "10, 3, 1, 0, 10");
            Expect(board.Reserve(1, At(0), new[] { new Need(Log, 11) }) == null);
            Equal(board.Reserve(1, At(0), new[] { fine })?.Stack, 2ul);
            Expect(board.ExplainStack(2).Contains("orker 1"));
            var stacks = new List<ulong>();
            Equal(board.GetStacksOf(Log, stacks), 0);
            Lists(stacks, "1, 3");
            Refused(() => board.ForgetKind(FineLog), "kind 8 cannot change");
        }

        public static void HaulsGoToSitesAndVariantsAge()
        {
            using Board board = WithWorker();
            board.SetKind(new BoardKind { Kind = FineLog, Base = Log, Ages = true });
            board.SetSite(new BoardSite { Id = 5, At = At(5), Filter = new VariantFilter { MaxAge = 1 } });
            board.SetSite(6, At(9));
            board.SetStack(1, At(1), Log, 3);
            board.SetStack(2, At(5), FineLog, 1, site: 5);
            Step fetch = board.ClaimHaul(1, At(0), 1, site: 6)!.Value;
            Expect(board.Report(fetch.Ticket, out Step store) && store.Action == StepAction.Store && store.Site == 6);
            (var steps, var aged) = (new List<Step>(), new List<ushort>());
            board.RemoveSite(6);
            board.TakeChanges(steps);
            Equal(steps.Count, 1);
            for (int i = 0; i < 3; i++) board.Step(steps);
            board.TakeAgedKinds(aged);
            Lists(aged, "8");
            board.RemoveStack(2);
            Refused(() => board.ExplainStack(2), "stack");
        }

        public static void ABillMakesWhatIsWanted()
        {
            using Board board = WithWorker();
            board.SetWorker(2, At(0), new[] { Board.Haul });
            board.Post(new BoardJob { Id = 1, Type = Build, Keep = 1, Makes = new[] { new Need(Log) } });
            board.SetStack(1, At(1), Log, 1);
            Equal(Ask(board).Ticket, 0ul);
            board.Want(2, At(0), new[] { new Need(Log, 2) });
            Equal(Ask(board).Job, 1ul);
        }

        public static void ABuilderStandsOnTheOpenSideOfItsWall()
        {
            using var grid = new Grid(20, 1);
            using Board board = WithWorker(grid);
            board.Post(1, Build, At(2), beside: true);
            board.GuardWall(1);
            Equal(board.SafeStand(Ask(board).Ticket), At(3));
        }

        public static void ALoopOfBulkCallsMakesNoGarbage()
        {
            using Board board = WithWorker();
            (ulong[] workers, Position[] at) = (new ulong[] { 1 }, new[] { At(0) });
            Need[] tool = { new(Axe, isTool: true) };
            (var steps, var tickets, var next) = (new List<Step>(), new ulong[1], new Step[1]);
            board.SetKit(1, new[] { new KitItem(Axe) });
            ulong job = 0;
            Equal(GarbageOf(() =>
            {
                board.Post(++job, Build, At(1), tool);
                board.MoveWorkers(workers, at);
                board.RequestWork(workers, at);
                board.Step(steps);
                for (tickets[0] = steps[0].Ticket; tickets[0] != 0; tickets[0] = next[0].Ticket)
                    board.Report(tickets, next);
            }), 0);
            Refused(() => board.ExplainJob(job), "job");
        }
    }
}
