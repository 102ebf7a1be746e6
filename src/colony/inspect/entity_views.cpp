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

std::vector<KitView> kit_of(const Catalog& catalog, const WorkerStore& workers, Slot slot) {
    std::vector<KitView> kit;
    workers.for_each_in_kit(slot, [&](const Load& load) {
        kit.push_back({std::string(catalog.name_of(load.kind)), load.quantity,
                       catalog.public_traits(load.kind)});
    });
    std::ranges::sort(kit, {}, [](const KitView& x) {
        return std::tie(x.kind, x.traits.made, x.traits.quality, x.traits.material, x.traits.owner);
    });
    return kit;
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

void add_directions(const ColonyState& state, Slot slot, WorkerView& view) {
    const WorkerStore& workers = state.workers;
    const Names& types = state.catalog.types();
    for (Slot type = 0; type < types.size() && workers.aptitudes.all.size() != 0; ++type) {
        const std::uint16_t percent =
            workers.aptitudes.of(slot, static_cast<jobs::JobType>(type)).percent;
        if (percent != usual_rate) view.rates.push_back({std::string(types[type]), percent});
    }
    state.jobs.targets.for_each_on(slot, [&](const TargetedJob& entry) {
        view.targeted_by.push_back(state.jobs[entry.job].id);
        if (entry.is_lifted) view.carried_by = workers[state.jobs[entry.job].worker].id;
    });
    sort_ids(view.targeted_by);
    if (const BedClaim* bed = state.jobs.targets.beds.find(slot)) view.bed = bed->at;
    if (!workers[slot].has_orders) return;
    view.holds = workers.orders[slot].holds;
    for (const WorkerOrder& order : workers.orders[slot].orders) {
        view.orders.push_back(
            {order.command, order.kind, order.is_active, order.to.value_or(Position{})});
        if (order.kind == OrderKind::job) view.orders.back().job = JobId{order.subject};
        if (order.kind == OrderKind::haul || order.kind == OrderKind::equip)
            view.orders.back().stack = StackId{order.subject};
    }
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
                    .mover = state.workers.doors.given_mover(walker.mover),
                    .owner = std::string(state.catalog.name_of(worker.owner)),
                    .kit = kit_of(state.catalog, state.workers, slot)};
    add_training(state.catalog, state.board.training(state.workers.board_id(slot)).value(), view);
    add_directions(state, slot, view);
    if (worker.activity == Activity::using_items || worker.activity == Activity::away ||
        worker.activity == Activity::awaiting)
        view.until = worker.until;
    if (worker.job != no_slot) {
        const Job& job = state.jobs[worker.job];
        const JobTerms& terms = state.jobs.terms_of(worker.job);
        view.job = job.id;
        view.job_type = state.catalog.name_of(terms.type);
        view.progress = job.ticks_done(state.now, terms.work);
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
    if (state.jobs.targets.has(slot))
        view.target = state.workers[state.jobs.targets[slot].target].id;
    view.owner = std::move(terms.owner);
    if (const jobs::Amount* units = state.jobs.set_aside.find(slot)) {
        state.board.for_each_stack_of(
            units->kind, [&](const jobs::StackView& stack) { view.stack = Stack::of(stack).id; });
    }
    view.rate = static_cast<std::int32_t>(job.rate);
    if (job.worker == no_slot) return view;
    view.is_finishing = state.workers[job.worker].activity == Activity::awaiting;
    view.workers.insert(view.workers.begin(), WorkerId{state.workers[job.worker].id});
    view.delivered = loads_of(state.catalog, state.workers, job.worker, true);
    return view;
}

StackView view_stack(const ColonyState& state, const Stack& stack) {
    const Catalog& catalog = state.catalog;
    const Ground& ground = state.ground;
    const jobs::Traits& traits = catalog[stack.kind].traits;
    const Tick spoils = catalog.rules_of(stack.kind).spoils;
    StackView view{.id = stack.id,
                   .user = stack.user,
                   .at = stack.at,
                   .kind = std::string(catalog.name_of(stack.kind)),
                   .quantity = stack.quantity,
                   .forbidden = stack.forbidden,
                   .owner = std::string(catalog.name_of(traits.owner)),
                   .quality = traits.quality,
                   .material = std::string(catalog.material_name(traits.material)),
                   .age = state.now - traits.made.value_or(state.now),
                   .spoils_at = spoils != 0 ? traits.made.value_or(0) + spoils : 0};
    if (const Slot job = state.jobs.set_aside_for.value_or(stack.kind, no_slot); job != no_slot)
        view.set_aside_for = state.jobs[job].id;
    for (const jobs::Holder& holder : state.board.explain(ground.board_id(stack)).value()) {
        view.claimed += holder.quantity;
        view.claimed_by.emplace_back(state.workers[slot_of(holder.worker)].id);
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
    view.owner = catalog.name_of(site.owner);
    view.mixed = site.mixed;
    if (store[slot].filter != no_slot) view.filter = catalog.filters()[store[slot].filter];
    for (const Position at : view.tiles) {
        ground.for_each_stack_in({at, at}, [&](const Stack& stack) {
            if (stack.is_stored)
                add_amount(view.contents, catalog.name_of(stack.kind), stack.quantity);
        });
    }
    return view;
}

Result<StockCount> count_stock(const Catalog& catalog, const Ground& ground, std::string_view name,
                               std::optional<std::string_view> owner, Tick now) {
    THRONG_TRY(catalog.check_known("kind", name));
    if (owner && !owner->empty() && catalog.owners().find(*owner) == no_slot)
        return catalog.owners().unknown("owner", "owner", *owner);
    const jobs::Filter filter = catalog.filter_of(name);
    KindCount all;
    for (const jobs::Kind base : catalog.kinds_for(name)) {
        ground.for_each_variant(base, [&](jobs::Kind kind) {
            if (catalog.passes(filter, kind, now) &&
                (!owner || catalog.name_of(catalog[kind].traits.owner) == *owner))
                all += ground.count(kind);
        });
    }
    return StockCount{all.total, all.stored, all.forbidden, all.total - all.in_stacks};
}

}  // namespace throng::colony
