#include "ai/ai_state.hpp"
#include "throng/core/random.hpp"

namespace throng::colony {

AiState::AiState(const nav::Grid& grid, const Tick& clock, const ColonyOptions& options,
                 Memory* memory)
    : now(clock),
      looks_ahead(!options.rules_off.has(jobs::Rule::look_ahead)),
      seed(options.seed),
      library(memory),
      minds({options.executor, options.behaviour.thoughts, memory}),
      runner(minds::Runner::create({.memory = memory}).value()),
      records(memory),
      zero_ticks(memory),
      unfinished(memory),
      need_counts(memory),
      deadlines(memory, clock),
      want_alarms(memory, clock),
      offers(memory),
      calls(memory),
      requests(memory),
      functions(memory),
      notices(memory),
      need_alarms(memory),
      faults(memory),
      noticed(memory),
      buffers(memory),
      lanes(memory),
      due(memory),
      wanted(memory),
      letter(memory) {
    while (buffers.size() < minds::groups)
        buffers.push_back({std::pmr::vector<Slot>(memory), decltype(Buffer::printed)(memory)});
    do {
        lanes.push_back({nav::Pathfinder(grid, memory), std::pmr::vector<jobs::Kind>(memory)});
    } while (options.executor != nullptr && lanes.size() < options.executor->concurrency());
}

void AiState::make_room_for_needs() {
    const std::size_t before = need_counts.size();
    const std::size_t after = library.needs().size();
    if (after == before) return;
    const auto widen = [&](std::pmr::vector<Tick>& table, Tick fresh) {
        std::pmr::vector<Tick> wider(records.extent() * after, fresh, table.get_allocator());
        for (std::size_t i = 0; i < table.size(); ++i)
            wider[i / before * after + i % before] = table[i];
        table.swap(wider);
    };
    widen(zero_ticks, now);
    widen(unfinished, 0);
    need_counts.resize(after);
}

std::uint32_t AiState::draw_random(Slot worker, std::uint64_t id, std::uint32_t bound) {
    return Random(detail::hash_of(seed, id, of(worker).draws++)).below(bound);
}

void AiState::keep_relief(Slot worker, Tick left) {
    const Slot need = std::exchange(of(worker).easing, no_slot);
    if (need != no_slot && looks_ahead) relief_left(worker, need) = std::max<Tick>(left, 1);
}

void AiState::keep_waited_relief(Slot worker) {
    const Mind& mind = of(worker);
    if (mind.instruction == Instruction::wait) keep_relief(worker, mind.deadline + 1 - now);
}

void AiState::suspend(Slot slot) {
    keep_waited_relief(slot);
    Mind& mind = of(slot);
    minds.remove(slot);
    if (!mind.is_stopped) mind.action_step = no_slot;
    mind.instruction = Instruction::none;
    mind.deadline = no_deadline;
    mind.waits_for_offer = mind.has_offer = mind.has_claimed_job = false;
    mind.is_suspended = true;
}

void AiState::resume(Slot slot) {
    Mind& mind = of(slot);
    mind.is_suspended = false;
    if (!mind.is_stopped) minds.set(slot, library.mind_tree(mind.mind_tree).tree).value();
}

}  // namespace throng::colony
