#nullable enable
using System;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    // Workers, and what they ask for.
    public sealed unsafe partial class Board
    {
        /// <summary>Adds or updates a worker that does these job types, the best first.</summary>
        public void SetWorker(ulong id, Position at, ushort[] does, long carry = 10) =>
            SetWorker(new BoardWorker { Id = id, At = at, Does = does, Carry = carry });

        /// <summary>Adds or updates a worker.</summary>
        public void SetWorker(in BoardWorker worker)
        {
            using Scratch scratch = Scratch.Take();
            throng_worker_ex native = worker.ToNative(scratch);
            Check(throng_board_set_workers_ex(this, &native, 1));
        }

        /// <summary>Removes a worker, and ends its claims.</summary>
        public void RemoveWorker(ulong id) => Remove(Things.Workers, id);

        /// <summary>Says what a worker has on it between jobs. A need that this meets in full is
        /// met from it.</summary>
        public void SetKit(ulong worker, ReadOnlySpan<KitItem> kit)
        {
            fixed (KitItem* first = &Start(kit)) Check(throng_board_set_kit(this, worker, first, Count(kit)));
        }

        /// <summary>Says where workers are now.</summary>
        public void MoveWorkers(ReadOnlySpan<ulong> workers, ReadOnlySpan<Position> at)
        {
            nuint count = Count(workers, at.Length, nameof(at));
            fixed (ulong* ids = &Start(workers))
            fixed (Position* places = &Start(at))
                Check(throng_board_move_workers(this, ids, places, count));
        }

        /// <summary>Asks for work. The request stands until it is met, or the worker is interrupted.
        /// </summary>
        public void RequestWork(ulong worker, Position at) =>
            Check(throng_board_request_work(this, &worker, &at, 1));

        /// <summary>Asks for work for each of many workers.</summary>
        public void RequestWork(ReadOnlySpan<ulong> workers, ReadOnlySpan<Position> at)
        {
            nuint count = Count(workers, at.Length, nameof(at));
            fixed (ulong* ids = &Start(workers))
            fixed (Position* places = &Start(at))
                Check(throng_board_request_work(this, ids, places, count));
        }

        /// <summary>Ends a worker's assignment, its claims and its request.</summary>
        public void Interrupt(ulong worker) => Check(throng_board_interrupt(this, &worker, 1));

        /// <summary>Gives a worker this very job now, in place of what it had. Returns the first
        /// step, or null if that cannot be, and nothing then changes.</summary>
        public Step? ClaimJob(ulong worker, Position at, ulong job)
        {
            Step first = default;
            return Assigned(throng_board_claim_job(this, worker, &at, job, &first), first);
        }

        /// <summary>Has a worker haul this very stack now, to a site or else to the best one.
        /// Returns the first step, or null if that cannot be, and nothing then changes.</summary>
        public Step? ClaimHaul(ulong worker, Position at, ulong stack, ulong? site = null)
        {
            Step first = default;
            ulong given = site ?? 0;
            ulong* to = site.HasValue ? &given : null;
            return Assigned(throng_board_claim_haul(this, worker, &at, stack, to, &first), first);
        }

        /// <summary>Claims what is not for a job, such as a meal and a bed. Returns the first step,
        /// or null if not all of it is to be had.</summary>
        public Step? Reserve(ulong worker, Position at, ReadOnlySpan<Need> needs)
        {
            using Scratch scratch = Scratch.Take();
            throng_need_ex* all = Need.ToNative(needs, scratch);
            Step first = default;
            return Assigned(throng_board_reserve_ex(this, worker, &at, all, Count(needs), &first), first);
        }

        /// <summary>Has bills make what a worker wants and cannot find, until it reserves or wants
        /// something else.</summary>
        public void Want(ulong worker, Position at, ReadOnlySpan<Need> needs)
        {
            using Scratch scratch = Scratch.Take();
            Check(throng_board_want_ex(this, worker, &at, Need.ToNative(needs, scratch), Count(needs)));
        }

        /// <summary>Returns how many units that meet a need a worker could reserve, with those in
        /// its kit.</summary>
        public long Available(ulong worker, Position at, in Need need)
        {
            using Scratch scratch = Scratch.Take();
            throng_need_ex native = need.ToNative(scratch);
            long units;
            Check(throng_board_available(this, worker, &at, &native, &units));
            return units;
        }

        private Step? Assigned(Status status, in Step first)
        {
            Check(status);
            return first.Ticket != 0 ? first : null;
        }
    }
}
