#include "deeds.hpp"

#include "conduct.hpp"
#include "labour.hpp"
#include "mail.hpp"

namespace throng::colony {
namespace {

bool asks_for_job(Deed deed) {
    return deed == Deed::claim || deed == Deed::seek;
}

void set_deadline(World& world, Slot slot, Tick last) {
    world.psyche->of(slot).deadline = last;
    world.psyche->deadlines.add(last, {slot});
}

/// A worker that is getting out of a builder's way does that first.
void begin_deed(World& world, Slot slot, Deed deed) {
    world.psyche->of(slot).deed = deed;
    if (world.workers[slot].activity != Activity::stepping_aside) pursue(world, slot);
}

void arrive(World& world, Slot slot) {
    Mind& mind = world.psyche->of(slot);
    if (mind.deed == Deed::walk) return conclude(world, slot, {true});
    if (world.psyche->dangers.until(world.walkers[slot].at) > world.now) {
        return do_flee(world, slot, std::max<Tick>(mind.cowers_until - world.now, 0));
    }
    mind.deed = Deed::cower;
    set_deadline(world, slot, std::max(mind.cowers_until - 1, world.now));
}

void head_for_goal(World& world, Slot slot) {
    const Walker& walker = world.walkers[slot];
    const nav::Grid& grid = world.grid;
    const Destination to = on_or_beside(grid, world.psyche->of(slot).goal, walker.mover);
    const auto is_connected = [&](Position stand) {
        return grid.connected(walker.at, stand, walker.mover);
    };
    const bool is_there =
        to.any_stand(grid, walker.mover, [&](Position stand) { return stand == walker.at; });
    if (is_there && walker.free_at <= world.now) return arrive(world, slot);
    if (!to.any_stand(grid, walker.mover, is_connected)) return conclude(world, slot, {false});
    world.workers[slot].activity = Activity::roaming;
    is_there ? world.walkers.set_errand(slot, walker.free_at) : world.walkers.walk(slot, to);
}

/// Its claim is of a job if `is_job`, and otherwise of items.
bool holds(const Worker& worker, bool is_job) {
    return worker.on_hold && worker.is_sent != is_job;
}

void start_on_claim(World& world, Slot slot, Deed deed) {
    Mind& mind = world.psyche->of(slot);
    mind.has_offer = false;
    mind.deed = deed;
    take_up(world, slot);
}

void report_claimed_job(World& world, Slot slot) {
    const Worker& worker = world.workers[slot];
    Mind& mind = world.psyche->of(slot);
    mind.has_offer = false;
    mind.has_claimed_job = true;
    const bool is_haul = worker.job == no_slot;
    const Position at = is_haul ? worker.target : world.ground.job(worker.job).at;
    conclude(world, slot,
             {at.x, at.y, at.z,
              is_haul ? Catalog::haul : world.catalog.name_of(world.order_of(worker.job).type)});
}

void run_out_of_time(World& world, Slot slot) {
    constexpr Tick while_in_line = 30;
    Mind& mind = world.psyche->of(slot);
    if (asks_for_job(mind.deed) && world.board.is_in_line(world.id_of(slot))) {
        return set_deadline(world, slot, world.now + while_in_line);
    }
    if (mind.deed == Deed::seek && !runs_script(world, slot)) mind.is_on_call = true;
    conclude(world, slot, {mind.deed == Deed::wait || mind.deed == Deed::cower});
}

}  // namespace

void do_wait(World& world, Slot slot, Tick ticks) {
    set_deadline(world, slot, world.now + ticks - 1);
    begin_deed(world, slot, Deed::wait);
}

void do_receive(World& world, Slot slot, std::optional<Tick> patience) {
    if (world.psyche->of(slot).letters != 0) return read_letter(world, slot);
    if (patience) set_deadline(world, slot, world.now + *patience);
    begin_deed(world, slot, Deed::receive);
}

void do_walk(World& world, Slot slot, Position to) {
    if (!world.grid.size().contains(to)) return conclude(world, slot, {false});
    world.psyche->of(slot).goal = to;
    begin_deed(world, slot, Deed::walk);
}

void do_wander(World& world, Slot slot, std::int32_t radius) {
    constexpr int tries = 8;
    const Walker& walker = world.walkers[slot];
    const nav::Size map = world.grid.size();
    const auto near = [&](std::int32_t centre, std::int32_t size) {
        const std::int32_t low = std::max(centre - radius, 0);
        const std::int32_t high = std::min(centre + radius, size - 1);
        return low + static_cast<std::int32_t>(
                         draw(world, slot, static_cast<std::uint32_t>(high - low + 1)));
    };
    for (int i = 0; i < tries; ++i) {
        const Position to{near(walker.at.x, map.width), near(walker.at.y, map.height), walker.at.z};
        if (world.grid.connected(walker.at, to, walker.mover)) return do_walk(world, slot, to);
    }
    conclude(world, slot, {false});
}

void do_flee(World& world, Slot slot, Tick ticks) {
    const Dangers& dangers = world.psyche->dangers;
    const Walker& walker = world.walkers[slot];
    const Tick until = dangers.until(walker.at);
    if (until <= world.now) return conclude(world, slot, {true});
    const std::optional<Position> haven = dangers.find_haven(world.grid, walker.at, walker.mover);
    if (!haven) return conclude(world, slot, {false});
    Mind& mind = world.psyche->of(slot);
    mind.goal = *haven;
    mind.deadline = no_deadline;
    mind.cowers_until = std::min(until, world.now + ticks);
    begin_deed(world, slot, Deed::flee);
}

void do_claim_job(World& world, Slot slot) {
    if (world.psyche->of(slot).has_offer) return report_claimed_job(world, slot);
    drop_claim(world, slot);
    set_deadline(world, slot, world.now);
    begin_deed(world, slot, Deed::claim);
}

void do_work(World& world, Slot slot, Tick patience) {
    const Mind& mind = world.psyche->of(slot);
    const Worker& worker = world.workers[slot];
    if (holds(worker, true)) return start_on_claim(world, slot, Deed::work);
    const bool has_lost_it = mind.has_claimed_job && runs_script(world, slot);
    drop_claim(world, slot);
    if (has_lost_it) return conclude(world, slot, {false});
    set_deadline(world, slot, world.now + patience);
    begin_deed(world, slot, Deed::seek);
}

void do_use(World& world, Slot slot, Tick ticks) {
    if (!holds(world.workers[slot], false)) return conclude(world, slot, {false});
    world.workers[slot].use_left = ticks;
    start_on_claim(world, slot, Deed::use);
}

bool claim_items(World& world, Slot slot, std::span<const jobs::Need> needs) {
    drop_claim(world, slot);
    const auto first =
        world.board.reserve(world.id_of(slot), world.walkers[slot].at, needs).value();
    if (first) put_on_hold(world, *first);
    return first.has_value();
}

void drop_claim(World& world, Slot slot) {
    Mind& mind = world.psyche->of(slot);
    mind.has_offer = mind.has_claimed_job = false;
    if (world.workers[slot].ticket) stand_down(world, slot);
}

void conclude(World& world, Slot slot, const minds::Reply& reply) {
    Mind& mind = world.psyche->of(slot);
    const Deed deed = std::exchange(mind.deed, Deed::none);
    mind.deadline = no_deadline;
    if (deed == Deed::work) mind.has_claimed_job = false;
    if (asks_for_job(deed) && !world.workers[slot].ticket && !mind.is_on_call) {
        world.board.interrupt(world.id_of(slot)).value();
    }
    if (runs_script(world, slot)) {
        world.psyche->runner.answer(slot, reply);
    } else if (reply.succeeded()) {
        end_step(world, slot, minds::Ending::done);
    } else {
        // Work that is lost or not to be had is no reason to keep from the next.
        const bool was_work = deed == Deed::seek || deed == Deed::work;
        end_step(world, slot, was_work ? minds::Ending::dropped : minds::Ending::failed);
    }
    keep_asking(world, slot);
}

void abandon(World& world, Slot slot) {
    Mind& mind = world.psyche->of(slot);
    Worker& worker = world.workers[slot];
    const Deed deed = std::exchange(mind.deed, Deed::none);
    mind.deadline = no_deadline;
    if (asks_for_job(deed) && !mind.is_on_call) world.board.interrupt(world.id_of(slot)).value();
    if (!mind.has_offer) drop_claim(world, slot);
    if (worker.activity == Activity::roaming) {
        world.walkers.halt(slot);
        worker.activity = Activity::idle;
    }
    keep_asking(world, slot);
}

void keep_asking(World& world, Slot slot) {
    const Mind& mind = world.psyche->of(slot);
    const Worker& worker = world.workers[slot];
    const bool is_free = !worker.ticket && worker.activity != Activity::stepping_aside;
    if (is_free && (mind.is_on_call || asks_for_job(mind.deed))) {
        world.board.request_work(world.id_of(slot), world.walkers[slot].at).value();
    }
}

void pursue(World& world, Slot slot) {
    const Mind& mind = world.psyche->of(slot);
    if (mind.is_suspended) return resume_mind(world, slot);
    if (mind.deed == Deed::walk || mind.deed == Deed::flee) head_for_goal(world, slot);
    if (mind.deed == Deed::work || mind.deed == Deed::use) conclude(world, slot, {false});
    keep_asking(world, slot);
}

bool wants_assignment(World& world, Slot slot) {
    Psyche& psyche = *world.psyche;
    Mind& mind = psyche.of(slot);
    if (std::exchange(mind.is_on_call, false)) psyche.minds.wake(slot);
    if (mind.deed == Deed::seek || mind.deed == Deed::work) {
        mind.deed = Deed::work;
        mind.deadline = no_deadline;
        return true;
    }
    if (mind.deed == Deed::claim) {
        report_claimed_job(world, slot);
    } else {
        mind.has_offer = true;
        psyche.offers.push_back(slot);
    }
    return false;
}

void assignment_done(World& world, Slot slot) {
    if (world.psyche->of(slot).is_suspended) return resume_mind(world, slot);
    conclude(world, slot, {true});
}

void meet_deadlines(World& world) {
    Psyche& psyche = *world.psyche;
    psyche.deadlines.sweep(
        [&](Tick tick, Alarm alarm) { return psyche.of(alarm.who).deadline == tick; });
    psyche.deadlines.take(psyche.due);
    std::ranges::sort(psyche.due);
    for (const Alarm alarm : psyche.due) {
        if (psyche.of(alarm.who).deadline != world.now) continue;
        run_out_of_time(world, alarm.who);
        handle_changes(world);
    }
}

std::uint32_t draw(const World& world, Slot slot, std::uint32_t bound) {
    Psyche& psyche = *world.psyche;
    const std::uint64_t worker = world.workers[slot].number;
    return Random(detail::hash_of(psyche.seed, worker, psyche.of(slot).draws++)).below(bound);
}

}  // namespace throng::colony
