using System;
using System.Collections.Generic;
using static Throng.Tests.Runner;

namespace Throng.Tests
{
    internal static class NavigationTests
    {
        private static readonly Query across = new() { From = At(0, 1), To = At(8, 1) };

        public static void MoversHaveTheirOwnSurfacesAndLinks()
        {
            using var grid = new Grid(new GridOptions
            {
                Width = 3,
                Height = 1,
                Tiles = new[] { Tile.Ground, new Tile { Cost = 1, Surface = 1 }, Tile.Ground },
                Movers = new[] { new MoverClass(), new MoverClass { Costs = new byte[] { 1, 3 } } },
            });
            Equal(grid.Size, new Position(3, 1, 1));
            Expect(!grid.Connected(At(0), At(2)) && grid.Connected(At(0), At(2), mover: 1));
            Expect(!grid.HasLineOfSight(At(0), At(2)) && grid.HasLineOfSight(At(0), At(2), mover: 1));
            Expect(grid.CanSee(At(0), At(2)) && !grid.CanSee(At(0), At(2), Sight.Walkable));
            var bridge = new TileLink { From = At(0), To = At(2), Cost = 7 };
            grid.Link(bridge);
            using var finder = new Pathfinder(grid);
            Equal(finder.Find(new Query { To = At(2) }, new(), default).Length, 7);
            grid.Unlink(bridge);
            Expect(!grid.Connected(At(0), At(2)));
            var tooMany = new GridOptions { Movers = new[] { new MoverClass { Costs = new byte[65] } } };
            Throws<ArgumentException>(() => _ = new Grid(tooMany), "at most 64 surfaces");
        }

        public static void TilesAndPercentsGoInBulk()
        {
            using var grid = new Grid(new GridOptions { Width = 3, Height = 1, Percents = new[] { 100, 50, 0 } });
            Position[] all = { At(0), At(1), At(2) };
            grid.SetTiles(new[] { At(0) }, new[] { new Tile { Cost = 4 } });
            grid.SetPercents(new[] { At(2) }, new[] { 150 });
            (int[] percents, Tile[] tiles) = (new int[3], new Tile[3]);
            using Grid loaded = Grid.Load(grid.Save());
            loaded.GetPercents(all, percents);
            loaded.GetTiles(all, tiles);
            Lists(percents, "400, 50, 150");
            Lists(Array.ConvertAll(tiles, tile => tile.Cost), "4, 1, 2");
            Throws<ArgumentException>(() => grid.GetTiles(all, new Tile[2]), "has 2 elements, but needs 3");
            Equal(Refused(() => grid[At(3)] = Tile.Wall, "off the map"), Status.InvalidArgument);
            Throws<ArgumentNullException>(() => Grid.Load(null!), "saved");
        }

        public static void HexagonsAreLaidIntoAGrid()
        {
            var layout = new StaggeredLayout { Width = 4, Height = 4, Stagger = Stagger.OddRows, IsHex = true };
            using var grid = new Grid(new GridOptions
            {
                Width = layout.GridSize.X, Height = layout.GridSize.Y, Neighbours = Neighbours.Six,
            });
            var path = new List<Position>();
            using var finder = new Pathfinder(grid);
            finder.Find(new Query { From = layout.ToGrid(At(0, 1)), To = layout.ToGrid(At(1, 2)) }, path);
            Lists(path.ConvertAll(layout.ToCell), "[0, 1], [1, 2]");
            Refused(() => layout.ToGrid(At(4)), "off the map");
        }

        public static void AnOverlayBendsPathsAndAQueryCanFlee()
        {
            using var grid = new Grid(9, 3);
            using var drawn = new CostOverlay(grid) { [At(0)] = 5 };
            drawn.Set(new[] { At(1) }, new[] { 6 });
            Equal(drawn[At(0)] * 10 + drawn[At(1)], 56);
            drawn.Clear();
            drawn.Add(new TileBox(At(4, 1), At(4, 2)), 5000);
            drawn.AddAround(At(8), 0, 7);
            using CostOverlay costs = CostOverlay.Load(drawn.Save(), grid);
            Lists(new[] { costs[At(0)], costs[At(4, 2)], costs[At(8)] }, "0, 5000, 7");
            using var finder = new Pathfinder(grid);
            List<Position>[] paths = { new() };
            var infos = new PathInfo[1];
            finder.Find(new[] { across }, paths, infos, new QueryOptions { Costs = costs });
            Expect(infos[0].Reached && infos[0].Length > 8 && paths[0].Contains(At(4)));
            var flight = new Query { From = At(1, 1), To = At(0, 1), Range = 5 };
            Expect(finder.Find(flight, paths[0], new QueryOptions { Away = true }).Reached);
            Expect(paths[0][^1].X >= 5);
        }

        public static void AServiceFindsSpoilsAndSaves()
        {
            using var grid = new Grid(9, 3);
            using var costs = new CostOverlay(grid) { [At(4, 1)] = 5000 };
            using var first = new PathService(grid);
            ulong ticket = first.Request(across, options: new QueryOptions { Costs = costs });
            first.Release(first.Request(across));
            using PathService service = PathService.Load(first.Save(costs), grid, null, costs);
            (var events, var path) = (new List<PathEvent>(), new List<Position>());
            service.Step(events);
            Expect(events.Count == 1 && events[0].Ticket == ticket && !events[0].IsSpoilt);
            Equal(service.GetPath(ticket, path).Length, events[0].Path.Length);
            Expect(path.Count == 9 && !path.Contains(At(4, 1)));
            grid[path[4]] = Tile.Wall;
            service.Step(events);
            Expect(events.Count == 1 && events[0].IsSpoilt);
            Equal(Refused(() => service.GetPath(ticket, path), "ticket"), Status.NotFound);
            Equal(path.Count, 9);
        }

        public static void AFlowFieldIsRepairedAndSaved()
        {
            using var grid = new Grid(3, 1);
            using var field = new FlowField(grid);
            field.Build(new[] { At(2) });
            using FlowField loaded = FlowField.Load(field.Save(), grid);
            var next = new Position[3];
            loaded.Next(new[] { At(0), At(1), At(2) }, next);
            Lists(next, "[1, 0], [2, 0], [2, 0]");
            grid[At(1)] = Tile.Wall;
            field.Repair();
            Equal(field.Next(At(0)), At(0));
        }

        public static void AHunterIsSavedAndChasesWithoutGarbage()
        {
            using var grid = new Grid(9, 3);
            using Pursuit first = new(grid), second = new(grid);
            (Query[] queries, var chases) = (new[] { across }, new Chase[1]);
            first.Step(queries, chases);
            second.Load(0, first.Save(0));
            Lists(second.Save(0), string.Join(", ", first.Save(0)));
            using var finder = new Pathfinder(grid);
            var path = new List<Position>();
            Equal(GarbageOf(() =>
            {
                second.Step(queries, chases);
                finder.Find(across, path);
            }), 0);
            Expect(chases[0].Next == At(1, 1) && chases[0].State == ChaseState.Closing);
        }
    }
}
