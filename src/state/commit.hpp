// One action or transaction at a time: the cells that it holds, its drafts, and its held sends.
#pragma once

#include "call_context.hpp"
#include "store_state.hpp"

namespace throng::state::detail {

class Commit {
public:
    explicit Commit(StoreState& store) : store_(store), reclaimer_(store) {}
    Commit(const Commit&) = delete;
    Commit& operator=(const Commit&) = delete;
    ~Commit() {
        end();
        if (entries_ != first_entries_.data()) free_entries();
    }

    /// For an action, whose agent the caller keeps alive and has locked.
    void begin_action(Cell& agent);
    /// With none, it may take any later.
    void begin_transaction(std::span<Cell* const> cells);

    /// Runs the body, validates, publishes and calls the watches. Follow it with `end`.
    template <class Body>
    Result<> run(Body body) {
        const ScopedAssign<Commit> scoped(context.commit, this);
        Result<> outcome = body();
        if (outcome) outcome = validate_and_publish();
        return outcome;
    }
    /// Publishes a value without a word to the watches.
    Result<> reset(Cell& cell, Construct construct);
    /// Lets go of the cells, and sends or drops what was held back.
    void end();

    const Version& read(Cell& cell);
    Version* find_draft(Cell& cell) { return find_or_lock(cell).draft; }
    Version& add_draft(Cell& cell, Construct construct);
    void defer_send(Action& send);

    /// Whether the caller is its task, and not one that runs while that waits.
    [[nodiscard]] bool is_callers() const { return task_ == current_task(); }

private:
    struct Entry {
        Cell* cell;
        Version* current;
        Version* draft;
    };

    [[nodiscard]] std::span<Entry> entries() const { return {entries_, size_}; }
    Entry* find(const Cell& cell);
    Entry& find_or_lock(Cell& cell);
    /// It is locked, and there is room.
    Entry& add(Cell& cell);
    void make_room();
    void free_entries();
    bool try_to_take(std::span<Cell* const> cells);
    Result<> validate_and_publish();
    void publish();
    void release_sends();

    StoreState& store_;
    BorrowedReclaimer reclaimer_;
    std::array<Entry, 4> first_entries_{};
    Entry* entries_ = first_entries_.data();
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 4;
    bool is_action_ = false;
    bool has_fallback_lock_ = false;
    bool is_published_ = false;
    bool keeps_sends_ = false;
    const void* task_ = current_task();
    Action* first_send_ = nullptr;
    Action** last_send_ = &first_send_;
};

Error refused_inside(const char* call);

}  // namespace throng::state::detail
