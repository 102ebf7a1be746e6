// What a search keeps for each block or chunk that it enters.
#pragma once

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "throng/core/detail/memory.hpp"
#include "throng/core/detail/noinline.hpp"
#include "throng/core/position.hpp"

namespace throng::nav {

/// A hash table by position, whose values never move. It hands them out in the same order in every
/// search, so short searches stay in the same few cache lines wherever they are on the map.
template <class Value>
class PlaceTable {
public:
    explicit PlaceTable(detail::Memory* memory)
        : buckets_(first_size, memory), filled_(memory), values_(memory) {}

    void clear() {
        for (const Filled& filled : filled_) buckets_[filled.index] = {};
        filled_.clear();
        mask_ = first_size - 1;
    }

    [[nodiscard]] std::size_t size() const { return filled_.size(); }

    /// Returns null if the place has no value.
    [[nodiscard]] Value* find(Position place) const {
        return buckets_[index_of(key_of(place))].value;
    }

    /// Returns the value of a place, and whether it is new. A new one holds stale data.
    std::pair<Value&, bool> find_or_add(Position place) {
        const std::uint64_t key = key_of(place);
        const std::size_t index = index_of(key);
        if (Value* found = buckets_[index].value) return {*found, false};
        if (size() == values_.size()) values_.emplace_back();
        Value& value = values_[size()];
        buckets_[index] = {key, &value};
        filled_.push_back({buckets_[index], index});
        if (4 * size() > mask_) grow();
        return {value, true};
    }

private:
    static constexpr std::size_t first_size = 512;

    struct Bucket {
        std::uint64_t key = 0;
        Value* value = nullptr;
    };
    struct Filled {
        Bucket bucket;
        std::size_t index = 0;
    };

    static std::uint64_t key_of(Position p) {
        const auto low = [](int v) { return std::uint64_t{static_cast<std::uint16_t>(v)}; };
        return low(p.z) << 32U | low(p.y) << 16U | low(p.x);
    }

    [[nodiscard]] std::size_t index_of(std::uint64_t key) const {
        auto index = static_cast<std::size_t>(key * 0x9e37'79b9'7f4a'7c15U >> 36U) & mask_;
        while (buckets_[index].value != nullptr && buckets_[index].key != key) {
            index = (index + 1) & mask_;
        }
        return index;
    }

    THRONG_NOINLINE void grow() {
        for (const Filled& filled : filled_) buckets_[filled.index] = {};
        mask_ = 4 * mask_ + 3;
        buckets_.resize(std::max(buckets_.size(), mask_ + 1));
        for (auto& [bucket, index] : filled_) {
            index = index_of(bucket.key);
            buckets_[index] = bucket;
        }
    }

    std::pmr::vector<Bucket> buckets_;  ///< Only those up to `mask_` are in use.
    std::size_t mask_ = first_size - 1;
    std::pmr::vector<Filled> filled_;
    std::pmr::deque<Value> values_;
};

}  // namespace throng::nav
