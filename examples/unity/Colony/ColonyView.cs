#nullable enable
using System.Collections.Generic;
using Throng;
using Throng.Commands;
using UnityEngine;
using UnityEngine.Tilemaps;

// Unity has a Grid and a Tile too. An alias says which is meant.
using ThrongGrid = Throng.Grid;
using ThrongTile = Throng.Tile;

namespace ThrongSamples
{
    /// <summary>Has colonists build a wall. Put it on a Grid, and give it a Tilemap for the walls,
    /// a tile to draw them with, and a prefab for a colonist. The map starts at cell (0, 0).</summary>
    public sealed class ColonyView : MonoBehaviour
    {
        private const int Size = 24;
        private const float TicksASecond = 60;

        [SerializeField] private Tilemap walls = null!;
        [SerializeField] private UnityEngine.Tilemaps.Tile wall = null!;
        [SerializeField] private Transform colonist = null!;

        private readonly Dictionary<WorkerId, Transform> colonists = new();
        private readonly List<FullEvent> events = new();
        private readonly List<WorkerRow> rows = new();
        private Colony colony = null!;
        private float ticksDue;

        private void Start()
        {
            using var map = new ThrongGrid(Size, Size);
            for (int y = 0; y < Size; y++)
            {
                for (int x = 0; x < Size; x++)
                    if (walls.HasTile(new Vector3Int(x, y, 0))) map[new Position(x, y)] = ThrongTile.Wall;
            }

            colony = new Colony(map) { Subscriptions = EventKinds.Joined | EventKinds.Tile };
            colony.Submit(new Workers { Count = 8, Does = new() { "build" } });
            for (int x = 6; x < 18; x++)
                colony.Submit(new Jobs { Type = "build", At = new Position(x, 12), Becomes = ThrongTile.Wall });
        }

        private void Update()
        {
            for (ticksDue += Time.deltaTime * TicksASecond; ticksDue >= 1; ticksDue--)
            {
                colony.Tick();
                colony.GetFullEvents(events);
                foreach (FullEvent one in events) Show(one);
            }

            colony.GetRows(rows, blend: ticksDue);
            foreach (WorkerRow row in rows)
            {
                var centre = new Vector3(row.X + 0.5f, row.Y + 0.5f, 0);
                colonists[row.Id].localPosition = walls.CellToLocalInterpolated(centre);
            }
        }

        private void OnDestroy() => colony?.Dispose();

        private void Show(in FullEvent one)
        {
            if (one.Kind == EventKind.Joined) colonists[one.Worker] = Instantiate(colonist, transform);
            else walls.SetTile(new Vector3Int(one.At.X, one.At.Y, 0), one.Tile.Cost == 0 ? wall : null);
        }
    }
}
