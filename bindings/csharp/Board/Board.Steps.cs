#nullable enable
using System;
using System.Collections.Generic;
using static Throng.Interop.Native;

namespace Throng
{
    // Getting steps, and reporting them.
    public sealed unsafe partial class Board
    {
        /// <summary>Fills the list with what workers are to do now: changed assignments, and then
        /// the first step of each new one.</summary>
        public void Step(List<Step> steps)
        {
            TakeChanges(steps);
            Append(throng_board_step(this, out Step* first, out nuint count), first, count, steps);
        }

        /// <summary>Fills the list with what workers must do instead, because the board has changed
        /// or ended their assignments. It assigns nothing new.</summary>
        public void TakeChanges(List<Step> steps)
        {
            steps.Clear();
            Append(throng_board_take_changes(this, out Step* first, out nuint count), first, count, steps);
        }

        /// <summary>Says that a step is done, and gives the next. Returns false if that has changed
        /// nothing, and the game should not either.</summary>
        public bool Report(ulong ticket, out Step next)
        {
            fixed (Step* given = &next) Check(throng_board_report(this, &ticket, 1, given));
            return !next.IsRefused;
        }

        /// <summary>Says that many steps are done, and fills in the next of each.</summary>
        public void Report(ReadOnlySpan<ulong> tickets, Span<Step> next)
        {
            nuint count = Count(tickets, next.Length, nameof(next));
            fixed (ulong* first = &Start(tickets))
            fixed (Step* given = next)
                Check(throng_board_report(this, first, count, given));
        }

        /// <summary>Leaves out an optional step, and gives the next. Returns false if that has
        /// changed nothing.</summary>
        public bool Skip(ulong ticket, out Step next)
        {
            fixed (Step* given = &next) Check(throng_board_skip(this, &ticket, 1, given));
            return !next.IsRefused;
        }

        /// <summary>Reports work as one round: the inputs are used up, but the job stays open.
        /// Returns false if that has changed nothing.</summary>
        public bool ReportRound(ulong ticket, out Step next)
        {
            fixed (Step* given = &next) Check(throng_board_report_round(this, &ticket, 1, given));
            return !next.IsRefused;
        }

        /// <summary>Returns a ticket's step as it is now, or null if the ticket is stale.</summary>
        public Step? CurrentStep(ulong ticket)
        {
            Step step = default;
            return Assigned(throng_board_current_steps(this, &ticket, 1, &step), step);
        }

        /// <summary>Adds work to a job, and returns its total, or null if the ticket is stale.
        /// </summary>
        public long? Advance(ulong ticket, uint work)
        {
            long total;
            Check(throng_board_advance(this, &ticket, 1, work, &total));
            return total >= 0 ? total : null;
        }

        /// <summary>Gives up a step to which the way has failed. A stale ticket is ignored.</summary>
        public void Decline(ulong ticket) => Check(throng_board_decline(this, &ticket, 1));

        /// <summary>Returns where a builder can stand without walling itself in, or null if there
        /// is no such place.</summary>
        public Position? SafeStand(ulong ticket)
        {
            Position stand;
            int found;
            Check(throng_board_safe_stand(this, ticket, &stand, &found));
            return found != 0 ? stand : null;
        }
    }
}
