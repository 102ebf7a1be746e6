// The filters of needs and sites. Each distinct one is stored once.
#pragma once

#include "model/category.hpp"
#include "throng/core/detail/interner.hpp"
#include "throng/core/result.hpp"

namespace throng::jobs {

Result<> check_filter(const Filter& filter);

class Filters {
public:
    explicit Filters(Memory* memory);

    Result<FilterId> intern(const Filter& filter);
    /// Returns a filter, whose materials are sorted and valid until the next `intern`.
    [[nodiscard]] Filter operator[](FilterId id) const;
    /// Depends only on what the filter says, and so is the same after a load.
    [[nodiscard]] std::uint64_t hash(FilterId id) const {
        return entries_[static_cast<std::size_t>(id)].hash;
    }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        Filter limits{};  ///< With no materials.
        Slot materials = no_slot;
        std::uint64_t hash = 0;
    };

    detail::Interner<std::uint16_t> materials_;
    detail::Interner<std::int64_t> keys_;  ///< Numbered as `entries_`.
    std::pmr::vector<Entry> entries_;
    std::pmr::vector<std::uint16_t> draft_;
};

}  // namespace throng::jobs
