// Plays the Unity samples as Unity would: it sets their fields, and calls Start and Update.
using System;
using System.Linq;
using System.Reflection;
using ThrongSamples;
using UnityEngine;
using UnityEngine.Tilemaps;

static class Player
{
    const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance;

    static void Main()
    {
        var walls = new Tilemap();
        var view = new ColonyView();
        Play(view, () => { }, ("walls", walls), ("wall", new Tile()), ("colonist", new Transform()));
        int placed = view.transform.Children.Count(child => child.position != default);
        Console.WriteLine($"{placed} colonists built {walls.Tiles.Count} walls");

        var walker = new TilemapWalker();
        walker.transform.position = new Vector3(12, 5, 0);
        var cells = new Grid();
        bool hitWall = false;
        Play(walker, () => hitWall |= walls.HasTile(cells.WorldToCell(walker.transform.position)),
             ("cells", cells), ("walls", walls), ("goal", new Transform { position = new Vector3(12, 20, 0) }));
        Vector3Int end = cells.WorldToCell(walker.transform.position);
        Console.WriteLine($"walked {(hitWall ? "through" : "round")} them to {end.x}, {end.y}");
    }

    static void Play(MonoBehaviour script, Action afterFrame, params (string Name, object Value)[] fields)
    {
        void Send(string message) => script.GetType().GetMethod(message, Private)?.Invoke(script, null);

        foreach ((string name, object value) in fields)
            script.GetType().GetField(name, Private).SetValue(script, value);
        Send("Start");
        for (int frame = 0; frame < 2000; frame++)
        {
            Send("Update");
            afterFrame();
        }
        Send("OnDestroy");
    }
}
