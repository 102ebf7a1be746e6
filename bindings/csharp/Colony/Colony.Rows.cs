#nullable enable
using System.Collections.Generic;
using static Throng.Interop.Native;

namespace Throng
{
    // The whole world after the last tick, for drawing.
    public sealed unsafe partial class Colony
    {
        /// <summary>Fills the list with every worker. <paramref name="blend"/> is how far the
        /// picture is through the last tick, from 0 to 1.</summary>
        public void GetRows(List<WorkerRow> rows, float blend = 1) => Fill(
            throng_colony_worker_rows(this, blend, SizeOf<WorkerRow>(), out var first, out nuint count),
            first, count, rows);

        /// <summary>Fills the list with every stack, and the inputs that lie at jobs.</summary>
        public void GetRows(List<StackRow> rows) => Fill(
            throng_colony_stack_rows(this, SizeOf<StackRow>(), out var first, out nuint count),
            first, count, rows);

        /// <summary>Fills the list with every job.</summary>
        public void GetRows(List<JobRow> rows) => Fill(
            throng_colony_job_rows(this, SizeOf<JobRow>(), out var first, out nuint count),
            first, count, rows);

        /// <summary>Fills the list with all that workers have in their hands and kits.</summary>
        public void GetRows(List<CargoRow> rows) => Fill(
            throng_colony_cargo_rows(this, SizeOf<CargoRow>(), out var first, out nuint count),
            first, count, rows);

        /// <summary>Fills the list with every tile of every stockpile.</summary>
        public void GetRows(List<StockpileRow> rows) => Fill(
            throng_colony_stockpile_rows(this, SizeOf<StockpileRow>(), out var first, out nuint count),
            first, count, rows);

        /// <summary>Fills the list with every danger.</summary>
        public void GetRows(List<DangerRow> rows) => Fill(
            throng_colony_danger_rows(this, SizeOf<DangerRow>(), out var first, out nuint count),
            first, count, rows);

        /// <summary>Fills the list with the short form of every worker's row.</summary>
        public void GetWorkers(List<Colonist> workers, float blend = 1) => Fill(
            throng_colony_workers(this, blend, out Colonist* first, out nuint count), first, count, workers);

        /// <summary>Fills the list with the short form of the rows of items, jobs or stockpiles.
        /// </summary>
        public void GetMarks(Things things, List<Mark> marks) => Fill(
            throng_colony_marks(this, (int)things, out Mark* first, out nuint count), first, count, marks);
    }
}
