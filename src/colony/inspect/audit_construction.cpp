#include "inspect/audit_construction.hpp"

#include "scaffolds/scaffold_jobs.hpp"

namespace throng::colony {
namespace {

void audit_scaffold(const ColonyState& state, const Scaffold& scaffold,
                    detail::Findings& findings) {
    const auto expect = [&](bool holds, const char* fault) {
        findings.expect(holds, "scaffold", scaffold.id, fault);
    };
    for (std::size_t i = 0; i < scaffold.pieces.size(); ++i) {
        const ScaffoldPiece& piece = scaffold.pieces[i];
        expect(state.construction.scaffolds.find(piece.at) == &scaffold,
               "is not found by its place");
        expect(piece.was.is_open() && !piece.was.ladder, "has borrowed a wall or a ladder");
        expect(state.grid.tile(piece.at) == (i < scaffold.standing ? piece.ladder() : piece.was),
               "differs from the map");
    }
    const Slot job = state.jobs.ids.find(scaffold.job);
    expect(scaffold.job == 0 || (job != no_slot && state.jobs[job].reshapes), "has lost its job");
}

}  // namespace

void audit_construction(const ColonyState& state, detail::Findings& findings) {
    const Construction& construction = state.construction;
    if (!construction.is_on()) return;
    std::size_t pieces = 0;
    for (const Scaffold& scaffold : construction.scaffolds.all()) {
        audit_scaffold(state, scaffold, findings);
        pieces += scaffold.pieces.size();
    }
    findings.expect(pieces == construction.scaffolds.piece_count(),
                    "a tile belongs to a scaffold that does not have it");

    std::size_t held = 0;
    std::size_t watched = 0;
    state.jobs.for_each([&](Slot slot, const Job& job) {
        const bool is_held = construction.held.find(slot) != nullptr;
        held += std::size_t{is_held};
        watched += std::size_t{construction.watch.find(slot) != nullptr};
        findings.expect(!is_held || (job.worker == no_slot && !state.held_walls.holds(slot)), "job",
                        job.id, "waits for support, but is taken or held as a wall");
        const bool is_reviewed =
            job.id <= construction.last_job_seen && construction.changed_tiles.empty();
        findings.expect(!is_reviewed || is_held == construction.must_wait(slot), "job", job.id,
                        "is held with support, or on offer without");
    });
    findings.expect(
        held == construction.held.size() && watched == construction.watch.entries().size(),
        "a job that is over still waits for support or a scaffold");
}

}  // namespace throng::colony
