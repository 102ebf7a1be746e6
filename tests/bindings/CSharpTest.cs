// A program for the first release of the C# wrapper, in C# 6. It must keep working.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Throng;

static class CSharpTest
{
    static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception("line " + line);
    }

    static string Refusal(Action call)
    {
        try { call(); } catch (Exception error) { return error.Message; }
        return "";
    }

    static void Navigation()
    {
        var grid = new Grid(4, 1, new[] { Tile.Ground, Tile.Ground, Tile.Wall, Tile.Ground });
        grid = Grid.Load(grid.Save());
        var queries = new[] { new Query { To = new Position(3, 0), Closest = true }, new Query { To = new Position(1, 0) } };
        var paths = new[] { new List<Position>(), new List<Position>() };
        var reached = new bool[2];
        var finder = new Pathfinder(grid, new Executor(2));
        GC.Collect();
        GC.WaitForPendingFinalizers();
        finder.Find(queries, 2, paths, reached);
        Expect(!reached[0] && reached[1] && paths[0][1].X == 1 && !grid.Connected(queries[0].From, queries[0].To));
        var chases = new Chase[2];
        new Pursuit(grid).Step(queries, 2, chases);
        Expect(chases[0].State == ChaseState.CutOff && chases[1].Next.X == 1);
        grid[new Position(2, 0)] = new Tile { Cost = 3 };
        Expect(finder.Find(queries[0], paths[0]) && paths[0].Count == 4 && grid[new Position(2, 0)].Cost == 3);
        Expect(Refusal(() => grid[new Position(4, 0)] = Tile.Wall).Contains("off the map"));
        Expect(Refusal(() => finder.Find(queries, 3, paths, reached)).Contains("count"));
        grid.Dispose();
        Expect(Refusal(() => grid.Save()) != "" && finder.Find(queries[1], paths[1]));
    }

    static void Jobs()
    {
        var board = new Board();
        var steps = new List<Step>();
        board.SetWorker(1, new Position(0, 0), new ushort[] { 4, Board.Haul });
        board.SetStack(2, new Position(3, 0), kind: 7, quantity: 5);
        board.SetSite(6, new Position(5, 5), new ushort[] { 7 });
        board.Post(3, type: 4, at: new Position(9, 1), needs: new[] { new Need(7, 2) });
        board.Post(8, type: 4, at: new Position(9, 2), after: new ulong[] { 3 });
        board.RequestWork(1, new Position(0, 0));
        board.Step(steps);
        Expect(steps.Count == 1 && steps[0].Action == StepAction.Fetch && steps[0].Stack == 2 && steps[0].Quantity == 2);
        board = Board.Load(board.Save());
        Step next;
        Expect(board.Report(steps[0].Ticket, out next) && next.Job == 3 && next.At.Y == 1);
        Expect(!board.Report(steps[0].Ticket, out next) && board.ExplainJob(3).Contains("worker 1"));
        var cancelled = new List<ulong>();
        board.Cancel(3, cancelled);
        board.Step(steps);
        Expect(cancelled.Count == 2 && steps[0].Ticket == 0 && steps[0].Worker == 1);
        board.RequestWork(1, new Position(0, 0));
        board.Step(steps);
        Expect(board.Report(steps[0].Ticket, out next) && next.Action == StepAction.Store && next.Site == 6);
    }

    // A later overload could make any of these ambiguous.
    static void NullArguments()
    {
        var grid = new Grid(2, 2, null);
        var board = Board.Load(new Board(null).Save(), null);
        board.SetSite(1, new Position(), null);
        board.Post(1, 0, new Position(), null);
        board.Cancel(1, null);
        var colony = Colony.Load(new Colony(grid, null).Save(), null);
        Action<string, Fields> submit = colony.Submit;
        submit("edits", new Fields { { "at", new Position(1, 1) }, { "tile", 1, true } });
        colony.Tick();
        Expect(colony[new Position(1, 1)].Ladder && new Pathfinder(grid, null).Find(new Query(), new List<Position>()));
    }

    static void Main()
    {
        NullArguments();
        Navigation();
        Jobs();

        var colony = new Colony(new Grid(64, 64), new Executor());
        colony.Submit("workers", new Fields { { "count", 20 }, { "does", "gather", "haul" } });
        colony.Submit("jobs", new Fields { { "count", 50 }, { "type", "gather" }, { "makes", "berry", 2 } });
        colony.Submit("stockpiles", new Fields { { "area", 30, 30, 4, 4 } });
        var workers = new List<Colonist>();
        colony.Tick();
        colony.GetWorkers(workers);

        Expect(workers.Count == 20 && workers[19].Id == 20 && colony.TypeName(workers[0].Profession) == "gather");
        Expect(Refusal(() => colony.Submit("wörkers", new Fields())).Contains("'wörkers'; did you mean 'workers'?"));
        var events = new List<ColonyEvent>(100);
        var marks = new List<Mark>(100);
        long before = 0;
        int done = 0;
        for (int tick = 1; tick < 3600; tick++)
        {
            if (tick == 2) before = GC.GetAllocatedBytesForCurrentThread();
            colony.Tick();
            colony.GetWorkers(workers, 0.5f);
            colony.GetMarks(Things.Items, marks);
            colony.GetEvents(events);
            for (int i = 0; i < events.Count; i++) done += events[i].Kind == EventKind.Done ? 1 : 0;
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() == before);
        Expect(done == 50);
        Expect(colony.Totals.JobsDone == 50 && colony.Totals.Tick == 3600);
        Expect(Colony.Load(colony.Save()).Hash == colony.Hash);
        Expect(GC.GetAllocatedBytesForCurrentThread() > before);
        Expect(colony.KindName(marks[0].Kind) == "berry" && colony.Explain(marks[0].At).Contains("'berry'"));
    }
}
