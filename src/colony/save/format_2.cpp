#include "save/format_2.hpp"
#include "save/ai_save.hpp"
#include "save/board_load.hpp"
#include "save/entities_save.hpp"
#include "save/fields.hpp"
#include "save/format_2_orders.hpp"
#include "save/names_save.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::Reader;

/// The first time that a named job finished.
struct FirstFinish {
    Slot name = no_slot;
    Tick tick = 0;
    std::uint64_t worker = 0;
    Slot worker_name = no_slot;
};

void fields(Reader& in, FirstFinish& x) {
    in(x.name, x.tick, x.worker, x.worker_name);
}

void load_name_tables(Reader& in, WorkerStore& workers, JobStore& jobs,
                      std::span<const FirstFinish> finishes) {
    bool was_declared = false;
    Units carry = 0;  // The board has it too.
    load_name_table(in, workers.names,
                    [&](WorkerName& x) { in(was_declared, x.joined, x.worker, carry); });
    load_name_table(in, jobs.names,
                    [&](JobName& x) { in(was_declared, x.cancelled, x.finished, x.job); });
    for (const FirstFinish& finish : finishes) {
        if (!in.expect(finish.name < jobs.names.size())) return;
        JobName& named = jobs.names[finish.name];
        named.finish_number = ++jobs.names_finished;
        named.finished_at = finish.tick;
        named.worker = finish.worker;
        named.worker_name = finish.worker_name;
    }
}

void load_stockpile_tiles(Reader& in, const Catalog& catalog, Ground& ground) {
    Position at;
    std::vector<jobs::Kind> accepts;
    for (std::size_t left = in.count(); in.more(left);) {
        in(at, accepts);
        accepts.erase(std::ranges::unique(accepts).begin(), accepts.end());
        in.expect(restore_stockpile(catalog, ground, StockpileId{ground.stockpiles.ids.issue()}, 0,
                                    accepts, {&at, 1}));
    }
}

/// Returns where the slots of a pool end, and how many are in use.
std::pair<std::size_t, std::size_t> load_slot_counts(Reader& in) {
    const std::size_t end = in.count();
    return {end, end - std::min(in.get<std::vector<Slot>>().size(), end)};
}

/// The colony kept a copy of the board's stacks. Their order there decides their ids.
std::vector<Stack> load_stacks(Reader& in, Ground& ground) {
    std::vector<Stack> stacks;
    for (auto [end, left] = load_slot_counts(in); in.more(left);) {
        Stack& stack = stacks.emplace_back();
        stack.row = in.below(end);
        in(stack.at, stack.kind, stack.forbidden, stack.quantity);
        stack.id = StackId{ground.stack_ids.issue()};
    }
    return stacks;
}

/// Returns false if the board has other stacks.
bool give_ids(std::span<const Stack> stacks, const Catalog& catalog, Ground& ground) {
    for (const Stack& stack : stacks) {
        if (!ground.map().contains(stack.at)) return false;
        const std::optional<Stack> own = ground.find_stack(stack.at, stack.kind, stack.forbidden);
        if (!own || own->quantity != stack.quantity || own->at != stack.at) return false;
        ground.tell_board(stack);
    }
    return restore_stacks(catalog, ground);
}

void read_worker(Reader& in, Worker& x) {
    bool is_use = false;
    in(x.id, x.name, x.profession, x.activity, x.has_mind, x.ticket.index, x.ticket.generation,
       x.action, is_use, x.on_hold, x.tool, x.optional, x.declined, x.kind, x.target, x.quantity,
       x.job, x.use_left, x.until);
    if (x.activity == Activity::working || x.activity == Activity::assisting) x.rate = usual_rate;
    if (!x.ticket) return;
    const Task on_job = x.action == jobs::Action::assist ? Task::help : Task::job;
    x.task = is_use ? Task::use : x.job == no_slot ? Task::haul : on_job;
    x.has_started = x.task == Task::haul
                        ? x.action == jobs::Action::store || x.optional
                        : is_on_assignment(x.activity) && x.activity != Activity::walking;
}

/// Only the board knew of forced jobs. Each becomes an order, which is tried in the next tick.
void adopt_forced_jobs(const jobs::Board& board, const JobStore& jobs, WorkerStore& workers,
                       Tick now) {
    jobs.for_each([&](Slot slot, const Job& job) {
        const std::optional<jobs::WorkerId> forced_on =
            board.status(jobs.board_id(slot))->forced_on;
        const Slot worker = forced_on ? slot_of(*forced_on) : no_slot;
        if (worker >= workers.extent() || workers[worker].id == 0) return;
        workers[worker].has_orders = true;
        workers.orders.open(worker).orders.push_back({.kind = OrderKind::job, .subject = job.id});
        workers.orders.forced_on.find_or_add(job.id, worker);
        workers.orders.retry(worker, std::max<Tick>(now, 1));
    });
}

/// Commands of one tick ran by their types, the two removals as one, and then as submitted. They
/// share out their numbers as ranks in that order, so new commands still come after them.
void queue_orders(Reader& in, std::vector<QueuedOrder> queued, std::span<const Order> orders,
                  const OrderTranslator& translator, std::span<const Slot> terms, JobStore& jobs,
                  CommandLayer& commands) {
    std::vector<std::uint64_t> ranks;
    ranks.reserve(queued.size());
    for (const QueuedOrder& due : queued) ranks.push_back(orders[due.order].state.number);
    std::ranges::sort(ranks);
    std::ranges::sort(queued, {}, [&](const QueuedOrder& due) {
        const Order& order = orders[due.order];
        return std::pair(order.verb == Verb::remove_items ? Verb::remove_worker : order.verb,
                         order.state.number);
    });
    for (std::size_t i = 0; i < queued.size() && in.ok(); ++i) {
        const Order& order = orders[queued[i].order];
        CommandState state = order.state;
        state.rank = ranks[i];
        state.job_terms = terms[queued[i].order];
        if (state.job_terms != no_slot) jobs.retain_terms(state.job_terms);
        in.expect(commands.restore_queued(translator.command_of(order), state, queued[i].tick)
                      .has_value());
    }
}

}  // namespace

Result<> load_format_2(Reader& in, ColonyState& state, AiState* ai, CommandLayer& commands,
                       std::vector<ActiveDanger>& dangers) {
    Ground& ground = state.ground;
    JobStore& jobs = state.jobs;
    std::vector<Units> totals;
    std::vector<FirstFinish> finishes;
    std::vector<std::uint32_t> movers_by_type;  // The board knows them.
    in(state.workers.ids.issued, jobs.ids.issued, totals, movers_by_type, finishes, state.totals);
    load_catalog_of_format_2(in, state.catalog);
    if (!in.expect(totals.size() == state.catalog.kinds().size())) return in.close();
    for (Slot kind = 0; kind < totals.size(); ++kind)
        ground.restore_total(static_cast<jobs::Kind>(kind), totals[kind]);
    load_name_tables(in, state.workers, jobs, finishes);

    in(commands.queue.submitted);
    const auto [orders, queued] = load_orders(in);
    const OrderTranslator translator{in,
                                     state.grid,
                                     state.catalog,
                                     state.workers.names.names(),
                                     jobs.names.names(),
                                     ai != nullptr ? &ai->library : nullptr};
    std::vector<Slot> terms(orders.size(), no_slot);
    for (std::size_t i = 0; i < orders.size() && in.ok(); ++i) {
        if (orders[i].verb != Verb::jobs) continue;
        const Result<Slot> slot = commands.restore_terms(
            std::get<Jobs>(translator.command_of(orders[i])), orders[i].state.number);
        if (in.expect(slot.has_value()))
            jobs.terms[terms[i] = *slot].has_warned = orders[i].state.has_warned;
    }

    jobs.targets.reviews = TimingWheel(state.memory, state.now);
    load_stockpile_tiles(in, state.catalog, ground);
    const std::vector<Stack> stacks = load_stacks(in, ground);
    const auto [end, count] = load_slot_counts(in);
    load_jobs(in, jobs, ground, end, count, [&](Job& x) {
        jobs::JobId board_id{};
        in(x.at, board_id, x.terms, x.worker, x.reshapes, x.helpers);
        x.rate = static_cast<std::uint16_t>(in.get<std::uint8_t>() * usual_rate);
        x.helpers_rate = static_cast<std::uint16_t>(x.helpers * usual_rate);
        const auto since = in.get<Tick>();
        x.set_progress(since, std::clamp<Tick>(in.get<Tick>(), 0, max_tick) * usual_rate);
        x.id = JobId{is_named(board_id) ? jobs.ids.issue()
                                        : (static_cast<std::uint64_t>(board_id) >> slot_bits) + 1};
        if (in.expect(x.terms < terms.size() && terms[x.terms] != no_slot))
            x.terms = terms[x.terms];
    });
    load_workers(in, state.workers, state.walkers.load(in, state.now),
                 [&](Worker& x) { read_worker(in, x); });
    state.held_walls.load(in, [&](Slot job) { return jobs.is_open(job); });
    THRONG_TRY(load_board(in, state, ai != nullptr));
    if (!in.expect(give_ids(stacks, state.catalog, ground))) return in.close();
    adopt_forced_jobs(state.board, jobs, state.workers, state.now);
    if (ai != nullptr) {
        ai->library.load(in);
        dangers = load_dangers(in, state.grid.size());
        THRONG_TRY(load_minds(in, *ai, state.workers, state.now));
    }
    queue_orders(in, queued, orders, translator, terms, jobs, commands);
    for (const Slot slot : terms) {
        if (slot != no_slot) jobs.release_terms(slot);
    }
    return in.close();
}

}  // namespace throng::colony
