// Stand-ins for the few types of Unity's that the samples use. A cell is one unit wide.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object
    {
        public static T Instantiate<T>(T original, Transform parent) where T : Object
        {
            var copy = (T)original.MemberwiseClone();
            parent.Children.Add(copy as Transform);
            return copy;
        }
    }

    public class Transform : Object
    {
        internal readonly List<Transform> Children = new();
        public Vector3 position { get; set; }
        public Vector3 localPosition { get => position; set => position = value; }
    }

    public class MonoBehaviour : Object
    {
        public Transform transform { get; } = new();
    }

    public sealed class SerializeField : Attribute { }

    public static class Time
    {
        public static float deltaTime => 0.025f;
    }

    public struct Vector3Int
    {
        public int x, y, z;

        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Vector3
    {
        internal System.Numerics.Vector3 Value;

        public Vector3(float x, float y, float z) => Value = new(x, y, z);

        public static bool operator ==(Vector3 a, Vector3 b) => a.Value == b.Value;
        public static bool operator !=(Vector3 a, Vector3 b) => a.Value != b.Value;
        public override bool Equals(object other) => other is Vector3 vector && this == vector;
        public override int GetHashCode() => Value.GetHashCode();

        public static Vector3 MoveTowards(Vector3 from, Vector3 to, float most)
        {
            System.Numerics.Vector3 way = to.Value - from.Value;
            return way.Length() <= most ? to : new() { Value = from.Value + way * (most / way.Length()) };
        }
    }

    public class GridLayout : Object
    {
        public Vector3Int WorldToCell(Vector3 at) => new((int)at.Value.X, (int)at.Value.Y, 0);
        public Vector3 CellToLocalInterpolated(Vector3 cell) => cell;
    }

    public sealed class Grid : GridLayout
    {
        public Vector3 GetCellCenterWorld(Vector3Int cell) => new(cell.x + 0.5f, cell.y + 0.5f, 0);
    }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase : Object { }

    public class Tile : TileBase { }

    public sealed class Tilemap : GridLayout
    {
        internal readonly Dictionary<Vector3Int, TileBase> Tiles = new();

        public bool HasTile(Vector3Int cell) => Tiles.GetValueOrDefault(cell) != null;
        public void SetTile(Vector3Int cell, TileBase tile) => Tiles[cell] = tile;
    }
}
