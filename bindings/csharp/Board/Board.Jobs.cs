#nullable enable
using System;
using System.Collections.Generic;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    // Posting and changing jobs.
    public sealed unsafe partial class Board
    {
        /// <summary>Posts a job of a type, perhaps with inputs, or to follow other jobs.</summary>
        public void Post(ulong id, ushort type, Position at, Need[]? needs = null, int priority = 0,
                         bool beside = false, ulong[]? after = null) =>
            Post(new BoardJob
            {
                Id = id, Type = type, At = at, Needs = needs, Priority = priority, Beside = beside,
                After = after,
            });

        /// <summary>Posts a job.</summary>
        public void Post(in BoardJob job)
        {
            using Scratch scratch = Scratch.Take();
            throng_job_ex native = job.ToNative(scratch);
            Check(throng_board_post_ex(this, &native, 1));
        }

        /// <summary>Gives a posted job new terms and a new place. It keeps its progress, and its
        /// workers if those still fit. <see cref="BoardJob.After"/> is not read.</summary>
        public void Update(in BoardJob job)
        {
            using Scratch scratch = Scratch.Take();
            throng_job_ex native = job.ToNative(scratch);
            Check(throng_board_update(this, &native, 1));
        }

        /// <summary>Moves jobs. Tickets stay good, and <see cref="CurrentStep"/> shows the new
        /// places.</summary>
        public void MoveJobs(ReadOnlySpan<ulong> jobs, ReadOnlySpan<Position> at)
        {
            nuint count = Count(jobs, at.Length, nameof(at));
            fixed (ulong* ids = &Start(jobs))
            fixed (Position* places = &Start(at))
                Check(throng_board_move_jobs(this, ids, places, count));
        }

        /// <summary>Cancels a job and those that wait for it, and fills the list with them all.
        /// </summary>
        public void Cancel(ulong job, List<ulong>? cancelled = null)
        {
            Status status = throng_board_cancel(this, job, out ulong* first, out nuint count);
            if (cancelled == null) Check(status);
            else Fill(status, first, count, cancelled);
        }

        /// <summary>Keeps workers from taking a job, or lets them again.</summary>
        public void Hold(ulong job, bool isHeld = true) =>
            Check(throng_board_hold(this, job, Flag(isHeld)));

        /// <summary>Changes a job's priority.</summary>
        public void SetPriority(ulong job, int priority) =>
            Check(throng_board_set_priority(this, job, priority));

        /// <summary>Orders a worker to do a job, which nobody else then takes. Null lifts the order.
        /// </summary>
        public void Force(ulong job, ulong? worker)
        {
            ulong given = worker ?? 0;
            Check(throng_board_force(this, job, worker.HasValue ? &given : null));
        }

        /// <summary>Sets the order in which jobs of one type and priority are taken, as measured
        /// from a centre or else from the worker.</summary>
        public void SetPreference(ushort type, Prefer prefer, Position? centre = null)
        {
            Position given = centre ?? default;
            Check(throng_board_set_preference(this, type, (int)prefer, centre.HasValue ? &given : null));
        }

        /// <summary>Says that a job builds a wall, which must shut in no job, no inputs and no idle
        /// worker. The board must have a grid.</summary>
        public void GuardWall(ulong job) => Check(throng_board_guard_walls(this, &job, 1));
    }
}
