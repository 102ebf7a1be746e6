#include "ai/ai_actions.hpp"

#include "ai/ai_update.hpp"
#include "ai/mind_memory.hpp"
#include "work/job_driver.hpp"

namespace throng::colony {
namespace {

bool asks_for_job(Instruction instruction) {
    return instruction == Instruction::claim || instruction == Instruction::seek;
}

void set_deadline(World& world, Slot slot, Tick last) {
    world.ai->of(slot).deadline = last;
    world.ai->deadlines.add(last, {slot});
}

/// A worker that is getting out of a builder's way does that first.
void begin_instruction(World& world, Slot slot, Instruction instruction) {
    world.ai->of(slot).instruction = instruction;
    if (world.workers[slot].activity != Activity::stepping_aside) continue_instruction(world, slot);
}

void arrive(World& world, Slot slot) {
    Mind& mind = world.ai->of(slot);
    if (mind.instruction == Instruction::walk) return finish_instruction(world, slot, {true});
    if (world.ai->dangers.until(world.walkers[slot].at) > world.now) {
        return do_flee(world, slot, std::max<Tick>(mind.hides_until - world.now, 0));
    }
    mind.instruction = Instruction::hide;
    set_deadline(world, slot, std::max(mind.hides_until - 1, world.now));
}

void head_for_goal(World& world, Slot slot) {
    const Walker& walker = world.walkers[slot];
    const nav::Grid& grid = world.grid;
    const Destination to = on_or_beside(grid, world.ai->of(slot).goal, walker.mover);
    const auto is_connected = [&](Position stand) {
        return grid.connected(walker.at, stand, walker.mover);
    };
    const bool is_there =
        to.any_stand(grid, walker.mover, [&](Position stand) { return stand == walker.at; });
    if (is_there && walker.free_at <= world.now) return arrive(world, slot);
    if (!to.any_stand(grid, walker.mover, is_connected))
        return finish_instruction(world, slot, {false});
    world.workers[slot].activity = Activity::roaming;
    is_there ? world.walkers.set_errand(slot, walker.free_at) : world.walkers.walk(slot, to);
}

/// Its claim is of a job if `is_job`, and otherwise of items.
bool holds(const Worker& worker, bool is_job) {
    return worker.on_hold && worker.is_use != is_job;
}

void start_on_claim(World& world, Slot slot, Instruction instruction) {
    Mind& mind = world.ai->of(slot);
    mind.has_offer = false;
    mind.instruction = instruction;
    start_held_assignment(world, slot);
}

void report_claimed_job(World& world, Slot slot) {
    const Worker& worker = world.workers[slot];
    Mind& mind = world.ai->of(slot);
    mind.has_offer = false;
    mind.has_claimed_job = true;
    const bool is_haul = worker.job == no_slot;
    const Position at = is_haul ? worker.target : world.ground.job(worker.job).at;
    finish_instruction(
        world, slot,
        {at.x, at.y, at.z,
         is_haul ? Catalog::haul : world.catalog.name_of(world.order_of(worker.job).type)});
}

void run_out_of_time(World& world, Slot slot) {
    constexpr Tick while_in_line = 30;
    Mind& mind = world.ai->of(slot);
    if (asks_for_job(mind.instruction) && world.board.is_in_line(world.id_of(slot))) {
        return set_deadline(world, slot, world.now + while_in_line);
    }
    if (mind.instruction == Instruction::seek && !runs_script(world, slot))
        mind.waits_for_offer = true;
    finish_instruction(
        world, slot,
        {mind.instruction == Instruction::wait || mind.instruction == Instruction::hide});
}

}  // namespace

void do_wait(World& world, Slot slot, Tick ticks) {
    set_deadline(world, slot, world.now + ticks - 1);
    begin_instruction(world, slot, Instruction::wait);
}

void do_receive(World& world, Slot slot, std::optional<Tick> patience) {
    if (world.ai->of(slot).letters != 0) return read_letter(world, slot);
    if (patience) set_deadline(world, slot, world.now + *patience);
    begin_instruction(world, slot, Instruction::receive);
}

void do_walk(World& world, Slot slot, Position to) {
    if (!world.grid.size().contains(to)) return finish_instruction(world, slot, {false});
    world.ai->of(slot).goal = to;
    begin_instruction(world, slot, Instruction::walk);
}

void do_wander(World& world, Slot slot, std::int32_t radius) {
    constexpr int tries = 8;
    const Walker& walker = world.walkers[slot];
    const nav::Size map = world.grid.size();
    const auto near = [&](std::int32_t centre, std::int32_t size) {
        const std::int32_t low = std::max(centre - radius, 0);
        const std::int32_t high = std::min(centre + radius, size - 1);
        return low + static_cast<std::int32_t>(
                         draw_random(world, slot, static_cast<std::uint32_t>(high - low + 1)));
    };
    for (int i = 0; i < tries; ++i) {
        const Position to{near(walker.at.x, map.width), near(walker.at.y, map.height), walker.at.z};
        if (world.grid.connected(walker.at, to, walker.mover)) return do_walk(world, slot, to);
    }
    finish_instruction(world, slot, {false});
}

void do_flee(World& world, Slot slot, Tick ticks) {
    const Dangers& dangers = world.ai->dangers;
    const Walker& walker = world.walkers[slot];
    const Tick until = dangers.until(walker.at);
    if (until <= world.now) return finish_instruction(world, slot, {true});
    const std::optional<Position> safe_tile =
        dangers.find_safe_tile(world.grid, walker.at, walker.mover);
    if (!safe_tile) return finish_instruction(world, slot, {false});
    Mind& mind = world.ai->of(slot);
    mind.goal = *safe_tile;
    mind.deadline = no_deadline;
    mind.hides_until = std::min(until, world.now + ticks);
    begin_instruction(world, slot, Instruction::flee);
}

void do_claim_job(World& world, Slot slot) {
    if (world.ai->of(slot).has_offer) return report_claimed_job(world, slot);
    drop_claim(world, slot);
    set_deadline(world, slot, world.now);
    begin_instruction(world, slot, Instruction::claim);
}

void do_work(World& world, Slot slot, Tick patience) {
    const Mind& mind = world.ai->of(slot);
    const Worker& worker = world.workers[slot];
    if (holds(worker, true)) return start_on_claim(world, slot, Instruction::work);
    const bool has_lost_it = mind.has_claimed_job && runs_script(world, slot);
    drop_claim(world, slot);
    if (has_lost_it) return finish_instruction(world, slot, {false});
    set_deadline(world, slot, world.now + patience);
    begin_instruction(world, slot, Instruction::seek);
}

void do_use(World& world, Slot slot, Tick ticks) {
    if (!holds(world.workers[slot], false)) return finish_instruction(world, slot, {false});
    world.workers[slot].use_left = ticks;
    start_on_claim(world, slot, Instruction::use);
}

bool claim_items(World& world, Slot slot, std::span<const jobs::Need> needs) {
    drop_claim(world, slot);
    const auto first =
        world.board.reserve(world.id_of(slot), world.walkers[slot].at, needs).value();
    if (first) put_on_hold(world, *first);
    return first.has_value();
}

void drop_claim(World& world, Slot slot) {
    Mind& mind = world.ai->of(slot);
    mind.has_offer = mind.has_claimed_job = false;
    if (world.workers[slot].ticket) drop_assignment(world, slot);
}

void finish_instruction(World& world, Slot slot, const minds::Reply& reply) {
    Mind& mind = world.ai->of(slot);
    const Instruction instruction = std::exchange(mind.instruction, Instruction::none);
    mind.deadline = no_deadline;
    if (instruction == Instruction::work) mind.has_claimed_job = false;
    if (asks_for_job(instruction) && !world.workers[slot].ticket && !mind.waits_for_offer) {
        world.board.interrupt(world.id_of(slot)).value();
    }
    if (runs_script(world, slot)) {
        world.ai->runner.answer(slot, reply);
    } else if (reply.succeeded()) {
        end_step(world, slot, minds::Ending::done);
    } else {
        // Work that is lost or not to be had is no reason to keep from the next.
        const bool was_work = instruction == Instruction::seek || instruction == Instruction::work;
        end_step(world, slot, was_work ? minds::Ending::dropped : minds::Ending::failed);
    }
    keep_asking(world, slot);
}

void abandon(World& world, Slot slot) {
    Mind& mind = world.ai->of(slot);
    Worker& worker = world.workers[slot];
    const Instruction instruction = std::exchange(mind.instruction, Instruction::none);
    mind.deadline = no_deadline;
    if (asks_for_job(instruction) && !mind.waits_for_offer)
        world.board.interrupt(world.id_of(slot)).value();
    if (!mind.has_offer) drop_claim(world, slot);
    if (worker.activity == Activity::roaming) {
        world.walkers.halt(slot);
        worker.activity = Activity::idle;
    }
    keep_asking(world, slot);
}

void keep_asking(World& world, Slot slot) {
    const Mind& mind = world.ai->of(slot);
    const Worker& worker = world.workers[slot];
    const bool is_free = !worker.ticket && worker.activity != Activity::stepping_aside;
    if (is_free && (mind.waits_for_offer || asks_for_job(mind.instruction))) {
        world.board.request_work(world.id_of(slot), world.walkers[slot].at).value();
    }
}

void continue_instruction(World& world, Slot slot) {
    const Mind& mind = world.ai->of(slot);
    if (mind.is_suspended) return resume_mind(world, slot);
    if (mind.instruction == Instruction::walk || mind.instruction == Instruction::flee)
        head_for_goal(world, slot);
    if (mind.instruction == Instruction::work || mind.instruction == Instruction::use)
        finish_instruction(world, slot, {false});
    keep_asking(world, slot);
}

bool wants_assignment(World& world, Slot slot) {
    AiState& ai = *world.ai;
    Mind& mind = ai.of(slot);
    if (std::exchange(mind.waits_for_offer, false)) ai.minds.wake(slot);
    if (mind.instruction == Instruction::seek || mind.instruction == Instruction::work) {
        mind.instruction = Instruction::work;
        mind.deadline = no_deadline;
        return true;
    }
    if (mind.instruction == Instruction::claim) {
        report_claimed_job(world, slot);
    } else {
        mind.has_offer = true;
        ai.offers.push_back(slot);
    }
    return false;
}

void assignment_done(World& world, Slot slot) {
    if (world.ai->of(slot).is_suspended) return resume_mind(world, slot);
    finish_instruction(world, slot, {true});
}

void meet_deadlines(World& world) {
    AiState& ai = *world.ai;
    ai.deadlines.sweep([&](Tick tick, Alarm alarm) { return ai.of(alarm.who).deadline == tick; });
    ai.deadlines.take(ai.due);
    std::ranges::sort(ai.due);
    for (const Alarm alarm : ai.due) {
        if (ai.of(alarm.who).deadline != world.now) continue;
        run_out_of_time(world, alarm.who);
        handle_changes(world);
    }
}

std::uint32_t draw_random(const World& world, Slot slot, std::uint32_t bound) {
    AiState& ai = *world.ai;
    const std::uint64_t worker = world.workers[slot].number;
    return Random(detail::hash_of(ai.seed, worker, ai.of(slot).draws++)).below(bound);
}

}  // namespace throng::colony
