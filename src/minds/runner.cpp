#include "throng/minds/runner.hpp"

#include <algorithm>
#include <numeric>

#include "runner_state.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::minds {
namespace {

Result<> check_limits(const ScriptLimits& limits) {
    constexpr Work most = Work{1} << 50U;
    constexpr std::int64_t any = std::numeric_limits<std::int64_t>::max();
    THRONG_TRY(detail::check_range("budget", limits.budget.work, 0, any));
    THRONG_TRY(detail::check_range("budget.time", limits.budget.time.count(), 0, any));
    THRONG_TRY(detail::check_range("slice", limits.slice, 1, most));
    THRONG_TRY(detail::check_range("overrun", limits.overrun.work, 1, any));
    THRONG_TRY(detail::check_range("overrun.time", limits.overrun.time.count(), 1, any));
    THRONG_TRY(detail::check_range("patience", limits.patience, 0, most));
    return detail::check_range("journal", limits.journal, 1, most);
}

}  // namespace

FunctionTable::FunctionTable(std::span<const Function> all, Memory* memory)
    : functions(all.begin(), all.end(), memory), hashes(memory), by_name(all.size(), memory) {
    for (const Function& function : all) {
        hashes.push_back(detail::hash_of(std::string_view(function.name)));
    }
    signature = detail::Hasher().add_all(hashes).value();
    std::iota(by_name.begin(), by_name.end(), 0);
    std::ranges::sort(by_name, {},
                      [&](std::size_t i) -> const std::string& { return all[i].name; });
}

RunnerState::RunnerState(const RunnerOptions& options, Memory* resource)
    : memory(resource),
      executor(options.executor != nullptr ? *options.executor : serial),
      limits(options.limits),
      function_table(options.functions, memory),
      instances(memory),
      slots(memory),
      alarms(memory),
      queue(memory),
      by_group(groups, memory),
      busy_groups(memory),
      round(memory),
      due(memory),
      outcomes(memory),
      payload_offsets(memory),
      arguments(memory),
      overruns(memory) {}

ScriptInstance& RunnerState::add(Who who, const Program& program) {
    if (who >= slots.size()) slots.resize(std::size_t{who} + 1, no_slot);
    slots[who] = instances.acquire();
    ScriptInstance& instance = instances[slots[who]];
    instance.who = who;
    instance.phase = Phase::ready;
    instance.has_answer = false;
    instance.program = &program;
    instance.version = program.version();
    instance.progress = instance.start = {};
    instance.spent_at_last_wait = instance.strain = instance.wakes_at = 0;
    instance.cursor = 0;
    instance.slice = limits.slice;
    return instance;
}

void RunnerState::remove(Who who) {
    constexpr std::size_t reused_capacity = 1024;
    const Slot slot = find(who);
    if (slot == no_slot) return;
    ScriptInstance& instance = instances[slot];
    ready -= std::size_t{instance.phase != Phase::asking && instance.phase != Phase::sleeping};
    unbroken_work -= instance.work_without_waiting();
    ++instance.generation;
    instance.phase = Phase::over;
    instance.process.reset();
    instance.kept.clear();
    instance.irregular_turns.clear();
    instance.journal.clear();
    if (instance.journal.capacity() > reused_capacity) instance.journal.shrink_to_fit();
    instances.release(std::exchange(slots[who], no_slot));
}

Result<Runner> Runner::create(const RunnerOptions& options) {
    THRONG_TRY(check_limits(options.limits));
    Memory* memory = detail::or_default(options.memory);
    auto state = detail::make_owned<RunnerState>(memory, options, memory);
    std::string_view last;
    for (const std::size_t index : state->function_table.by_name) {
        const std::string& name = options.functions[index].name;
        if (std::exchange(last, name) != name) continue;
        return detail::invalid("functions",
                               name.empty() ? "a function needs a name"
                                            : "two functions are named " + detail::in_quotes(name));
    }
    return Runner(std::move(state));
}

Runner::Runner(detail::Owned<RunnerState> state) : state_(std::move(state)) {}
Runner::Runner(Runner&&) noexcept = default;
Runner& Runner::operator=(Runner&&) noexcept = default;
Runner::~Runner() = default;

Result<> Runner::start(Who who, const Program& program, std::uint64_t seed) {
    THRONG_TRY(detail::check_range("who", who, 0, max_minds - 1));
    state_->remove(who);
    ScriptInstance& instance = state_->add(who, program);
    instance.progress = instance.start = {.random = Random(detail::hash_of(seed, who))};
    ++state_->ready;
    state_->enqueue(instance);
    return {};
}

void Runner::stop(Who who) {
    state_->remove(who);
}

bool Runner::answer(Who who, const Reply& reply) {
    const Slot slot = state_->find(who);
    if (slot == no_slot || state_->instances[slot].phase != Phase::asking) return false;
    ScriptInstance& instance = state_->instances[slot];
    put_reply(instance.journal, reply);
    instance.has_answer = true;
    instance.phase = Phase::ready;
    ++state_->ready;
    state_->enqueue(instance);
    return true;
}

std::span<const Outcome> Runner::run() {
    run_scripts(*state_);
    return state_->outcomes;
}

void Runner::set_budget(const Budget& budget) {
    state_->limits.budget = {std::max<Work>(budget.work, 0),
                             std::max(budget.time, std::chrono::nanoseconds{})};
}

Usage Runner::usage() const {
    return state_->usage;
}

std::span<const Overrun> Runner::overruns() const {
    return state_->overruns;
}

bool Runner::has_script(Who who) const {
    return state_->find(who) != no_slot;
}

std::string Runner::place(Who who) const {
    const Slot slot = state_->find(who);
    if (slot == no_slot) return {};
    const ScriptInstance& instance = state_->instances[slot];
    return instance.process ? instance.process->place() : std::string(instance.program->name());
}

}  // namespace throng::minds
