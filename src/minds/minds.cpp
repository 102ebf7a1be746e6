#include "throng/minds/minds.hpp"

#include "throng/core/detail/flat_map.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/detail/save_writer.hpp"
#include "throng/core/detail/timing_wheel.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "tree_data.hpp"

namespace throng::minds {

using detail::no_slot;
using detail::Slot;

constexpr std::uint32_t minds_format = 1;

struct Mind {
    std::uint16_t tree = no_index;  ///< `no_index` where there is no mind.
    NodeId action = NodeId::none;
    std::uint8_t step = 0;
    bool is_between_steps = false;  ///< `step` is done, and the next has not begun.
    bool is_awake = false;          ///< It is in the queue, even if it has been removed.
    bool has_alarm = false;
    std::uint32_t alarm = 0;  ///< The low bits of the tick.
    Slot first_rest = no_slot;
};
static_assert(sizeof(Mind) == 16);

/// The end of the rest of an action that gives way.
constexpr Tick until_another_ends = 2 * forever;

/// An action that one mind leaves alone for a while.
struct RestingAction {
    NodeId action = NodeId::none;
    Slot next = no_slot;
    Tick until = 0;
};

struct MindsState {
    MindsState(const MindsOptions& options, Memory* memory)
        : executor(options.executor != nullptr ? *options.executor : serial),
          most_thoughts(options.thoughts != 0 ? options.thoughts : max_minds),
          trees(memory),
          tree_indices(memory),
          minds(memory),
          rests(memory),
          alarms(memory),
          awake(memory),
          due(memory),
          choices(memory),
          changes(memory) {}

    Mind* find(Who who) {
        return who < minds.size() && minds[who].tree != no_index ? &minds[who] : nullptr;
    }

    [[nodiscard]] Tick rest_left(const Mind& mind, NodeId action) const {
        for (Slot rest = mind.first_rest; rest != no_slot; rest = rests[rest].next) {
            if (rests[rest].action == action) return rests[rest].until - now;
        }
        return 0;
    }

    template <class IsOver>
    void end_rests(Mind& mind, IsOver is_over) {
        for (Slot* link = &mind.first_rest; *link != no_slot;) {
            if (!is_over(std::as_const(rests)[*link])) {
                link = &rests[*link].next;
            } else {
                rests.release(std::exchange(*link, rests[*link].next));
            }
        }
    }

    [[nodiscard]] Choice think(Who who) const {
        const Mind& mind = minds[who];
        if (mind.tree == no_index) return {};
        const auto left = [&](NodeId action) { return rest_left(mind, action); };
        const RestTimeLookup resting = left;
        const Choice choice = choose_action(*trees[mind.tree], who, mind.action,
                                            mind.first_rest != no_slot ? &resting : nullptr);
        if (choice.action != NodeId::none || mind.first_rest == no_slot) return choice;

        const auto left_unless_giving_way = [&](NodeId action) {
            return left(action) + now == until_another_ends ? 0 : left(action);
        };
        const RestTimeLookup timed = left_unless_giving_way;
        return choose_action(*trees[mind.tree], who, mind.action, &timed);
    }

    void set_alarm(Who who, Tick lasts) {
        constexpr Tick longest_sleep = Tick{1} << 31U;  // So that the low bits tell alarms apart.
        Mind& mind = minds[who];
        const Tick tick = now + std::clamp<Tick>(lasts, 1, longest_sleep);
        const auto low_bits = static_cast<std::uint32_t>(tick);
        const bool is_set = mind.has_alarm && mind.alarm == low_bits;
        mind.has_alarm = lasts < forever;
        mind.alarm = mind.has_alarm ? low_bits : 0;
        if (mind.has_alarm && !is_set) alarms.add(tick, {who, low_bits});
    }

    void commit(Who who, const Choice& choice) {
        Mind& mind = minds[who];
        mind.is_awake = false;
        if (mind.tree == no_index) return;
        end_rests(mind, [&](const RestingAction& rest) { return rest.until <= now; });
        set_alarm(who, choice.lasts);
        const bool goes_on = choice.action == mind.action;
        if (!std::exchange(mind.is_between_steps, false) && goes_on) return;
        const TreeData& tree = *trees[mind.tree];
        Change change{who, choice.action};
        if (!goes_on && mind.action != NodeId::none) {
            change.preempted = tree[mind.action].steps[mind.step].key;
        }
        mind.action = choice.action;
        mind.step = goes_on ? mind.step + 1 : 0;
        change.step = tree[mind.action].steps[mind.step].key;
        changes.push_back(change);
    }

    void save(detail::SaveWriter& out) const {
        out(now);
        out.later([all = std::vector(minds.begin(), minds.end()),
                   resting = out.freeze(rests)](detail::Writer& rest) {
            for (Who who = 0; who < all.size(); ++who) {
                const Mind& mind = all[who];
                if (mind.tree == no_index) continue;
                rest(true, who, mind.action, mind.step, mind.is_between_steps, mind.has_alarm,
                     mind.alarm);
                for (Slot slot = mind.first_rest; slot != no_slot; slot = resting[slot].next) {
                    rest(true, resting[slot].action, resting[slot].until);
                }
                rest(false);
            }
        });
        out(false, std::span(awake).subspan(first_awake));
    }

    void load(detail::Reader& in, Who who) {
        Mind& mind = minds[who];
        const TreeData& tree = *trees[mind.tree];
        mind.is_awake = false;
        in(mind.action, mind.step, mind.is_between_steps, mind.has_alarm, mind.alarm);
        in.expect(mind.action == NodeId::none
                      ? !mind.is_between_steps
                      : static_cast<std::size_t>(mind.action) < tree.nodes.size() &&
                            mind.step + std::size_t{mind.is_between_steps} <
                                tree[mind.action].steps.size());
        if (mind.has_alarm)
            alarms.add(now + (mind.alarm - static_cast<std::uint32_t>(now)), {who, mind.alarm});
        for (Slot* link = &mind.first_rest; in.get<bool>(); link = &rests[*link].next) {
            *link = rests.add({});
            in(rests[*link].action, rests[*link].until);
            in.expect(rests[*link].until >= 0 && rests[*link].until <= until_another_ends);
        }
    }

    SerialExecutor serial;
    Executor& executor;
    std::size_t most_thoughts;
    Tick now = 0;  ///< The number of the next step.
    std::pmr::vector<std::shared_ptr<const TreeData>> trees;
    detail::FlatMap<std::uintptr_t, std::uint16_t> tree_indices;
    std::pmr::vector<Mind> minds;
    detail::SavedPool<RestingAction> rests;
    detail::TimingWheel alarms;
    std::pmr::vector<Who> awake;  ///< From `first_awake` on, in the order in which they think.
    std::size_t first_awake = 0;

    // Of one step.
    std::pmr::vector<detail::Alarm> due;
    std::pmr::vector<Choice> choices;
    std::pmr::vector<Change> changes;
};

Minds::Minds(const MindsOptions& options)
    : state_(detail::make_owned<MindsState>(detail::or_default(options.memory), options,
                                            detail::or_default(options.memory))) {}
Minds::Minds(Minds&&) noexcept = default;
Minds& Minds::operator=(Minds&&) noexcept = default;
Minds::~Minds() = default;

Result<> Minds::set(Who who, const Tree& tree) {
    MindsState& state = *state_;
    THRONG_TRY(detail::check_range("who", who, 0, max_minds - 1));
    const auto address = reinterpret_cast<std::uintptr_t>(tree.data_.get());
    if (state.tree_indices.find(address) == nullptr) {
        if (state.trees.size() == no_index) {
            return Error{ErrorCode::limit, "there can be at most 65535 trees; share them", "tree"};
        }
        state.tree_indices.find_or_add(address, static_cast<std::uint16_t>(state.trees.size()));
        state.trees.push_back(tree.data_);
    }
    remove(who);
    if (who >= state.minds.size()) state.minds.resize(std::size_t{who} + 1);
    state.minds[who].tree = *state.tree_indices.find(address);
    wake(who);
    return {};
}

void Minds::remove(Who who) {
    if (Mind* mind = state_->find(who)) {
        state_->end_rests(*mind, [](const RestingAction&) { return true; });
        *mind = {.is_awake = mind->is_awake};
    }
}

void Minds::wake(Who who) {
    Mind* mind = state_->find(who);
    if (mind != nullptr && !std::exchange(mind->is_awake, true)) state_->awake.push_back(who);
}

bool Minds::end_step(Who who, Ending ending) {
    MindsState& state = *state_;
    Mind* mind = state.find(who);
    if (mind == nullptr || mind->action == NodeId::none || mind->is_between_steps) return false;
    wake(who);
    const NodeData& action = (*state.trees[mind->tree])[mind->action];
    const bool has_succeeded = ending == Ending::done || ending == Ending::at_once;
    if (has_succeeded && mind->step + 1U < action.steps.size()) {
        mind->is_between_steps = true;
        return false;
    }
    const bool gives_way = ending == Ending::at_once && action.cooldown == 0;
    state.end_rests(*mind, [&](const RestingAction& other) {
        return other.until == until_another_ends && (!gives_way || other.action == mind->action);
    });
    const Tick rest = has_succeeded ? action.cooldown : action.retry;
    if (gives_way || (ending != Ending::dropped && rest > 0)) {
        mind->first_rest = state.rests.add(
            {mind->action, mind->first_rest, gives_way ? until_another_ends : state.now + rest});
    }
    mind->action = NodeId::none;
    mind->step = 0;
    return true;
}

void Minds::limit_giving_way(Who who) {
    MindsState& state = *state_;
    const Mind* mind = state.find(who);
    for (Slot slot = mind != nullptr ? mind->first_rest : no_slot; slot != no_slot;
         slot = state.rests[slot].next) {
        RestingAction& rest = state.rests[slot];
        if (rest.until != until_another_ends) continue;
        rest.until = state.now + (*state.trees[mind->tree])[rest.action].retry;
        wake(who);
    }
}

std::span<const Change> Minds::step() {
    constexpr std::size_t thoughts_per_batch = 64;
    MindsState& state = *state_;
    const auto is_live = [&](Tick /*tick*/, detail::Alarm alarm) {
        return state.minds[alarm.who].has_alarm && state.minds[alarm.who].alarm == alarm.stamp;
    };
    state.alarms.sweep(is_live);
    state.alarms.take(state.due);
    std::ranges::sort(state.due);
    for (const detail::Alarm alarm : state.due) {
        if (is_live(state.now, alarm)) wake(alarm.who);
    }

    const std::span<const Who> waiting = std::span(state.awake).subspan(state.first_awake);
    const auto thinkers = waiting.first(std::min(waiting.size(), state.most_thoughts));
    state.choices.resize(thinkers.size());
    const auto think = [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i) {
            state.choices[i] = state.think(thinkers[i]);
        }
    };
    parallel_for(state.executor, thinkers.size(), thoughts_per_batch, think, "think");

    state.changes.clear();
    for (std::size_t i = 0; i < thinkers.size(); ++i) state.commit(thinkers[i], state.choices[i]);
    state.first_awake += thinkers.size();
    if (2 * state.first_awake >= state.awake.size()) {
        const auto thought = static_cast<std::ptrdiff_t>(std::exchange(state.first_awake, 0));
        state.awake.erase(state.awake.begin(), state.awake.begin() + thought);
    }
    ++state.now;
    return state.changes;
}

bool Minds::is_awake(Who who) const {
    const Mind* mind = state_->find(who);
    return mind != nullptr && mind->is_awake;
}

NodeId Minds::running(Who who) const {
    const Mind* mind = state_->find(who);
    return mind != nullptr ? mind->action : NodeId::none;
}

std::vector<Verdict> Minds::explain(Who who) const {
    const Mind* mind = state_->find(who);
    if (mind == nullptr) return {};
    const auto left = [&](NodeId action) { return state_->rest_left(*mind, action); };
    const RestTimeLookup rests = left;
    return explain_choice(*state_->trees[mind->tree], who, mind->action,
                          mind->step + std::size_t{mind->is_between_steps}, &rests);
}

std::size_t Minds::thoughts() const {
    return state_->choices.size();
}

std::uint64_t Minds::hash() const {
    return detail::hash_of(std::string_view(save()), state_->most_thoughts);
}

std::string Minds::save() const {
    detail::SaveWriter out("minds", minds_format, detail::SaveTime::now,
                           state_->minds.get_allocator().resource());
    state_->save(out);
    return out.seal();
}

PendingSave Minds::begin_save() const {
    detail::SaveWriter out("minds", minds_format, detail::SaveTime::later, nullptr);
    state_->save(out);
    return out.defer();
}

Result<> Minds::load(std::string_view saved, FunctionRef<const Tree*(Who)> find) {
    detail::Reader in(saved);
    THRONG_TRY(in.open("minds", minds_format));
    Memory* memory = state_->minds.get_allocator().resource();
    Minds loaded({&state_->executor != &state_->serial ? &state_->executor : nullptr,
                  static_cast<std::uint32_t>(state_->most_thoughts), memory});
    MindsState& state = *loaded.state_;
    in(state.now);
    if (!in.expect(state.now >= 0 && state.now < forever)) return in.close();
    state.alarms = detail::TimingWheel(memory, state.now);
    while (in.get<bool>()) {
        const Who who = in.below(max_minds);
        const Tree* tree = find(who);
        if (tree == nullptr)
            return Error{ErrorCode::not_found, "mind " + std::to_string(who) + " has no tree",
                         "find"};
        THRONG_TRY(loaded.set(who, *tree));
        state.load(in, who);
    }
    in(state.awake);
    for (const Who who : state.awake) {
        if (!in.expect(who < max_minds)) break;
        if (who >= state.minds.size()) state.minds.resize(std::size_t{who} + 1);
        in.expect(!std::exchange(state.minds[who].is_awake, true));
    }
    THRONG_TRY(in.close());
    *this = std::move(loaded);
    return {};
}

}  // namespace throng::minds
