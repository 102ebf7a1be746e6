using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Throng.Commands;
using static Throng.Tests.Runner;

namespace Throng.Tests
{
    internal static class CommandTests
    {
        private static readonly Dictionary<Type, object> samples = new object[]
        {
            1L, 1UL, true, (byte)0, "x", At(1), new TileArea(0, 0, 2, 2), TileValue.Road,
            new StackId(1), new StockpileId(1), (NameOrId<WorkerId>)"x", (NameOrId<JobId>)new JobId(1),
            (NamesOrIds<WorkerId>)new[] { "x" }, (NamesOrIds<JobId>)new[] { new JobId(1) },
            new Amounts { { "x", 1 } }, new JobTypes { "x" }, Prefer.ShortestTrip, JobEffect.Down,
            JobResult.Again, new[] { "x" }, new[] { 1L }, new byte[1], new[] { new TileArea(0, 0, 1, 1) },
            new MindValue[] { true, 1, "x" }, (MindValue)true,
        }.ToDictionary(sample => sample.GetType());

        /// <summary>Packing reads every key, but does not check that they make sense together.</summary>
        public static void TheColonyReadsEveryPropertyOfEveryCommand()
        {
            using var colony = new Colony(new Grid(4, 4));
            Type[] commands = typeof(Command).Assembly.GetTypes()
                .Where(type => type.BaseType == typeof(Command)).ToArray();
            Expect(commands.Length > 30);
            foreach (Type type in commands)
            {
                var command = (Command)Activator.CreateInstance(type);
                foreach (PropertyInfo property in type.GetProperties())
                {
                    property.SetValue(command, samples.First(sample =>
                        property.PropertyType.IsAssignableFrom(sample.Key)).Value);
                }
                byte[] full = colony.Pack(command);
                command.Tick = 2;
                Expect(!colony.Pack(command).SequenceEqual(full));
            }
        }

        public static void ATypedCommandIsTheSameAsItsFields()
        {
            var cook = new Workers { Does = new() { { "cook", "sew" }, "haul" }, Skills = new() { { "cook", 3 } } };
            var ranked = new Fields { { "does", new[] { "cook", "sew" }, "haul" }, { "skills", "cook", 3 } };
            var flat = new Fields { { "does", new[] { "cook", "sew", "haul" } }, { "skills", "cook", 3 } };
            Equal(HashAfter(colony => colony.Submit(cook)), HashAfter(colony => colony.Submit("workers", ranked)));
            Expect(HashAfter(colony => colony.Submit(cook)) != HashAfter(colony => colony.Submit("workers", flat)));
            cook.Does = new[] { "cook", "sew", "haul" };
            Equal(HashAfter(colony => colony.Submit(cook)), HashAfter(colony => colony.Submit("workers", flat)));
            Equal(HashAfter(colony => colony.Submit(new Edit { At = At(1), Tile = TileValue.Road })),
                  HashAfter(colony => colony.Submit("edits", new Fields { { "at", 1, 0 }, { "tile", "=" } })));
        }

        public static void AnEmptyListDiffersFromNone()
        {
            using var colony = new Colony(new Grid(4, 4));
            JobId job = colony.Apply(new Jobs { Type = "chop", Makes = new() { { "log", 2 } } }).Jobs[0];
            colony.Apply(new UpdateJob { Job = job, Priority = 3 });
            Equal(colony.View(job)!.Makes.Count, 1);
            colony.Apply(new UpdateJob { Job = job, Makes = new() });
            Equal(colony.View(job)!.Makes.Count, 0);
        }

        public static void ResultsHaveIdsWarningsAndErrors()
        {
            using var colony = new Colony(new Grid(4, 4));
            ulong hire = colony.Submit(new Workers { Count = 2, Does = new() { "haul" } });
            ulong lost = colony.Submit(new Interrupt { Worker = new WorkerId(9), Ticks = 1 });
            Equal(colony.ApplyCommands(), 2);
            Lists(colony.ResultOf(hire).Workers, "worker 1, worker 2");
            Throws<ArgumentOutOfRangeException>(() => _ = colony.ResultOf(hire).Workers[2], "There are 2 ids");
            var results = new List<CommandResult>();
            colony.GetResults(results);
            Expect(results[1].Command == lost && results[1].Status == Status.NotFound);
            Expect(colony.Warnings().Contains(results[1].Error) && results[1].Error != "");
            Refused(() => colony.ResultOf(lost), results[1].Error);
            Equal(colony.Totals.Tick, 0);
        }

        public static void PackedCommandsKeepPlayersInStep()
        {
            using var colony = new Colony(new Grid(4, 4));
            var job = new Jobs { Type = "chop", User = ulong.MaxValue };
            Equal(HashAfter(other => other.SubmitPacked(colony.Pack(job))), HashAfter(other => other.Submit(job)));
            JobId id = colony.ResultOf(colony.SubmitPacked(colony.Pack(job, atOnce: true))).Jobs[0];
            Equal(colony.View(id)!.User, ulong.MaxValue);
        }

        public static void BadCommandsAreRefusedByName()
        {
            using var colony = new Colony(new Grid(4, 4));
            Refused(() => colony.Submit(new Jobs()), "'type'");
            Refused(() => colony.Submit(new Items { Kind = "log", Quality = 256 }), "'quality'");
            Refused(() => colony.Submit("wörkers", new Fields()), "'wörkers'; did you mean 'workers'?");
            Throws<ArgumentException>(() => colony.Submit(new Jobs { Type = "a\0b" }), "NUL");
            Throws<ArgumentException>(() => new Fields().Add("work", 1.5), "'work' takes");
            var loop = new object[1];
            loop[0] = loop;
            Throws<ArgumentException>(() => new Fields().Add("does", loop), "nested too deeply");
            Equal(colony.ApplyCommands(), 0);
        }

        public static void EachSettingReachesTheColony()
        {
            var saves = new HashSet<string> { SaveWith(new()) };
            foreach (PropertyInfo setting in typeof(ColonyOptions).GetProperties())
            {
                Type type = Nullable.GetUnderlyingType(setting.PropertyType) ?? setting.PropertyType;
                if (setting.DeclaringType != typeof(ColonyOptions) || !type.IsPrimitive) continue;
                var options = new ColonyOptions { Collisions = setting.Name == "Squeeze" };
                bool isOnByDefault = setting.Name is "Support" or "Scaffolds";
                setting.SetValue(options, Convert.ChangeType(isOnByDefault ? 0 : 111, type, null));
                Equal(saves.Add(SaveWith(options)) ? "" : setting.Name, "");
            }
            foreach (Rules rule in Enum.GetValues(typeof(Rules)))
                Equal(saves.Add(SaveWith(new() { RulesOff = rule })), rule != Rules.None);
        }

        public static void DoorsAreTheSameAsTheirFields()
        {
            using var plain = new Colony(new Grid(4, 4), null, new Fields { { "doors", "red", 1 } });
            Equal(SaveWith(new() { Doors = { ("red", 1) } }), Convert.ToBase64String(plain.Save()));
        }

        public static void KindsHaveTheirProperties()
        {
            using var colony = new Colony(new Grid(4, 4));
            colony.Define(
                new ItemKind("fish") { Tags = new[] { "food" }, Weight = 2, Spoils = 9, SpoilsInto = "rot", Batch = 1 },
                new("rot"), new("shelf") { IsFixed = true, Holds = 20 }, new("flatpack") { Installs = "shelf" },
                new("axe") { IsEquipment = true, Bonuses = new() { { "chop", 50 } } });
            colony.Apply(new Items { At = At(0), Kind = "fish" });
            colony.Apply(new Items { At = At(1), Kind = "shelf" });
            colony.Apply(new Workers { At = At(3), Does = new() { "chop" }, Kit = new() { { "axe", 1 } } });
            JobId chop = colony.Apply(new Jobs { At = At(3), Type = "chop" }).Jobs[0];
            Equal(colony.StockOf("food").Total, 1);
            for (int tick = 0; tick < 12; tick++) colony.Tick();
            Equal((colony.StockOf("food").Total, colony.StockOf("rot").Total), (0, 1));
            Equal((colony.View(colony.View(At(1)).Stockpile)!.Capacity, colony.View(chop)!.Rate), (20, 150));
            Refused(() => colony.Define(new ItemKind("axe") { Weight = 5 }), "'axe'");
            Throws<ArgumentOutOfRangeException>(() => colony.Define(new ItemKind("air") { Weight = 0 }), "Weight");
        }

        private static string SaveWith(ColonyOptions options)
        {
            using var colony = new Colony(new Grid(4, 4), options: options);
            return Convert.ToBase64String(colony.Save());
        }

        private static ulong HashAfter(Action<Colony> submit)
        {
            using var colony = new Colony(new Grid(4, 4));
            submit(colony);
            colony.Tick();
            return colony.Hash;
        }
    }
}
