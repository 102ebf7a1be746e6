#nullable enable
using System;
using System.Collections.Generic;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>A node of a priority tree: an action if it has steps, and a branch if it has
    /// children. At most one of <see cref="Need"/>, <see cref="Memory"/> and <see cref="When"/>
    /// computes its priority.</summary>
    public sealed class MindNode
    {
        private const int Deepest = 256;

        /// <summary>Makes a node. A tree goes by the name of its root.</summary>
        public MindNode(string name) => Name = name;

        /// <summary>What explanations call it.</summary>
        public string Name { get; }

        /// <summary>From 1 to 1,000,000, or the most that a computed one can be. 0 leaves a branch
        /// without a limit, and gives a need's node that need's.</summary>
        public int Priority { get; set; }

        /// <summary>What the action does, in order.</summary>
        public List<MindStep> Steps { get; } = new();

        /// <summary>The nodes among which the branch chooses.</summary>
        public List<MindNode> Children { get; } = new();

        /// <summary>It applies once this need is high enough. With no steps or children, it does
        /// what the need says.</summary>
        public string? Need { get; set; }

        /// <summary>Its priority is what the worker remembers under this key.</summary>
        public string? Memory { get; set; }

        /// <summary>When it applies.</summary>
        public MindCondition When { get; set; }

        /// <summary>The least that <see cref="Need"/> or <see cref="Memory"/> gives, when it applies.
        /// </summary>
        public int Least { get; set; }

        /// <summary>Added to its priority while it runs. The default is 10 with a need, and else 0.
        /// </summary>
        public int? Hysteresis { get; set; }

        /// <summary>For how many ticks it rests after a failure. The default is 60.</summary>
        public long? Retry { get; set; }

        /// <summary>For how many ticks it rests after a success.</summary>
        public long Cooldown { get; set; }

        internal unsafe throng_tree_node ToNative(Scratch scratch, int depth = 0)
        {
            if (depth == Deepest) throw new ArgumentException($"'{Name}' is too deep, or under itself.");
            return new throng_tree_node
            {
                name = scratch.Copy(Name),
                priority = Priority,
                steps = scratch.Copy(Steps, step => step.ToNative(scratch)),
                step_count = Length(Steps),
                children = scratch.Copy(Children, child => child.ToNative(scratch, depth + 1)),
                child_count = Length(Children),
                need = scratch.Copy(Need),
                memory = scratch.Copy(Memory),
                when = (byte)When,
                least = Least,
                hysteresis = (int)OrDefault(Hysteresis, nameof(Hysteresis)),
                retry = OrDefault(Retry, nameof(Retry)),
                cooldown = Cooldown,
            };
        }
    }
}
