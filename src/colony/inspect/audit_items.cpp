#include "inspect/audit_items.hpp"

namespace throng::colony {
namespace {

void audit_variant(const ColonyState& state, jobs::Kind kind, detail::Findings& findings) {
    const KindRecord& record = state.catalog[kind];
    const auto expect = [&](bool holds, const char* fault) {
        findings.expect(holds, "kind", static_cast<std::uint64_t>(kind), fault);
    };
    const Units total = state.ground.count(kind).total;
    if (record.state != KindRecord::State::variant)
        return expect(total == 0, "has been given up, and has units");
    const jobs::KindInfo info = state.board.kind_info(kind);
    expect(info.base == record.base && info.traits == record.traits &&
               info.set_aside == record.is_set_aside,
           "differs from the board's copy");
    if (!record.is_set_aside) return;
    const Slot job = state.jobs.set_aside_for.value_or(kind, no_slot);
    const jobs::Amount units = state.jobs.set_aside.value_or(job, {});
    expect(state.jobs.is_open(job) && units.kind == kind && units.quantity == total,
           "is set aside, but not just as a job needs it");
}

void audit_belongings(const ColonyState& state, Slot slot, detail::Findings& findings) {
    const Worker& worker = state.workers[slot];
    const auto expect = [&](bool holds, const char* fault) {
        findings.expect(holds, "worker", worker.id, fault);
    };
    const auto is_allowed = [&](jobs::Owner owner) {
        return owner == jobs::Owner{} || owner == worker.owner;
    };
    const Doors& doors = state.workers.doors;
    const Mover mover = state.walkers[slot].mover;
    expect(doors.mover_for(doors.given_mover(mover), worker.owner) == mover,
           "passes the doors of another owner");
    expect(worker.job == no_slot || is_allowed(state.jobs.terms_of(worker.job).owner),
           "is on another owner's job");
    state.workers.for_each_load(worker, [&](const Load& load) {
        expect(load.is_from_kit || is_allowed(state.catalog[load.kind].traits.owner),
               "has fetched another owner's items");
    });
    if (state.workers.kits.size() == 0 && state.catalog.owners().size() == 0) return;
    std::vector<jobs::Amount> kit;
    state.workers.for_each_in_kit(slot, [&](const Load& load) {
        kit.push_back({load.kind, load.quantity});
        expect(load.is_in_kit && load.worker == slot && !state.catalog.is_fixed(load.kind),
               "has what no kit can hold");
    });
    std::ranges::sort(kit, {}, &jobs::Amount::kind);
    const Result<jobs::Training> training = state.board.training(state.workers.board_id(slot));
    expect(training && training->kit == kit && training->owner == worker.owner,
           "has another kit or owner on the board");
}

}  // namespace

void audit_items(const ColonyState& state, detail::Findings& findings) {
    for (Slot number = 0; number < state.catalog.kind_count(); ++number) {
        const auto kind = static_cast<jobs::Kind>(number);
        if (state.catalog[kind].state != KindRecord::State::base)
            audit_variant(state, kind, findings);
    }
    state.workers.for_each(
        [&](Slot slot, const Worker& /*worker*/) { audit_belongings(state, slot, findings); });
    state.jobs.for_each([&](Slot slot, const Job& job) {
        if (!job.is_special) return;
        findings.expect(
            state.jobs.terms_of(slot).has_stack == (state.jobs.set_aside.find(slot) != nullptr),
            "job", job.id, "has lost its stack");
    });
    findings.expect(state.ground.watched.empty(), "a change to a stack has not been followed up");
}

}  // namespace throng::colony
