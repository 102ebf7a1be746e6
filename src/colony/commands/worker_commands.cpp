#include "commands/worker_commands.hpp"

#include "ai/ai_update.hpp"
#include "ai/mind_memory.hpp"
#include "throng/core/detail/messages.hpp"
#include "work/job_driver.hpp"

namespace throng::colony {
namespace {

Slot find_worker(World& world, Order& order, Slot name) {
    const NamedWorker& named = world.worker_names[name];
    if (named.worker == no_slot) {
        world.warn(order, "the worker " + detail::in_quotes(world.worker_names.names()[name]) +
                              (named.joined ? " has left" : " has not joined"));
    }
    return named.worker;
}

bool is_open_job(World& world, Order& order) {
    const NamedJob& named = world.job_names[order.name];
    if (named.job != no_slot) return true;
    world.warn(order,
               "the job " + detail::in_quotes(world.job_names.names()[order.name]) +
                   (named.finished || named.cancelled ? " is over" : " has not been posted"));
    return false;
}

}  // namespace

void train(World& world, Slot slot, const Order& order, Units carry) {
    const Walker& walker = world.walkers[slot];
    std::optional<jobs::JobType>& profession = world.workers[slot].profession = std::nullopt;
    const auto best = std::ranges::min_element(order.ranks) - order.ranks.begin();
    if (!order.does.empty()) profession = order.does[static_cast<std::size_t>(best)];
    for (const jobs::JobType type : order.does) {
        if (type == jobs::JobType::haul) continue;  // It is no job, and has the highest number.
        const auto index = static_cast<std::size_t>(type);
        if (index >= world.movers_who_do.size()) world.movers_who_do.resize(index + 1);
        world.movers_who_do[index] |= 1U << static_cast<unsigned>(walker.mover);
    }
    world.board
        .set_worker(world.id_of(slot), {walker.at, order.does, carry, walker.mover, order.ranks,
                                        order.skills, order.zone, order.range})
        .value();
}

void interrupt(World& world, Order& order) {
    const Slot slot = find_worker(world, order, order.name);
    if (slot == no_slot) return;
    Worker& worker = world.workers[slot];
    const Tick away_until = worker.activity == Activity::away ? worker.until : 0;
    if (worker.has_mind) suspend_mind(world, slot);
    drop_assignment(world, slot);
    worker.until = std::max(away_until, world.now + order.ticks);
    worker.activity = Activity::away;
    world.walkers.set_errand(slot, worker.until);
}

void remove_worker(World& world, Order& order) {
    const Slot slot = find_worker(world, order, order.name);
    if (slot == no_slot) return;
    if (world.workers[slot].has_mind) remove_mind(world, slot);
    drop_assignment(world, slot);
    world.board.remove_worker(world.id_of(slot)).value();
    world.walkers.remove(slot);
    world.workers[slot] = {};
    world.worker_names[order.name].worker = no_slot;
    --world.totals.workers;
}

void retrain(World& world, Order& order) {
    const Slot slot = find_worker(world, order, order.name);
    if (slot != no_slot) train(world, slot, order, world.worker_names[order.name].carry);
}

void set_priority(World& world, Order& order) {
    if (!is_open_job(world, order)) return;
    world.board.set_priority(World::named_job(order.name), order.priority).value();
}

void force(World& world, Order& order) {
    if (!is_open_job(world, order)) return;
    std::optional<jobs::WorkerId> worker;
    if (order.worker_name != no_slot) {
        const Slot slot = find_worker(world, order, order.worker_name);
        if (slot == no_slot) return;
        worker = world.id_of(slot);
    }
    world.board.force(World::named_job(order.name), worker).value();
}

void send_to_use(World& world, Order& order) {
    const Slot slot = find_worker(world, order, order.name);
    if (slot == no_slot) return;
    const auto skip = [&](const char* cause) {
        world.warn(order, "it is skipped, because the worker " +
                              detail::in_quotes(world.worker_names.names()[order.name]) + cause);
    };
    const Worker& worker = world.workers[slot];
    const bool is_its_own = worker.has_mind && !world.ai->of(slot).is_suspended;
    if (worker.activity == Activity::away) return skip(" is away");
    if (worker.ticket && worker.is_use && !is_its_own) return skip(" is still on its last use");
    const std::optional<jobs::Step> first =
        world.board.reserve(world.id_of(slot), world.walkers[slot].at, order.needs).value();
    if (!first) return skip(" cannot find all that it needs unclaimed, in reach and in its zone");
    if (worker.has_mind) suspend_mind(world, slot);
    begin_use(world, *first, order.ticks);
}

void send_message(World& world, Order& order) {
    const Slot slot = find_worker(world, order, order.name);
    if (slot == no_slot) return;
    const bool has_mind = world.workers[slot].has_mind;
    if (has_mind && deliver(world, slot, order.letter)) return;
    world.warn(order, "it is skipped, because the " + world.subject_of(slot) +
                          (has_mind ? " has a full mailbox" : " has no mind"));
}

}  // namespace throng::colony
