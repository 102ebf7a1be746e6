using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Throng.Commands;
using static Throng.Tests.Runner;

namespace Throng.Tests
{
    internal static class CallbackTests
    {
        private static readonly Query[] queries = Array.ConvertAll(new int[64], _ => new Query { To = At(30, 30) });

        public static void AGamesJobSystemGivesTheSameColony()
        {
            int calls = 0;
            using var executor = new Executor(4, (lanes, work) =>
            {
                Interlocked.Increment(ref calls);
                Parallel.For(0, lanes, work);
            });
            Equal(BusyHash(executor), BusyHash(null));
            Expect(calls > 0);
        }

        public static void AnExecutorOutlivesItsHandle()
        {
            var calls = new int[1];
            using Pathfinder finder = WithLostExecutor(calls);
            Collect();
            Equal(Reached(finder), queries.Length);
            Expect(calls[0] > 0);
        }

        public static void AJobSystemThatThrowsOrLeavesLanesRunningDoesNoHarm()
        {
            (bool throws, Action<int>? kept, Thread? late) = (true, null, null);
            using var grid = new Grid(32, 32);
            using var finder = new Pathfinder(grid, new Executor(4, (lanes, work) =>
            {
                kept = work;
                late = new Thread(() => work(0));
                late.Start();
                if (throws) throw new TimeoutException("no threads");
            }));
            Throws<TimeoutException>(() => Reached(finder), "no threads");
            throws = false;
            Equal(Reached(finder), queries.Length);
            late!.Join();
            kept!(1);
        }

        public static void LanesMakeNoGarbage()
        {
            int calls = 0;
            using var grid = new Grid(32, 32);
            using var pursuit = new Pursuit(grid, new Executor(2, (lanes, work) =>
            {
                for (calls++; lanes > 0; lanes--) work(lanes - 1);
            }));
            var chases = new Chase[queries.Length];
            Equal(GarbageOf(() => pursuit.Step(queries, chases), times: 5), 0);
            Expect(calls >= 10);
        }

        public static void ABoardAsksAGamesOwnNavigation()
        {
            (int river, int fire) = (1, 2);
            using Board board = BoardTests.WithWorker(options: new BoardOptions
            {
                AreaAt = (at, _) => at.X == river ? 2u : 1u,
                Distance = (from, to, _) => Math.Abs(from.X - to.X) * (from.X == 3 || to.X == 3 ? 900 : 100),
                IsDangerous = at => at.X == fire,
            });
            Collect();
            for (int job = 1; job <= 4; job++) board.Post((ulong)job, 4, At(job));
            Equal(BoardTests.Ask(board).Job, 4ul);
            fire = -1;
            board.DangerChanged(new TileBox(At(2), At(2)));
            Equal(BoardTests.Ask(board).Job, 2ul);
            river = -1;
            board.MapChanged(new TileBox(At(0), At(9)));
            Equal(BoardTests.Ask(board).Job, 1ul);
        }

        public static void AnExceptionComesOutOfTheBoardsCallAndNoStepIsLost()
        {
            bool isBroken = false;
            using Board board = BoardTests.WithWorker(options: new BoardOptions
            {
                Distance = (from, to, _) =>
                    isBroken && from.X + to.X == 1 ? throw new TimeoutException("navmesh") : 900,
            });
            board.Post(1, 4, At(1));
            board.Post(2, 4, At(2));
            board.RequestWork(1, At(0));
            isBroken = true;
            var steps = new List<Step>();
            Exception error = Throws<TimeoutException>(() => board.Step(steps), "navmesh");
            Expect(error.StackTrace.Contains(nameof(AnExceptionComesOutOfTheBoardsCallAndNoStepIsLost)));
            Equal(steps[0].Job, 2ul);
            isBroken = false;
            Expect(board.Report(steps[0].Ticket, out _));
        }

        public static void ADelegateThatCapturesItsBoardDoesNotKeepIt()
        {
            WeakReference? board = null;
            // Mono scans stacks conservatively, so the board is made on one that is then gone.
            var maker = new Thread(() =>
            {
                Board? own = null;
                own = new Board(options: new BoardOptions { IsDangerous = _ => own!.IsClosed });
                board = new WeakReference(own);
            });
            maker.Start();
            maker.Join();
            for (int i = 0; i < 100 && board!.IsAlive; i++)
            {
                Thread.Sleep(1);
                Collect();
            }
            Expect(!board!.IsAlive);
        }

        public static void ASearchCanAskButNotChangeTheColony()
        {
            using var colony = new Colony(new Grid(9, 1));
            colony.Apply(new Items { At = At(1), Kind = "log" });
            StackId large = colony.Apply(new Items { At = At(5), Kind = "log", Quantity = 9 }).Stacks[0];
            Equal(colony.Nearest<StackId>(At(0), "log", accept: id => colony.View(id)!.Quantity > 1), large);
            Equal(Refused(() => colony.Nearest<StackId>(At(0), accept: _ => colony.Hash > 0), ""), Status.Busy);
            Throws<TimeoutException>(
                () => colony.Nearest<StackId>(At(0), accept: _ => throw new TimeoutException("mine")), "mine");
            colony.Audit();
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static Pathfinder WithLostExecutor(int[] calls)
        {
            using var executor = new Executor(2, (_, _) => calls[0]++);
            return new Pathfinder(new Grid(32, 32), executor);
        }

        private static int Reached(Pathfinder finder)
        {
            var infos = new PathInfo[queries.Length];
            finder.Find(queries, Array.ConvertAll(queries, _ => new List<Position>()), infos);
            return Array.FindAll(infos, info => info.Reached).Length;
        }

        private static ulong BusyHash(Executor? executor)
        {
            using var colony = new Colony(new Grid(64, 64), executor);
            colony.Submit(new Workers { Count = 600, Does = new() { "gather" } });
            colony.Submit(new Jobs { Count = 900, Type = "gather" });
            for (int tick = 0; tick < 100; tick++) colony.Tick();
            return colony.Hash;
        }
    }
}
