#include "inspect/entity_views.hpp"
#include "ai/needs.hpp"
#include "commands/job_terms.hpp"
#include "inspect/inspect_ai.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// Keeps `amounts` in the order of the kinds' names.
void add_amount(std::vector<Amount>& amounts, std::string_view kind, Units quantity) {
    auto found = std::ranges::lower_bound(
        amounts, kind, {}, [](const Amount& amount) -> std::string_view { return amount.kind; });
    if (found == amounts.end() || found->kind != kind)
        found = amounts.insert(found, {std::string(kind), 0});
    found->quantity += quantity;
}

/// Returns what a worker has delivered, or else what it carries.
std::vector<Amount> loads_of(const Catalog& catalog, const WorkerStore& workers, Slot slot,
                             bool delivered) {
    std::vector<Amount> amounts;
    workers.for_each_load(workers[slot], [&](const Load& load) {
        if (load.left_at.has_value() == delivered)
            add_amount(amounts, catalog.name_of(load.kind), load.quantity);
    });
    return amounts;
}

void add_training(const Catalog& catalog, const jobs::Training& training, WorkerView& view) {
    for (std::size_t i = 0; i < training.does.size(); ++i) {
        view.does.emplace_back(catalog.name_of(training.does[i]));
        if (training.skills[i] != 0) view.skills.push_back({view.does.back(), training.skills[i]});
    }
    view.ranks = training.ranks;
    view.zone = catalog.name_of(training.zone);
    if (training.range) view.range = static_cast<std::int32_t>(*training.range);
    view.carry = training.carry;
}

bool is_at_job(Activity activity) {
    return activity == Activity::working || activity == Activity::assisting ||
           activity == Activity::waiting;
}

}  // namespace

Position facing_of(const Worker& worker, const Walker& walker) {
    const std::uint8_t last_step = walker.facing;
    return facings.at(is_at_job(worker.activity) ? facing_of(worker.target - walker.at, last_step)
                                                 : last_step);
}

WorkerView view_worker(const ColonyState& state, const AiState* ai, Slot slot) {
    const Worker& worker = state.workers[slot];
    const Walker& walker = state.walkers[slot];
    WorkerView view{.id = worker.id,
                    .user = worker.user,
                    .name = std::string(state.workers.names.text(worker.name)),
                    .at = walker.at,
                    .facing = facing_of(worker, walker),
                    .arrives = walker.free_at,
                    .path = state.walkers.way_ahead(slot),
                    .activity = worker.activity,
                    .task = worker.task,
                    .cargo = loads_of(state.catalog, state.workers, slot, false),
                    .ticks_per_tile = walker.ticks_per_tile,
                    .mover = walker.mover};
    add_training(state.catalog, state.board.training(state.workers.board_id(slot)).value(), view);
    if (worker.activity == Activity::using_items || worker.activity == Activity::away)
        view.until = worker.until;
    if (worker.job != no_slot) {
        const Job& job = state.jobs[worker.job];
        const JobTerms& terms = state.jobs.terms_of(worker.job);
        view.job = job.id;
        view.job_type = state.catalog.name_of(terms.type);
        view.progress = std::min(job.progress(state.now), terms.work);
        view.work = terms.work;
        if (is_at_job(worker.activity) && job.rate != 0) view.until = job.finishes_at(terms.work);
    }
    if (!worker.has_mind) return view;
    view.action = running_action(*ai, slot);
    for_each_need(*ai, slot, [&](Slot need) {
        view.needs.push_back(
            {ai->library.needs()[need].name, need_level(*ai, slot, need, state.now)});
    });
    return view;
}

JobView view_job(const ColonyState& state, const Explainer& explainer, Slot slot) {
    const Job& job = state.jobs[slot];
    const jobs::JobStatus status = state.board.status(state.jobs.board_id(slot)).value();
    Jobs terms = command_of(state.jobs.terms_of(slot));
    Explanation why = explainer.of_job(slot);
    JobView view{.id = job.id,
                 .user = job.user,
                 .name = std::move(terms.name),
                 .type = std::move(terms.type),
                 .at = job.at,
                 .priority = status.priority,
                 .progress = why.quantity,
                 .work = terms.work,
                 .needs = std::move(terms.needs),
                 .tools = std::move(terms.tools),
                 .makes = std::move(terms.makes),
                 .becomes = terms.becomes,
                 .keep = terms.keep,
                 .reason = why.reason.value_or(jobs::Reason::queued),
                 .missing = std::move(why.kind),
                 .sentence = std::move(why.sentence),
                 .is_scaffold = state.construction.scaffold_of(slot) != nullptr};
    for (const jobs::WorkerId helper : status.helpers)
        view.workers.emplace_back(state.workers[slot_of(helper)].id);
    std::ranges::sort(view.workers, {}, &WorkerId::value);
    if (status.forced_on) view.forced_on = state.workers[slot_of(*status.forced_on)].id;
    if (job.worker == no_slot) return view;
    view.workers.insert(view.workers.begin(), WorkerId{state.workers[job.worker].id});
    view.delivered = loads_of(state.catalog, state.workers, job.worker, true);
    return view;
}

StackView view_stack(const Catalog& catalog, const Ground& ground, const jobs::Board& board,
                     const WorkerStore& workers, const Stack& stack) {
    StackView view{.id = stack.id,
                   .user = stack.user,
                   .at = stack.at,
                   .kind = std::string(catalog.name_of(stack.kind)),
                   .quantity = stack.quantity,
                   .forbidden = stack.forbidden};
    for (const jobs::Holder& holder : board.explain(ground.board_id(stack)).value()) {
        view.claimed += holder.quantity;
        view.claimed_by.emplace_back(workers[slot_of(holder.worker)].id);
    }
    sort_ids(view.claimed_by);
    if (stack.is_stored) view.stockpile = ground.stockpiles[ground.stockpile_at(stack.at)].id;
    return view;
}

StockpileView view_stockpile(const Catalog& catalog, const Ground& ground, const jobs::Board& board,
                             Slot slot) {
    const StockpileStore& store = ground.stockpiles;
    StockpileView view{
        .id = store[slot].id, .user = store[slot].user, .tiles = store.tiles_of(slot)};
    const jobs::Site site = board.site(ground.site_id(view.tiles.front())).value();
    for (const jobs::Kind kind : site.accepts) view.accepts.emplace_back(catalog.name_of(kind));
    view.capacity = site.capacity;
    view.priority = site.priority;
    for (const Position at : view.tiles) {
        ground.for_each_stack_in({at, at}, [&](const Stack& stack) {
            if (stack.is_stored)
                add_amount(view.contents, catalog.name_of(stack.kind), stack.quantity);
        });
    }
    return view;
}

Result<StockCount> count_stock(const Catalog& catalog, const Ground& ground,
                               std::string_view kind_or_tag) {
    THRONG_TRY(catalog.check_known("kind", kind_or_tag));
    StockCount stock;
    for (const jobs::Kind kind : catalog.kinds_for(kind_or_tag)) {
        const KindCount count = ground.count(kind);
        stock.total += count.total;
        stock.stored += count.stored;
        stock.forbidden += count.forbidden;
        stock.in_use += count.total - count.in_stacks;
    }
    return stock;
}

}  // namespace throng::colony
