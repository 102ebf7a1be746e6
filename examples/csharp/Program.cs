// A colony from C#: commands, events, a query, and a mind with an action of the game's own.
using Throng;
using Throng.Commands;

using var colony = new Colony(new Grid(32, 32));
WorkerId ada = colony.Apply(new Workers { Name = "ada", Does = new() { "chop", "haul" } }).Workers[0];
colony.Apply(new Jobs { Type = "chop", Count = 5, Makes = new() { { "log", 2 } } });
colony.Apply(new Stockpile { Area = new TileArea(14, 14, 4, 4) });

colony.Subscriptions = EventKinds.Done | EventKinds.PickedUp;
var events = new List<FullEvent>();
int felled = 0;
while (colony.StockOf("log").Stored < 10)
{
    colony.Tick();
    colony.GetFullEvents(events);
    foreach (FullEvent one in events)
        if (one.Kind == EventKind.Done && one.Worker == ada) felled++;
}
Console.WriteLine($"{colony.View(ada)?.Name} felled {felled} trees");

var pond = new Position(3, 3);
colony.Define(new ItemKind("fish"));
colony.Define(new NeedDefinition("hunger") { Ticks = 1200, Use = new() { { "fish", 1 } } });
colony.Define(new MindNode("fisher")
{
    Children =
    {
        new("work") { Priority = 20, Steps = { MindStep.Work() } },
        new("fish") { Priority = 10, Cooldown = 600, Steps = { MindStep.Run("fish") } },
    },
});
colony.AddAction("fish", async mind =>
{
    if (!await mind.WalkTo(pond)) return false;
    while (!await mind.Call("chance", 25)) await mind.Wait(60);
    return await mind.Make("fish");
});
colony.Apply(new Update { Worker = ada, Tree = "fisher", Needs = new[] { "hunger" } });

while (colony.StockOf("fish").Total == 0) colony.Tick();
Console.WriteLine($"and caught a fish at {colony.View(ada)?.At}");

using Colony loaded = Colony.Load(colony.Save());
Console.WriteLine(loaded.Hash == colony.Hash ? "the save is exact" : "the save differs");
