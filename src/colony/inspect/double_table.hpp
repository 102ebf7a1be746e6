// A table for snapshots, many of whose rows change in every tick.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "data/tracked.hpp"
#include "throng/core/detail/pipeline.hpp"
#include "throng/state/table.hpp"

namespace throng::colony {

/// A `state::Table` copies a chunk of rows if a snapshot has it, and the latest snapshot has them
/// all. So two tables take turns. By its next turn a table's snapshot is nearly always gone, and
/// its rows are written in place: first those that changed in the other's turn, and then the new
/// ones.
template <class Row>
class DoubleTable {
public:
    explicit DoubleTable(Memory* memory)
        : tables_{state::Table<Row>(memory), state::Table<Row>(memory)}, changed_(memory) {}

    /// Calls `write`, which makes a tick's changes, and takes the snapshot.
    template <class Write>
    void update(Write write) {
        constexpr std::size_t many = 4096;
        if (!is_up_to_date_) begin_turn();
        write();
        latest_ = tables_[turn_].publish();
        // A tick that has made half of the rows pays for both tables, so that the next is not long
        // too.
        is_up_to_date_ = changed_.size() > many + latest_.size() / 2;
        if (is_up_to_date_) begin_turn();
    }
    [[nodiscard]] const state::Snapshot<Row>& latest() const { return latest_; }

    // Only for `write` to call.
    void prefetch(Slot slot) const { tables_[turn_].prefetch(slot); }

    /// Adds the row if it is new.
    Row& edit(Slot slot) {
        changed_.push_back(slot);
        return tables_[turn_].edit(slot);
    }

    /// Writes a row, or removes it.
    void set(Slot slot, bool exists, const Row& row) {
        const Row* old = tables_[turn_].find(slot);
        if (exists) {
            if (old == nullptr || *old != row) edit(slot) = row;
        } else if (old != nullptr) {
            changed_.push_back(slot);
            tables_[turn_].erase(slot);
        }
    }

private:
    void begin_turn() {
        const state::Table<Row>& last = tables_[turn_];
        turn_ ^= 1U;
        state::Table<Row>& table = tables_[turn_];
        table.reclaim();
        detail::pipeline(
            changed_.size(),
            [&](std::size_t i) {
                last.prefetch(changed_[i]);
                table.prefetch(changed_[i]);
            },
            [&](std::size_t i) {
                const Row* row = last.find(changed_[i]);
                row != nullptr ? void(table.edit(changed_[i]) = *row) : table.erase(changed_[i]);
            });
        changed_.clear();
    }

    std::array<state::Table<Row>, 2> tables_;
    unsigned turn_ = 0;
    bool is_up_to_date_ = true;  ///< The table whose turn it is has every change.
    state::Snapshot<Row> latest_;
    std::pmr::vector<Slot> changed_;  ///< In this turn.
};

}  // namespace throng::colony
