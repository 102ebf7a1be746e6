// A set of small numbers, such as those of chunks, that is cleared in time proportional to its
// size.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "throng/core/detail/memory.hpp"

namespace throng::nav {

class IndexSet {
public:
    /// Every index will be below `extent`.
    IndexSet(std::size_t extent, detail::Memory* memory)
        : words_(extent / 64 + 1, memory), members_(memory) {}

    void insert(std::uint32_t index) {
        const std::uint64_t bit = std::uint64_t{1} << (index % 64);
        if ((words_[index / 64] & bit) != 0) return;
        words_[index / 64] |= bit;
        members_.push_back(index);
    }
    void clear() {
        for (const std::uint32_t index : members_) words_[index / 64] = 0;
        members_.clear();
    }
    void prefetch(std::uint32_t index) const { detail::prefetch(&words_[index / 64]); }

    /// In the order of insertion.
    [[nodiscard]] std::span<const std::uint32_t> members() const { return members_; }

    /// Visits the members from the lowest up. Unless there are none, it reads a bit for every
    /// index.
    template <class Visit>
    void for_each_in_order(Visit visit) const {
        if (members_.empty()) return;
        for (std::uint32_t i = 0; i < words_.size(); ++i) {
            for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
                visit(i * 64 + static_cast<std::uint32_t>(std::countr_zero(word)));
            }
        }
    }

private:
    std::pmr::vector<std::uint64_t> words_;
    std::pmr::vector<std::uint32_t> members_;
};

}  // namespace throng::nav
