// What a search for the nearest thing is asked, and what it answers.
#pragma once

#include "store/board_data.hpp"

namespace throng::jobs {

/// A saving that is worth changing a plan for.
inline constexpr Distance clear_gain = 8 * step_distance;
/// In tiles. The rules take a longer walk to be as long as its straight line.
inline constexpr std::int64_t longest_measured = 32;

/// The best thing so far, by score and then by id.
struct Nearest {
    /// Returns a limit that only a thing with this score or less can beat.
    static Nearest within(Distance score) { return {score, {~std::uint64_t{0}}}; }

    [[nodiscard]] bool found() const { return record.slot != no_slot; }
    [[nodiscard]] bool is_before(const Nearest& other) const {
        return distance != other.distance ? distance < other.distance : record.id < other.record.id;
    }

    Distance distance = no_way;  ///< With its penalty.
    Record record{};
    Slot bucket = no_slot;
    Access access = Access::on;
    /// Reading the id takes a cache miss, so a search does that only for a tie, or when asked.
    bool has_id = true;
};

/// Refuses things, or makes them seem further.
class SearchFilter {
public:
    /// Returns nothing if the thing does not count.
    [[nodiscard]] virtual std::optional<Distance> penalty(const Record& thing,
                                                          const Bucket& bucket) const = 0;
    /// False if `penalty` does not read the thing's id, which is then not set.
    [[nodiscard]] virtual bool needs_ids() const { return true; }
    /// Returns a penalty that all things in a box have at least, or nothing if none counts.
    [[nodiscard]] virtual std::optional<Distance> least_penalty(const Box& /*box*/) const {
        return 0;
    }

protected:
    SearchFilter() = default;
    SearchFilter(const SearchFilter&) = default;
    SearchFilter& operator=(const SearchFilter&) = default;
    ~SearchFilter() = default;
};

/// Makes a filter of a function that returns the penalty.
template <class Penalty>
class FilterOf final : public SearchFilter {
public:
    explicit FilterOf(Penalty penalty) : penalty_(penalty) {}
    [[nodiscard]] std::optional<Distance> penalty(const Record& thing,
                                                  const Bucket& bucket) const override {
        return penalty_(thing, bucket);
    }

private:
    Penalty penalty_;
};

enum class Measure : std::uint8_t {
    walk_out,  ///< From the start to the thing. Without a map's distances, as `manhattan`.
    walk_in,   ///< From the thing to the start.
    manhattan,
    least_walk,  ///< By `Places::line`.
    furthest,    ///< `horizon` less the Manhattan distance.
};

struct NearestQuery {
    /// Further than any two things are apart in a straight line.
    static constexpr Distance horizon = (Distance{1} << 28) * step_distance;

    Spot from{};
    Measure measure = Measure::walk_out;
    const SearchFilter* filter = nullptr;
    /// Only things within this Manhattan distance of `range_from` count.
    std::uint32_t range = SleeperTerms::any_range;
    Position range_from{};
    /// Otherwise the caller must `read_id`, if it needs that.
    bool reads_id = true;
    bool has_rival = false;  ///< As in `NearestSearch`.
};

inline void read_id(const BoardData& data, Thing thing, Nearest& nearest) {
    if (!std::exchange(nearest.has_id, true))
        nearest.record.id = data.read(thing, nearest.record.slot).record.id;
}

}  // namespace throng::jobs
