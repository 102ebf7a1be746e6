// The nodes that a best-first search has yet to expand, as a binary heap.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "map/goal.hpp"

namespace throng::nav {

class OpenList {
public:
    explicit OpenList(detail::Memory* memory) : heap_(memory) {}

    void clear() { heap_.clear(); }
    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] Cost best_total() const {
        return empty() ? std::numeric_limits<Cost>::max() : heap_.front().total;
    }

    /// `left` is the estimate. Of equal totals the one with less left comes first, then the lower
    /// node.
    void push(Cost cost, Cost left, std::uint32_t node) {
        push_ranked(cost + left, static_cast<std::uint32_t>(left >> 10U), node);
    }
    /// Of equal totals the one with the lower rank comes first.
    void push_ranked(Cost total, std::uint32_t rank, std::uint32_t node) {
        const Entry entry{total, std::uint64_t{rank} << 32U | node};
        heap_.push_back(entry);
        raise(heap_.size() - 1, entry);
    }

    /// Sinks the hole to the bottom without a branch on the keys, then raises the last entry.
    std::uint32_t pop() {
        const Entry best = heap_.front();
        const std::size_t size = heap_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
            child += std::size_t{heap_[child + 1].before(heap_[child])};
            if (child == size) break;
            heap_[hole] = heap_[child];
            hole = child;
        }
        raise(hole, heap_.back());
        heap_.pop_back();
        return static_cast<std::uint32_t>(best.tie);
    }

    template <class Test>
    [[nodiscard]] bool all_nodes(Test test) const {
        return std::ranges::all_of(
            heap_, [&](const Entry& entry) { return test(static_cast<std::uint32_t>(entry.tie)); });
    }
    friend void fields(auto& archive, OpenList& list) { archive(list.heap_); }

private:
    struct Entry {
        Cost total;
        std::uint64_t tie;

        friend void fields(auto& archive, Entry& entry) { archive(entry.total, entry.tie); }

        [[nodiscard]] bool before(const Entry& other) const {
            return total < other.total + Cost{tie < other.tie};
        }
    };

    void raise(std::size_t hole, Entry entry) {
        while (hole > 0 && entry.before(heap_[(hole - 1) / 2])) {
            heap_[hole] = heap_[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        heap_[hole] = entry;
    }

    std::pmr::vector<Entry> heap_;
};

}  // namespace throng::nav
