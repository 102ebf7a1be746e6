// How a worker does one type of job.
#pragma once

#include <limits>
#include <memory_resource>
#include <vector>

#include "throng/core/detail/hasher.hpp"
#include "throng/core/result.hpp"
#include "throng/jobs/types.hpp"

namespace throng::jobs {

struct Trade {
    static constexpr std::uint32_t any_range = std::numeric_limits<std::uint32_t>::max();

    JobType type{};
    std::uint16_t rank = 0;  ///< Lower is better.
    std::uint8_t skill = 0;
    std::uint32_t range = any_range;

    [[nodiscard]] std::uint64_t hash() const {
        return (std::uint64_t{range} * detail::golden_ratio) ^
               (std::uint64_t{skill} << 32U | std::uint64_t{rank} << 16U |
                static_cast<std::uint64_t>(type));
    }
    friend bool operator==(const Trade&, const Trade&) = default;
};

/// A profile is an owner above the slot of a list of trades, since a worker's record has no byte to
/// spare.
constexpr std::uint32_t make_profile(std::uint32_t trades, Owner owner) {
    return static_cast<std::uint32_t>(owner) << 24U | trades;
}
constexpr std::uint32_t trades_in(std::uint32_t profile) {
    return profile & 0xff'ffffU;
}
constexpr Owner owner_in(std::uint32_t profile) {
    return static_cast<Owner>(profile >> 24U);
}

Result<> check_trades(const Worker& worker);
/// Fills `trades`, the best rank first.
void list_trades(const Worker& worker, std::pmr::vector<Trade>& trades);

}  // namespace throng::jobs
