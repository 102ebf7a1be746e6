#nullable enable
using System;
using System.Collections.Generic;
using Throng.Commands;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    // Commands and their results.
    public sealed unsafe partial class Colony
    {
        private static nuint ResultSize => SizeOf<throng_command_result>();

        /// <summary>Runs a command now, after those that are due, and returns the ids that it has
        /// made. It throws if the command does nothing. Its events come with the next tick.</summary>
        public CommandResult Apply(Command command)
        {
            using Scratch scratch = Scratch.Take();
            Fields fields = command.ToFields();
            throng_command_result result;
            Check(throng_colony_apply(this, scratch.Copy(command.Table), fields.ToNative(scratch),
                                      fields.Count, ResultSize, &result));
            return KeepingAlive(new CommandResult(result));
        }

        /// <summary>Checks a command and queues it for the next tick, or for its own. Returns its
        /// number, by which results and events name it.</summary>
        public ulong Submit(Command command)
        {
            using Scratch scratch = Scratch.Take();
            Fields fields = command.ToFields();
            ulong number;
            Check(throng_colony_queue(this, scratch.Copy(command.Table), fields.ToNative(scratch),
                                      fields.Count, &number));
            return number;
        }

        /// <summary>Queues a command by the name of its table in a scenario file, such as
        /// "workers", and by its keys.</summary>
        public void Submit(string table, Fields fields)
        {
            using Scratch scratch = Scratch.Take();
            Check(throng_colony_submit(this, scratch.Copy(table), fields.ToNative(scratch), fields.Count));
        }

        /// <summary>For a paused game, in place of a tick: runs the commands that are due, and
        /// renews the events, results, warnings and rows. Returns how many it ran.</summary>
        public int ApplyCommands()
        {
            actions.RefuseReentry();
            FinishTick(throng_colony_apply_commands(this, out nuint count));
            return (int)count;
        }

        /// <summary>Fills the list with a result for each run of a command in the last tick.</summary>
        public void GetResults(List<CommandResult> results) => Fill(
            throng_colony_results(this, ResultSize, out var first, out nuint count),
            first, count, results, one => new CommandResult(one));

        /// <summary>Returns the latest result of a command that ran in the last tick or since, or
        /// throws that command's error.</summary>
        public CommandResult ResultOf(ulong command)
        {
            throng_command_result result;
            Check(throng_colony_result(this, command, ResultSize, &result));
            return KeepingAlive(new CommandResult(result));
        }

        /// <summary>Returns what commands could not do in the last tick, a line each.</summary>
        public string Warnings() => ReadText(throng_colony_warnings(this, out byte* text), text);

        /// <summary>Returns a command as bytes for a replay or for lockstep players, and does not
        /// submit it. With <paramref name="atOnce"/> it will run as soon as it is submitted.</summary>
        public byte[] Pack(Command command, bool atOnce = false)
        {
            using Scratch scratch = Scratch.Take();
            Fields fields = command.ToFields();
            Status status = throng_colony_pack(this, scratch.Copy(command.Table), fields.ToNative(scratch),
                                               fields.Count, Flag(atOnce), out void* bytes, out nuint size);
            return ReadBytes(status, bytes, size);
        }

        /// <summary>Submits what <see cref="Pack"/> gave, and returns the command's number.</summary>
        public ulong SubmitPacked(ReadOnlySpan<byte> packed)
        {
            ulong number;
            fixed (byte* bytes = &Start(packed))
                Check(throng_colony_submit_packed(this, bytes, Count(packed), &number));
            return number;
        }
    }
}
