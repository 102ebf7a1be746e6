#include "ai/ai_actions.hpp"
#include "ai/look_ahead.hpp"
#include "ai/mind_memory.hpp"
#include "ai/needs.hpp"
#include "ai/wants.hpp"

namespace throng::colony {
namespace {

bool asks_for_job(Instruction instruction) {
    return instruction == Instruction::claim || instruction == Instruction::seek;
}

}  // namespace

void Actor::wait(Tick ticks) {
    mind_.has_waited = true;
    set_deadline(bodies_.senses.now + ticks - 1);
    begin(Instruction::wait);
}

void Actor::receive(std::optional<Tick> patience) {
    if (mind_.letters != 0) return read_letter();
    mind_.has_waited = true;
    if (patience) set_deadline(bodies_.senses.now + *patience);
    begin(Instruction::receive);
}

void Actor::walk(Position to) {
    if (!bodies_.senses.grid.size().contains(to)) return finish({false});
    mind_.goal = to;
    begin(Instruction::walk);
}

void Actor::wander(std::int32_t radius) {
    constexpr int tries = 8;
    const Position from = walker().at;
    const nav::Size map = bodies_.senses.grid.size();
    const auto around = [&](std::int32_t centre, std::int32_t size) {
        const std::int32_t low = std::max(centre - radius, 0);
        const auto choices =
            static_cast<std::uint32_t>(std::min(centre + radius, size - 1) - low + 1);
        return low + static_cast<std::int32_t>(ai_.draw_random(slot_, worker().id, choices));
    };
    for (int i = 0; i < tries; ++i) {
        const Position to{around(from.x, map.width), around(from.y, map.height), from.z};
        const bool is_safe = !bodies_.senses.dangers.is_dangerous(to) ||
                             bodies_.senses.rules_off.has(jobs::Rule::avoid_danger);
        if (is_safe && bodies_.senses.grid.connected(from, to, walker().mover)) return walk(to);
    }
    finish({false});
}

void Actor::flee(Tick ticks) {
    const Tick until = bodies_.senses.dangers.until(walker().at);
    if (until <= bodies_.senses.now) return finish({true});
    const std::optional<Position> safe_tile =
        bodies_.senses.dangers.find_safe_tile(bodies_.senses.grid, walker().at, walker().mover);
    if (!safe_tile) return finish({false});
    mind_.goal = *safe_tile;
    mind_.deadline = no_deadline;
    mind_.hides_until = std::min(until, bodies_.senses.now + ticks);
    begin(Instruction::flee);
}

void Actor::claim_job() {
    if (mind_.has_offer) return report_claimed_job();
    drop_claim();
    set_deadline(bodies_.senses.now);
    begin(Instruction::claim);
}

void Actor::work(Tick patience) {
    if (worker().on_hold && worker().task != Task::use) return start_on_claim(Instruction::work);
    const bool has_lost_it = mind_.has_claimed_job && ai_.runs_script(slot_);
    drop_claim();
    if (has_lost_it) return finish({false});
    set_deadline(bodies_.senses.now + patience);
    begin(Instruction::seek);
}

void Actor::use(Tick ticks) {
    if (!worker().on_hold || worker().task != Task::use) return finish({false});
    worker().use_left = ticks;
    start_on_claim(Instruction::use);
}

void Actor::call(std::string_view function, std::span<const minds::Value> arguments) {
    PendingCall call{++ai_.calls_made, std::pmr::string(ai_.calls.get_allocator())};
    minds::pack(call.packed, function);
    for (const minds::Value& argument : arguments) minds::pack(call.packed, argument);
    if (Event* event = bodies_.emit.worker(EventKind::called, slot_)) event->number = call.id;
    ai_.calls.emplace(slot_, std::move(call));
    mind_.has_waited = true;
    mind_.instruction = Instruction::call;
}

void Actor::end_call(Cause cause) {
    if (mind_.instruction != Instruction::call) return;
    const auto call = ai_.calls.extract(slot_);
    if (Event* event = bodies_.emit.worker(EventKind::call_ended, slot_)) {
        event->number = call.mapped().id;
        event->cause = cause;
    }
}

void Actor::stop_script(Cause cause) {
    end_call(cause);
    if (ai_.runner.has_script(slot_)) report_script_end(cause);
    ai_.runner.stop(slot_);
}

void Actor::report_script_end(Cause cause) const {
    if (Event* event = bodies_.emit.worker(EventKind::script_ended, slot_)) event->cause = cause;
}

void Actor::finish(const minds::Reply& reply) {
    const Instruction instruction = std::exchange(mind_.instruction, Instruction::none);
    mind_.deadline = no_deadline;
    if (instruction == Instruction::work) mind_.has_claimed_job = false;
    if (asks_for_job(instruction) && !worker().ticket && !mind_.waits_for_offer) {
        bodies_.board.interrupt(board_id()).value();
    }
    if (ai_.runs_script(slot_)) {
        ai_.runner.answer(slot_, reply);
    } else if (reply.succeeded()) {
        end_step(minds::Ending::done);
    } else {
        // Work that is lost or not to be had is no reason to keep from the next.
        const bool was_work = instruction == Instruction::seek || instruction == Instruction::work;
        end_step(was_work ? minds::Ending::dropped : minds::Ending::failed);
    }
    keep_asking();
}

bool Actor::claim_items(std::span<const jobs::Need> needs) {
    drop_claim();
    const auto first = bodies_.board.reserve(board_id(), walker().at, needs).value();
    first ? bodies_.assignments.put_on_hold(*first)
          : bodies_.emit.use_failed(slot_, Cause::missing_items);
    return first.has_value();
}

void Actor::drop_claim() {
    mind_.has_offer = mind_.has_claimed_job = false;
    if (worker().ticket) bodies_.assignments.drop(slot_, Cause::mind);
}

void Actor::satisfy(Slot need, std::int32_t levels) {
    lower_need(ai_, slot_, need, levels, bodies_.senses.now);
    set_want_alarm(ai_, slot_, need, bodies_.senses.now + 1);
    bodies_.board.want(board_id(), walker().at, {}).value();
    NeedReporter(ai_, bodies_.workers, bodies_.emit, bodies_.senses.now)
        .changed(slot_, need, Cause::satisfied);
}

void Actor::set_need(Slot need, std::int32_t level) {
    const Tick now = bodies_.senses.now;
    ai_.need_counts[need].unmet +=
        int{level != full_need && need_level(ai_, slot_, need, now) == full_need};
    ai_.zero_at(slot_, need) = now - ticks_to_level(ai_.library.needs()[need], level);
    ai_.relief_left(slot_, need) = 0;
    mind_.meeting_first &= ~(1U << need);
    ai_.minds.wake(slot_);
    set_want_alarm(ai_, slot_, need, now);
    bodies_.board.want(board_id(), walker().at, {}).value();
    NeedReporter(ai_, bodies_.workers, bodies_.emit, now).changed(slot_, need, Cause::none);
}

bool Actor::take_letter(std::string_view letter) {
    if (mind_.letters == most_letters) return false;
    ++mind_.letters;
    mind_.mail.append(letter);
    mind_.instruction == Instruction::receive ? read_letter() : ai_.minds.wake(slot_);
    return true;
}

void Actor::notice_danger() {
    ai_.minds.wake(slot_);
    if (mind_.instruction == Instruction::hide)
        flee(std::max<Tick>(mind_.hides_until - bodies_.senses.now, 0));
}

void Actor::end_step(minds::Ending ending) {
    const ActionStep& step = ai_.library.action_steps()[mind_.action_step];
    mind_.easing = no_slot;
    if (ending == minds::Ending::done && step.satisfies != no_slot) satisfy(step.satisfies);
    if (ending == minds::Ending::done && step.is_last &&
        !bodies_.senses.rules_off.has(jobs::Rule::give_way))
        ending = ending_for_its_time(step);
    if (ai_.minds.end_step(slot_, ending)) end_action();
}

minds::Ending Actor::ending_for_its_time(const ActionStep& step) {
    const bool has_answered = step.answers_mail && mind_.letters != 0;
    if (std::size_t size = 0; has_answered) {
        peek_letter(size);
        discard_letter(size);
    }
    const bool is_instant =
        !mind_.has_waited && !step.has_cooldown && !has_answered && step.satisfies == no_slot;
    const Slot before = std::exchange(mind_.instant_action, is_instant ? step.first : no_slot);
    if (!is_instant) return minds::Ending::done;
    if (!step.is_rated) return minds::Ending::at_once;
    // It may have removed its own cause. If not, it must still be able to preempt when that
    // returns.
    return before == step.first ? minds::Ending::failed : minds::Ending::done;
}

bool Actor::plan_trip() {
    mind_.has_waited = true;
    if (!ai_.looks_ahead || mind_.has_claimed_job) return true;
    const TripPlan plan = LookAhead(bodies_.senses, ai_, slot_).plan_trip();
    mind_.meeting_first = mind_.pressing_on = 0;
    const auto steps = static_cast<std::uint32_t>(std::min<Tick>(plan.put_off, UINT32_MAX));
    if (steps != 0 && bodies_.board.put_off(worker().ticket, steps)) return false;
    mind_.meeting_first = plan.meet_first;
    mind_.pressing_on = plan.press_on;
    if (plan.meet_first != 0) ai_.minds.wake(slot_);
    return true;
}

bool Actor::would_flee(const Senses& senses, const AiState& ai, Slot worker) {
    const Mind& mind = ai.of(worker);
    if (mind.action_step == no_slot || mind.is_suspended) return false;
    const minds::Priority own = ai.library.action_steps()[mind.action_step].priority;
    return ai.library.mind_tree(mind.mind_tree).in_danger > own &&
           !senses.board.is_forced(senses.workers.board_id(worker));
}

void Actor::end_action() {
    stop_script(Cause::mind);
    ai_.keep_waited_relief(slot_);
    if (mind_.instruction == Instruction::work && worker().ticket)
        mind_.has_turned_back = !worker().has_started;
    mind_.action_step = no_slot;
    const Instruction instruction = std::exchange(mind_.instruction, Instruction::none);
    mind_.deadline = no_deadline;
    if (asks_for_job(instruction) && !mind_.waits_for_offer)
        bodies_.board.interrupt(board_id()).value();
    if (!mind_.has_offer) drop_claim();
    mind_.easing = no_slot;
    if (worker().activity == Activity::roaming) {
        bodies_.walkers.halt(slot_);
        worker().activity = Activity::idle;
    }
    keep_asking();
}

bool Actor::on_assigned() {
    if (std::exchange(mind_.waits_for_offer, false)) ai_.minds.wake(slot_);
    if (mind_.instruction == Instruction::seek || mind_.instruction == Instruction::work) {
        mind_.instruction = Instruction::work;
        mind_.deadline = no_deadline;
        plan_trip();
        return true;
    }
    if (mind_.instruction == Instruction::claim) {
        report_claimed_job();
    } else {
        mind_.has_offer = true;
        ai_.offers.push_back(slot_);
    }
    return false;
}

/// Its step is to do a job, so it asks for one again.
void Actor::on_supplied_itself() {
    mind_.has_claimed_job = false;
    set_deadline(bodies_.senses.now);
    begin(Instruction::seek);
}

void Actor::on_assignment_done() {
    if (mind_.instruction == Instruction::work) {
        mind_.has_turned_back = false;
        mind_.meeting_first = mind_.pressing_on = 0;
    }
    mind_.is_suspended ? ai_.resume(slot_) : finish({true});
}

void Actor::on_free() {
    if (mind_.is_suspended) return ai_.resume(slot_);
    if (mind_.instruction == Instruction::walk || mind_.instruction == Instruction::flee)
        head_for_goal();
    if (mind_.instruction == Instruction::work || mind_.instruction == Instruction::use)
        finish({false});
    keep_asking();
}

void Actor::on_deadline() {
    constexpr Tick while_in_line = 30;
    if (asks_for_job(mind_.instruction) && bodies_.board.is_in_line(board_id())) {
        return set_deadline(bodies_.senses.now + while_in_line);
    }
    if (mind_.instruction == Instruction::seek && !ai_.runs_script(slot_))
        mind_.waits_for_offer = true;
    finish({mind_.instruction == Instruction::wait || mind_.instruction == Instruction::hide});
}

void Actor::set_deadline(Tick last) {
    if (last > bodies_.senses.now) mind_.has_waited = true;
    mind_.deadline = last;
    ai_.deadlines.add(last, {slot_});
}

/// A worker that is getting out of a builder's way does that first.
void Actor::begin(Instruction instruction) {
    mind_.instruction = instruction;
    if (worker().activity != Activity::stepping_aside) on_free();
}

void Actor::arrive() {
    if (mind_.instruction == Instruction::walk) return finish({true});
    if (bodies_.senses.dangers.until(walker().at) > bodies_.senses.now) {
        return flee(std::max<Tick>(mind_.hides_until - bodies_.senses.now, 0));
    }
    mind_.instruction = Instruction::hide;
    set_deadline(std::max(mind_.hides_until - 1, bodies_.senses.now));
}

void Actor::head_for_goal() {
    const Walker& body = walker();
    const nav::Grid& grid = bodies_.senses.grid;
    // A large mover can cover the safe tile while its own is still in danger.
    const bool must_stand_on_it =
        mind_.instruction == Instruction::flee && grid.is_open(mind_.goal, body.mover);
    const Destination to =
        must_stand_on_it ? Destination{mind_.goal} : on_or_beside(grid, mind_.goal, body.mover);
    const bool is_near = bodies_.walkers.has_stopped_near(slot_, to);
    const bool is_unsafe = is_near && mind_.instruction == Instruction::flee &&
                           bodies_.senses.dangers.until(body.at) > bodies_.senses.now;
    const bool is_there =
        to.any_stand(grid, body.mover, [&](Position stand) { return stand == body.at; }) ||
        (is_near && !is_unsafe);
    if (is_there && body.free_at <= bodies_.senses.now) return arrive();
    if (body.refusal == Refusal::dangerous ||
        bodies_.walkers.crowding(slot_) == Crowding::gave_up ||
        !to.is_in_reach(grid, body.at, body.mover)) {
        bodies_.walkers.halt(slot_);
        return finish({false});
    }
    mind_.has_waited = mind_.has_waited || !is_there;
    worker().activity = Activity::roaming;
    if (is_there) return bodies_.walkers.set_errand(slot_, body.free_at);
    bodies_.walkers.walk(slot_, to,
                         {.is_timid = mind_.instruction == Instruction::walk &&
                                      would_flee(bodies_.senses, ai_, slot_),
                          .crowd = {is_unsafe ? nav::IfTaken::wait : nav::IfTaken::stop_near}});
}

void Actor::start_on_claim(Instruction instruction) {
    mind_.has_offer = false;
    mind_.instruction = instruction;
    mind_.has_waited = true;
    if (instruction != Instruction::work || plan_trip()) bodies_.errands.start_held(slot_);
}

void Actor::report_claimed_job() {
    mind_.has_offer = false;
    mind_.has_claimed_job = true;
    const Slot job = worker().supply != jobs::SupplyRun::as_porter ? worker().job : no_slot;
    const Position at = job == no_slot ? worker().target : bodies_.senses.jobs[job].at;
    finish({at.x, at.y, at.z,
            job == no_slot
                ? Catalog::haul
                : bodies_.senses.catalog.name_of(bodies_.senses.jobs.terms_of(job).type)});
}

/// Returns its oldest letter, which points into its mail, and sets `size` to its bytes.
minds::Reply Actor::peek_letter(std::size_t& size) const {
    std::string_view rest = mind_.mail;
    minds::Reply letter;
    while (letter.count < 1 + values_per_letter)
        letter.values[letter.count++] = minds::unpack(rest);
    size = mind_.mail.size() - rest.size();
    return letter;
}

void Actor::discard_letter(std::size_t size) {
    mind_.mail.erase(0, size);
    --mind_.letters;
}

/// Ends its instruction with its oldest letter.
void Actor::read_letter() {
    std::size_t size = 0;
    finish(peek_letter(size));
    discard_letter(size);
}

void Actor::keep_asking() {
    const bool is_free = !worker().ticket && worker().activity != Activity::stepping_aside;
    if (is_free && (mind_.waits_for_offer || asks_for_job(mind_.instruction))) {
        bodies_.board.request_work(board_id(), walker().at).value();
    }
}

}  // namespace throng::colony
