#nullable enable
using System.Collections.Generic;
using Throng;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace ThrongSamples
{
    /// <summary>Walks its object to another, round the tiles of a Tilemap.</summary>
    public sealed class TilemapWalker : MonoBehaviour
    {
        [SerializeField] private UnityEngine.Grid cells = null!;
        [SerializeField] private Tilemap walls = null!;
        [SerializeField] private Transform goal = null!;
        [SerializeField] private int width = 24, height = 24;
        [SerializeField] private float speed = 4;

        private readonly List<Position> path = new();
        private int next;

        private void Start()
        {
            // Unity has a Grid and a Tile too, so these are named in full.
            var tiles = new Throng.Tile[width * height];
            for (int i = 0; i < tiles.Length; i++)
            {
                bool isWall = walls.HasTile(new Vector3Int(i % width, i / width, 0));
                tiles[i] = isWall ? Throng.Tile.Wall : Throng.Tile.Ground;
            }

            using var map = new Throng.Grid(width, height, tiles);
            using var finder = new Pathfinder(map);
            finder.Find(new Query { From = TileOf(transform), To = TileOf(goal), Closest = true }, path);
        }

        private void Update()
        {
            if (next == path.Count) return;
            Vector3 target = cells.GetCellCenterWorld(new Vector3Int(path[next].X, path[next].Y, 0));
            transform.position = Vector3.MoveTowards(transform.position, target, speed * Time.deltaTime);
            if (transform.position == target) next++;
        }

        private Position TileOf(Transform thing)
        {
            Vector3Int cell = cells.WorldToCell(thing.position);
            return new Position(cell.x, cell.y);
        }
    }
}
