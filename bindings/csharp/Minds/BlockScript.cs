#nullable enable
using System;
using System.Collections.Generic;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>A graph of blocks, which the colony runs on its own threads and saves exactly. A
    /// save has only its name, so <see cref="Colony.Load"/> needs it again.</summary>
    public sealed class BlockScript
    {
        private readonly string name, start;
        private readonly ScriptBlock[] blocks;

        /// <summary>Makes a script that begins at the block named <paramref name="start"/>.</summary>
        public BlockScript(string name, string start, params ScriptBlock[] blocks) =>
            (this.name, this.start, this.blocks) = (name, start, blocks);

        internal unsafe throng_script ToNative(Scratch scratch) => new()
        {
            name = scratch.Copy(name),
            start = scratch.Copy(start),
            blocks = scratch.Copy(blocks, block => block.ToNative(scratch)),
            block_count = Length(blocks),
        };
    }

    /// <summary>A part of a script. It refers to other blocks by their names.</summary>
    public sealed class ScriptBlock
    {
        private readonly BlockType type;
        private readonly string name;
        private string? condition, body, otherwise, function;
        private long ticks, times;
        private long? min, max;
        private IReadOnlyList<string>? blocks;
        private MindValue[] arguments = Array.Empty<MindValue>();

        private ScriptBlock(BlockType type, string name) => (this.type, this.name) = (type, name);

        /// <summary>Runs blocks in turn, and fails at the first that does.</summary>
        public static ScriptBlock Sequence(string name, params string[] blocks) =>
            new(BlockType.Sequence, name) { blocks = blocks };

        /// <summary>Runs one block if another succeeds, and else a third. One that is null succeeds.
        /// </summary>
        public static ScriptBlock Branch(string name, string condition, string? then, string? otherwise = null) =>
            new(BlockType.Branch, name) { condition = condition, body = then, otherwise = otherwise };

        /// <summary>Repeats a block so many times, while another succeeds, or else for ever.</summary>
        public static ScriptBlock Loop(string name, string body, long? times = null, string? condition = null) =>
            new(BlockType.Loop, name)
            {
                body = body, condition = condition, times = times == null ? 0 : Positive(times.Value, nameof(times)),
            };

        /// <summary>Waits for so many ticks.</summary>
        public static ScriptBlock Wait(string name, long ticks) =>
            new(BlockType.Wait, name) { ticks = Positive(ticks, nameof(ticks)) };

        /// <summary>Makes a mind's call, and fails if its first result is false or nothing.</summary>
        public static ScriptBlock Call(string name, string function, params MindValue[] arguments) =>
            new(BlockType.Call, name) { function = function, arguments = arguments };

        /// <summary>Makes a mind's call, and fails unless its first result is within the bounds that
        /// are not null.</summary>
        public static ScriptBlock CallWithin(string name, long? min, long? max, string function,
                                             params MindValue[] arguments) =>
            new(BlockType.Call, name) { function = function, arguments = arguments, min = min, max = max };

        internal unsafe throng_block ToNative(Scratch scratch) => new()
        {
            type = (byte)type,
            name = scratch.Copy(name),
            condition = scratch.Copy(condition),
            body = scratch.Copy(body),
            otherwise = scratch.Copy(otherwise),
            function = scratch.Copy(function),
            ticks = ticks,
            times = times,
            min = min ?? 0,
            has_min = Flag(min.HasValue),
            max = max ?? 0,
            has_max = Flag(max.HasValue),
            blocks = scratch.Copy(blocks),
            block_count = Length(blocks),
            arguments = MindValue.ToNative(arguments, scratch),
            argument_count = Length(arguments),
        };
    }
}
