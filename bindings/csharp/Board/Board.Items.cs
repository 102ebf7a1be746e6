#nullable enable
using System;
using System.Collections.Generic;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    // Stacks, sites and kinds.
    public sealed unsafe partial class Board
    {
        /// <summary>Adds or updates a stack, which may lie in a site.</summary>
        public void SetStack(ulong id, Position at, ushort kind, long quantity, ulong? site = null,
                             bool forbidden = false) =>
            SetStacks(stackalloc[]
            {
                new BoardStack
                {
                    Id = id, At = at, Kind = kind, Quantity = quantity, Site = site, Forbidden = forbidden,
                },
            });

        /// <summary>Adds or updates stacks.</summary>
        public void SetStacks(ReadOnlySpan<BoardStack> stacks)
        {
            fixed (BoardStack* first = &Start(stacks)) Check(throng_board_set_stacks(this, first, Count(stacks)));
        }

        /// <summary>Removes a stack, and ends the claims on it.</summary>
        public void RemoveStack(ulong id) => Remove(Things.Items, id);

        /// <summary>Moves units from one stack to another, with their claims. With a
        /// <paramref name="kind"/>, a new stack is another variant of the same base, or the base.
        /// </summary>
        public void Transfer(ulong fromStack, ulong toStack, long quantity, ushort? kind = null) =>
            Check(kind.HasValue
                ? throng_board_transfer_as(this, fromStack, toStack, quantity, kind.Value)
                : throng_board_transfer(this, fromStack, toStack, quantity));

        /// <summary>Fills the list with the stacks of exactly one kind. Those that are stored come
        /// first, and it returns how many they are.</summary>
        public int GetStacksOf(ushort kind, List<ulong> stacks)
        {
            Status status = throng_board_stacks_of(this, kind, out ulong* first, out nuint count,
                                                   out nuint stored);
            Fill(status, first, count, stacks);
            return (int)stored;
        }

        /// <summary>Adds or updates a site that takes some kinds, or with null every kind.</summary>
        public void SetSite(ulong id, Position at, ushort[]? accepts = null, long capacity = 50,
                            int priority = 0) =>
            SetSite(new BoardSite
            {
                Id = id, At = at, Accepts = accepts, Capacity = capacity, Priority = priority,
            });

        /// <summary>Adds or updates a site.</summary>
        public void SetSite(in BoardSite site)
        {
            using Scratch scratch = Scratch.Take();
            throng_site_ex native = site.ToNative(scratch);
            Check(throng_board_set_sites_ex(this, &native, 1));
        }

        /// <summary>Removes a site, and ends the claims on it.</summary>
        public void RemoveSite(ulong id) => Remove(Things.Stockpiles, id);

        /// <summary>Gives a kind a weight, or makes it a variant. It must not be in use.</summary>
        public void SetKind(BoardKind kind) => Check(throng_board_set_kinds(this, &kind, 1));

        /// <summary>Makes a kind plain again. It must not be in use.</summary>
        public void ForgetKind(ushort kind) => Check(throng_board_forget_kinds(this, &kind, 1));

        /// <summary>Fills the list with the variants in sites that have crossed an age limit since
        /// the last call.</summary>
        public void TakeAgedKinds(List<ushort> kinds)
        {
            kinds.Clear();
            Append(throng_board_take_aged_kinds(this, out ushort* first, out nuint count), first, count, kinds);
        }
    }
}
