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

Directory::Directory(std::span<const Function> all, Memory* memory)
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
      directory(options.functions, memory),
      runs(memory),
      slots(memory),
      alarms(memory),
      queue(memory),
      by_group(groups, memory),
      busy_groups(memory),
      round(memory),
      due(memory),
      outcomes(memory),
      outcome_notes(memory),
      arguments(memory),
      overruns(memory) {}

Run& RunnerState::add(Who who, const Program& program) {
    if (who >= slots.size()) slots.resize(std::size_t{who} + 1, no_slot);
    slots[who] = runs.acquire();
    Run& run = runs[slots[who]];
    run.who = who;
    run.phase = Phase::ready;
    run.has_answer = false;
    run.program = &program;
    run.version = program.version();
    run.mark = run.start = {};
    run.rested_at = run.wakes_at = 0;
    run.cursor = 0;
    run.slice = limits.slice;
    return run;
}

void RunnerState::remove(Who who) {
    constexpr std::size_t reused_capacity = 1024;
    const Slot slot = find(who);
    if (slot == no_slot) return;
    Run& run = runs[slot];
    ready -= std::size_t{run.phase != Phase::asking && run.phase != Phase::sleeping};
    ++run.stamp;
    run.phase = Phase::over;
    run.process.reset();
    run.kept.clear();
    run.odd_turns.clear();
    run.journal.clear();
    if (run.journal.capacity() > reused_capacity) run.journal.shrink_to_fit();
    runs.release(std::exchange(slots[who], no_slot));
}

Result<Runner> Runner::create(const RunnerOptions& options) {
    THRONG_TRY(check_limits(options.limits));
    Memory* memory = detail::or_default(options.memory);
    auto state = detail::make_owned<RunnerState>(memory, options, memory);
    std::string_view last;
    for (const std::size_t index : state->directory.by_name) {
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
    Run& run = state_->add(who, program);
    run.mark = run.start = {.random = Random(detail::hash_of(seed, who))};
    ++state_->ready;
    state_->enqueue(run);
    return {};
}

void Runner::stop(Who who) {
    state_->remove(who);
}

bool Runner::answer(Who who, const Reply& reply) {
    const Slot slot = state_->find(who);
    if (slot == no_slot || state_->runs[slot].phase != Phase::asking) return false;
    Run& run = state_->runs[slot];
    put_reply(run.journal, reply);
    run.has_answer = true;
    run.phase = Phase::ready;
    ++state_->ready;
    state_->enqueue(run);
    return true;
}

std::span<const Outcome> Runner::run() {
    run_rota(*state_);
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

std::string Runner::place(Who who) const {
    const Slot slot = state_->find(who);
    if (slot == no_slot) return {};
    const Run& run = state_->runs[slot];
    return run.process ? run.process->place() : std::string(run.program->name());
}

}  // namespace throng::minds
