// How a commit gives its versions their timestamp. tests/state/models/commit.pml checks this
// protocol.
//
// A commit first puts all its versions in place, where readers pass over them. One of them leads,
// and the rest point to it. Then it marks the leader ready, and after that stamps it with the
// clock, which is when all take effect. An Instant that finds a leader ready cannot know whether
// its writer has already read the clock, and so stamps it itself rather than wait.
#pragma once

#include "throng/state/detail/cell.hpp"

namespace throng::state::detail {

inline constexpr std::uint64_t timestamp_ready = last_time + 1;
inline constexpr std::uint64_t timestamp_pending = last_time + 2;
inline constexpr std::uint64_t follower_bit = std::uint64_t{1} << 63U;

inline std::uint64_t follower_timestamp(const Version& leader) {
    return follower_bit | std::uint64_t{reinterpret_cast<std::uintptr_t>(&leader)} >> 1U;
}

/// The version's time, or a timestamp above `last_time` if it has not taken effect. With `clock`,
/// one that is ready takes effect now.
inline std::uint64_t time_of(Version& version, const Clock* clock) {
    Version* leader = &version;
    std::uint64_t timestamp = leader->timestamp.load();
    if (timestamp >= follower_bit) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): one word holds a time or the leader.
        leader = reinterpret_cast<Version*>(static_cast<std::uintptr_t>(timestamp << 1U));
        timestamp = leader->timestamp.load();
    }
    if (timestamp != timestamp_ready || clock == nullptr) return timestamp;
    const std::uint64_t now = clock->now.load();
    return leader->timestamp.compare_exchange_strong(timestamp, now) ? now : timestamp;
}

}  // namespace throng::state::detail
