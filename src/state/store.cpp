#include <algorithm>

#include "agent_cell.hpp"
#include "commit.hpp"

namespace throng::state {
namespace detail {
namespace {

/// Gives each agent the sends that have waited for this step.
void distribute_sends(StoreState& store) {
    {
        const std::scoped_lock lock(store.restarted_mutex);
        store.started.swap(store.restarted);
    }
    std::pmr::vector<Action*>& batch = store.batch;
    for (Action* action = store.pending_sends.exchange(nullptr); action != nullptr;
         action = action->next) {
        batch.push_back(action);
    }
    store.keys.clear();
    for (std::size_t i = 0; i < batch.size(); ++i) {
        store.keys.emplace_back(!batch[i]->is_reply, batch[i]->sequence, batch.size() - i);
    }
    std::ranges::sort(store.keys);
    // No agent starts before all have their sends: its actions are gone once they have run.
    for (const auto& [is_new, from, age] : store.keys) {
        Action& action = *batch[batch.size() - age];
        Handle target = std::move(action.target);
        action.sequence = store.next_sequence++;
        if (push(as_agent(*target.get()), action)) store.started.push_back(std::move(target));
    }
    batch.clear();
    for (const Handle& agent : store.started) schedule(as_agent(*agent.get()));
    store.started.clear();
}

}  // namespace

StoreState::StoreState(const StoreOptions& options)
    : ReaderSlots(throng::detail::or_default(options.memory)),
      scheduler(options.scheduler),
      is_stepped(options.stepped),
      restarted(memory()),
      batch(memory()),
      keys(memory()),
      started(memory()) {
    if (scheduler != nullptr) tasks.emplace(*scheduler, TaskOptions{.name = "agent"});
}

StoreState& state_of(Store& store) {
    return *store.state_;
}

Clock& clock_of(Store& store) {
    return state_of(store);
}

Memory* memory_of(const Cell& cell) {
    return store_of(cell).memory();
}

Cell& make_cell(Store& store, const ValueType& type, bool is_agent, Construct construct) {
    StoreState& state = state_of(store);
    if (is_agent && state.scheduler == nullptr) {
        throng::detail::misuse(
            "an agent needs a store with a scheduler; set StoreOptions::scheduler");
    }
    Version& first = BorrowedReclaimer(state)->make(type, construct);
    std::pmr::polymorphic_allocator<> allocator(state.memory());
    Cell& cell = is_agent ? *allocator.new_object<AgentCell>() : *allocator.new_object<Cell>();
    cell.head.store(&first, std::memory_order_relaxed);  // Nobody else has the cell yet.
    cell.is_agent = is_agent;
    cell.store = &state;
    cell.type = &type;
    if (is_agent) {
        as_agent(cell).pool = state.scheduler;
        as_agent(cell).is_stepped = state.is_stepped;
    }
    return cell;
}

void destroy(Cell& cell) noexcept {
    StoreState& store = store_of(cell);
    Version& last = *cell.head.load();
    const ValueType& type = *cell.type;
    std::pmr::polymorphic_allocator<> allocator(store.memory());
    if (Extras* extras = cell.extras.load()) allocator.delete_object(extras);
    if (cell.is_agent) {
        destroy_all(as_agent(cell), take_queue(as_agent(cell)));
        allocator.delete_object(&as_agent(cell));
    } else {
        allocator.delete_object(&cell);
    }
    if (context.sweeping != nullptr && &context.sweeping->slots() == &store) {
        return context.sweeping->retire(last, type, store.now.load());
    }
    BorrowedReclaimer(store)->retire(last, type, store.now.load());
}

}  // namespace detail

Store::Store(const StoreOptions& options)
    : state_(throng::detail::make_owned<detail::StoreState>(
          throng::detail::or_default(options.memory), options)) {}

Store::~Store() {
    const auto wait = [&] {
        if (std::optional<TaskGroup>& tasks = state_->tasks) tasks->wait();
    };
    // Whatever is destroyed here may send.
    for (bool is_quiet = false; !is_quiet;) {
        wait();
        state_->restarted.clear();
        collect();
        wait();
        detail::Action* action = state_->pending_sends.exchange(nullptr);
        is_quiet = action == nullptr;
        while (action != nullptr) {
            const detail::Handle target = std::move(action->target);
            std::exchange(action, action->next)->destroy(detail::pool_of(*target.get()));
        }
    }
}

void Store::step() {
    if (detail::context.commit != nullptr) {
        throng::detail::misuse("Store::step was called inside an action or a transaction");
    }
    if (std::optional<TaskGroup>& tasks = state_->tasks) {
        std::optional<Instant> start;
        if (state_->is_stepped) {
            state_->step_time = detail::ReadScopeAccess::limit(start.emplace(*this));
            detail::distribute_sends(*state_);
        }
        tasks->wait();
    }
    collect();
}

void Store::collect() {
    state_->collect();
}

}  // namespace throng::state
