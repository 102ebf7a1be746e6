#include "commit.hpp"

#include <algorithm>

#include "agent_cell.hpp"
#include "commit_time.hpp"

namespace throng::state::detail {

void Commit::begin_action(Cell& agent) {
    is_action_ = true;
    add(agent);
}

void Commit::begin_transaction(std::span<Cell* const> cells) {
    if (!cells.empty() && try_to_take(cells)) return;
    store_.fallback_lock.lock();
    has_fallback_lock_ = true;
    if (cells.empty()) return;
    for (Cell* cell : cells) find_or_lock(*cell);
    store_.fallback_lock.unlock();
    has_fallback_lock_ = false;
}

/// Waits only while it holds nothing.
bool Commit::try_to_take(std::span<Cell* const> cells) {
    for (Cell* cell : cells) {
        if (find(*cell) != nullptr) continue;
        make_room();
        if (size_ == 0) {
            cell->lock.lock();
        } else if (!cell->lock.try_lock_briefly()) {
            end();
            return false;
        }
        add(*cell);
    }
    return true;
}

Commit::Entry* Commit::find(const Cell& cell) {
    if (size_ > first_entries_.size()) {
        const std::uint32_t guess = cell.entry.load(std::memory_order_relaxed);
        if (guess < size_ && entries_[guess].cell == &cell) return &entries_[guess];
    }
    for (Entry& entry : entries().first(std::min<std::size_t>(size_, first_entries_.size()))) {
        if (entry.cell == &cell) return &entry;
    }
    return nullptr;
}

Commit::Entry& Commit::find_or_lock(Cell& cell) {
    if (Entry* known = find(cell)) return *known;
    if (!has_fallback_lock_) throng::detail::misuse("this identity is not part of the transaction");
    make_room();
    cell.lock.lock();
    return add(cell);
}

Commit::Entry& Commit::add(Cell& cell) {
    if (cell.store != &store_) throng::detail::misuse("a transaction spans two stores");
    if (size_ >= first_entries_.size()) cell.entry.store(size_, std::memory_order_relaxed);
    // The function may drop the last handle to it.
    if (!is_action_) cell.handles.fetch_add(1, std::memory_order_relaxed);
    // The lock orders this with the last writer.
    return entries_[size_++] = {&cell, cell.head.load(std::memory_order_relaxed), nullptr};
}

void Commit::make_room() {
    if (size_ < capacity_) return;
    auto* more =
        std::pmr::polymorphic_allocator<Entry>(store_.memory()).allocate(2 * std::size_t{size_});
    std::ranges::copy(entries(), more);
    if (entries_ != first_entries_.data()) free_entries();
    entries_ = more;
    capacity_ *= 2;
}

void Commit::free_entries() {
    std::pmr::polymorphic_allocator<Entry>(store_.memory()).deallocate(entries_, capacity_);
}

const Version& Commit::read(Cell& cell) {
    const Entry& entry = find_or_lock(cell);
    return entry.draft != nullptr ? *entry.draft : *entry.current;
}

Version& Commit::add_draft(Cell& cell, Construct construct) {
    Version& draft = reclaimer_->make(*cell.type, construct);
    find_or_lock(cell).draft = &draft;
    return draft;
}

void Commit::defer_send(Action& send) {
    *std::exchange(last_send_, &send.next) = &send;
}

Result<> Commit::validate_and_publish() {
    bool has_hooks = false;
    for (const auto& [cell, current, draft] : entries()) {
        if (cell->extras.load() == nullptr) continue;
        has_hooks = true;
        if (!is_action_ && cell->is_agent && has_failed(*cell)) return failure_of(*cell);
        if (draft == nullptr) continue;
        if (Result<> valid = validate(hooks_of(*cell).get(), *draft); !valid) return valid;
    }
    publish();
    // An action fails if its watch throws. A transaction's caller cannot take it back.
    keeps_sends_ = !is_action_;
    for (const auto& [cell, current, draft] : entries().first(has_hooks ? size_ : 0)) {
        if (draft != nullptr) call_watches(hooks_of(*cell).get(), *current, *draft);
    }
    keeps_sends_ = true;
    return {};
}

Result<> Commit::reset(Cell& cell, Construct construct) {
    const ScopedAssign<Commit> scoped(context.commit, this);
    Result<> valid = validate(hooks_of(cell).get(), add_draft(cell, construct));
    if (valid) publish();
    return valid;
}

void Commit::publish() {
    Version* leader = nullptr;
    for (const auto& [cell, current, draft] : entries()) {
        if (draft == nullptr) continue;
        const std::uint64_t timestamp = leader != nullptr ? follower_timestamp(*leader)
                                        : size_ == 1      ? timestamp_ready
                                                          : timestamp_pending;
        if (leader == nullptr) leader = draft;
        draft->older = current;
        // Published by the next store.
        draft->timestamp.store(timestamp, std::memory_order_relaxed);
        cell->head.store(draft);
    }
    is_published_ = true;
    if (leader == nullptr) return;
    if (size_ > 1) leader->timestamp.store(timestamp_ready);
    const std::uint64_t time = time_of(*leader, &store_);
    for (const auto& [cell, current, draft] : entries()) {
        if (draft != nullptr && draft != leader) draft->timestamp.store(time);
    }
    const std::uint64_t death = store_.now.load();
    for (const auto& [cell, current, draft] : entries()) {
        if (draft != nullptr) reclaimer_->retire(*current, *cell->type, death);
    }
}

void Commit::end() {
    if (size_ == 0 && !has_fallback_lock_ && first_send_ == nullptr) return;
    // While it holds the cells, so that the sends of two commits go out in their order.
    while (first_send_ != nullptr) release_sends();
    for (const Entry& entry : entries()) entry.cell->lock.unlock();
    if (std::exchange(has_fallback_lock_, false)) store_.fallback_lock.unlock();
    for (const auto& [cell, current, draft] : entries()) {
        if (draft != nullptr && !is_published_) reclaimer_->discard(*draft, *cell->type);
        if (!is_action_) const Handle dropped(*cell);
    }
    size_ = 0;
    is_published_ = keeps_sends_ = false;
    reclaimer_->sweep_if_due();
}

void Commit::release_sends() {
    const ScopedAssign<Commit> scoped(context.commit, this);  // For destructors that this may run.
    last_send_ = &first_send_;
    for (Action* send = std::exchange(first_send_, nullptr); send != nullptr;) {
        Action& action = *std::exchange(send, send->next);
        const Handle target = std::move(action.target);
        if (keeps_sends_) {
            dispatch(*target.get(), action);
        } else {
            action.destroy(pool_of(*target.get()));
        }
    }
}

const Version& read(Commit& commit, Cell& cell) {
    return commit.read(cell);
}

Version* find_draft(Commit& commit, Cell& cell) {
    return commit.find_draft(cell);
}

Version& add_draft(Commit& commit, Cell& cell, Construct construct) {
    return commit.add_draft(cell, construct);
}

Result<> run_transaction(Clock& store, std::span<Cell* const> cells,
                         FunctionRef<Result<>(Commit&)> body) {
    if (context.commit != nullptr) return refused_inside("a transaction");
    Commit commit(static_cast<StoreState&>(store));
    commit.begin_transaction(cells);
    return commit.run([&] { return body(commit); });
}

Error refused_inside(const char* call) {
    return {ErrorCode::invalid_argument,
            std::string(call) +
                " is refused inside an action, a watch or a transaction, where it "
                "could wait for ever"};
}

}  // namespace throng::state::detail
