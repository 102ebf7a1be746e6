#include "save/state_save.hpp"
#include "inspect/audit.hpp"
#include "save/ai_save.hpp"
#include "save/board_load.hpp"
#include "save/commands_save.hpp"
#include "save/construction_save.hpp"
#include "save/direction_save.hpp"
#include "save/entities_save.hpp"
#include "save/fields.hpp"
#include "save/format_2.hpp"
#include "save/names_save.hpp"
#include "save/rules_save.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::Reader;

void counter_fields(auto& archive, auto& state) {
    archive(state.workers.ids.issued, state.jobs.ids.issued, state.ground.stack_ids.issued,
            state.ground.stockpiles.ids.issued, state.jobs.names_finished, state.totals);
}

/// Later needs and trees may name any kind or filter, so they follow the catalog.
Result<> restore_definitions(ColonyState& state, Ai* ai) {
    state.judge_adapter.resolve_kinds();
    if (ai == nullptr) return {};
    ai->state.library.resolve_kinds(state.catalog);
    for (const Definitions& later : state.definitions)
        THRONG_TRY(ai->define(later.needs, later.trees));
    return {};
}

Result<> load_present_format(Reader& in, ColonyState& state, Ai* minds, CommandLayer& commands) {
    AiState* ai = minds != nullptr ? &minds->state : nullptr;
    Ground& ground = state.ground;
    const auto read = [&](auto& record) { in(record); };
    counter_fields(in, state);
    load_catalog(in, state.catalog, state.variants, state.definitions);
    if (!in.ok()) return in.close();
    THRONG_TRY(restore_definitions(state, minds));
    in(ground.watches);
    for (Slot kind = 0; kind < state.catalog.kind_count(); ++kind)
        ground.restore_total(static_cast<jobs::Kind>(kind), in.get<Units>());
    load_name_table(in, state.workers.names, read);
    load_name_table(in, state.jobs.names, read);
    if (ai != nullptr) ai->library.load(in);
    const std::vector<Slot> terms = load_commands(in, commands, state.jobs);
    load_stockpiles(in, state.catalog, ground);
    const std::size_t end = in.below((1U << slot_bits) + 1);
    load_jobs(in, state.jobs, ground, end, in.count(), [&](Job& job) {
        in(job);
        if (in.expect(job.terms < terms.size())) job.terms = terms[job.terms];
    });
    for (const Slot slot : terms) state.jobs.release_terms(slot);
    load_workers(in, state.workers, state.walkers.load(in, state.now), read);
    state.held_walls.load(in, [&](Slot job) { return state.jobs.is_open(job); });
    THRONG_TRY(load_construction(in, state.construction, commands, state.jobs));
    load_worker_orders(in, state.workers, state.jobs, state.catalog, state.grid.size());
    load_kits(in, state.workers, state.catalog);
    load_targets(in, state.jobs, state.workers, state.walkers, state.catalog, state.now);
    for (const ActiveDanger& danger : load_dangers(in, state.grid.size()))
        in.expect(state.dangers.add(danger));
    THRONG_TRY(load_board(in, state, ai != nullptr));
    if (!in.expect(restore_stacks(state.catalog, ground))) return in.close();
    return ai != nullptr ? load_minds(in, *ai, state.workers, state.now) : in.close();
}

}  // namespace

void save_state(detail::SaveWriter& out, const ColonyState& state, const AiState* ai,
                const CommandQueue& commands) {
    const Ground& ground = state.ground;
    out(rules_version);
    save_rules(out, state.options);
    save_later_definitions(out, state.definitions);
    out.nest(state.grid);
    out(state.now, state.random.state());
    counter_fields(out, state);
    save_catalog(out, state.catalog, state.variants);
    out(ground.watches);
    for (Slot kind = 0; kind < state.catalog.kind_count(); ++kind)
        out(ground.count(static_cast<jobs::Kind>(kind)).total);
    save_name_table(out, state.workers.names);
    save_name_table(out, state.jobs.names);
    if (ai != nullptr) ai->library.save(out);
    const TermsNumbers terms_numbers = save_commands(out, commands, state.jobs);
    save_stockpiles(out, ground.stockpiles);

    save_jobs(out, state.jobs, terms_numbers);
    state.walkers.save(out);
    const detail::Frozen<Worker> workers = save_workers(out, state.workers);
    state.held_walls.save(out);
    state.construction.save(out);
    save_worker_orders(out, state.workers);
    save_kits(out, state.workers);
    save_targets(out, state.jobs);
    save_dangers(out, state.dangers);
    out.nest(state.board);
    if (ai != nullptr) save_minds(out, *ai, workers);
}

Result<> load_state(detail::Reader& in, ColonyState& state, Ai* minds, CommandLayer& commands,
                    std::vector<ActiveDanger>& unheard) {
    AiState* ai = minds != nullptr ? &minds->state : nullptr;
    state.now = static_cast<Tick>(in.take_signed());
    if (!in.expect(state.now >= 0 && state.now < minds::forever)) return in.close();
    state.random = Random(in.get<std::uint64_t>());
    THRONG_TRY(in.version() == 2 ? load_format_2(in, state, ai, commands, unheard)
                                 : load_present_format(in, state, minds, commands));
    const Result<> valid = audit_state(state, ai);
    return valid ? valid : in.damaged(valid.error().message);
}

}  // namespace throng::colony
