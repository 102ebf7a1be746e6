// How long ticks took, in fixed memory however long the run.
#pragma once

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdint>
#include <vector>

#include "throng/io/report.hpp"

namespace throng::cli {

/// A histogram whose percentiles are at most 1% too low. The total and the maximum are exact.
class TickTimes {
public:
    void add(std::chrono::nanoseconds time) {
        const auto ns = static_cast<std::uint64_t>(time.count());
        const auto shift = static_cast<unsigned>(std::bit_width(ns >> digits));
        ++counts_[shift << digits | ns >> shift];
        ++ticks_;
        total_ += ns;
        longest_ = std::max(longest_, ns);
    }

    [[nodiscard]] io::Timings timings() const {
        return {static_cast<double>(total_) / 1e9, percentile(50), percentile(99),
                static_cast<double>(longest_) / 1e6};
    }

private:
    static constexpr unsigned digits = 8;

    [[nodiscard]] double percentile(std::uint64_t percent) const {
        std::uint64_t seen = 0;
        for (std::uint64_t bucket = 0; bucket < counts_.size(); ++bucket) {
            seen += counts_[bucket];
            if (seen > ticks_ * percent / 100) {
                return static_cast<double>((bucket % (1U << digits)) << (bucket >> digits)) / 1e6;
            }
        }
        return 0;
    }

    std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(64U << digits);
    std::uint64_t ticks_ = 0;
    std::uint64_t total_ = 0;
    std::uint64_t longest_ = 0;
};

}  // namespace throng::cli
