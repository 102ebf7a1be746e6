#include "search/level_heuristic.hpp"

#include <numeric>

#include "map/saved_size.hpp"
#include "search/saved_search.hpp"

namespace throng::nav {
namespace {

/// How many chunks with climbs are read above the levels of a trip, and how many below.
constexpr std::ptrdiff_t margin_chunks = 32;
constexpr Cost never = std::numeric_limits<Cost>::max() / 4;

/// Settling a level's climbs is quadratic, and must cost less than searching its chunks.
bool are_too_many(std::size_t climbs, Size map) {
    constexpr std::size_t most = 32;
    constexpr int tiles_for_a_pair = 32;
    return climbs > most ||
           static_cast<int>(climbs * climbs) > map.width * map.height / tiles_for_a_pair;
}

}  // namespace

void LevelHeuristic::prepare(const MoverLayer& layer, Position from, const Box& goal) {
    metric_ = layer.terrain().metric();
    goal_ = goal;
    climbs_.clear();
    if (is_on_goal_level(from) || !layer.terrain().portals().empty()) return;
    if (!list_climbs(layer, choose_levels(layer, from))) return climbs_.clear();
    settle(from);
}

std::span<const std::uint32_t> LevelHeuristic::choose_levels(const MoverLayer& layer,
                                                             Position from) {
    const std::span<const std::uint32_t> all = layer.entrances().with_climbs();
    const ChunkLayout& layout = layer.regions().layout();
    const auto start_of = [&](int level) {
        return std::ranges::lower_bound(all, layout.chunk_of({0, 0, level}));
    };
    const auto first = start_of(std::min(from.z, goal_.min.z));
    const auto last = start_of(std::max(from.z, goal_.max.z) + 1);
    lowest_ = first - all.begin() > margin_chunks ? layout.corner(first[-margin_chunks]).z : 0;
    highest_ = all.end() - last > margin_chunks ? layout.corner(last[margin_chunks - 1]).z
                                                : layout.size().levels - 1;
    return {start_of(lowest_), start_of(highest_ + 1)};
}

/// False if there are too many.
bool LevelHeuristic::list_climbs(const MoverLayer& layer, std::span<const std::uint32_t> chunks) {
    const auto levels = static_cast<std::size_t>(layer.terrain().size().levels);
    first_on_level_.assign(levels + 1, 0);
    longest_climb_ = 0;
    for (const std::uint32_t chunk : chunks) {
        const Position corner = layer.regions().layout().corner(chunk);
        for (const Entrance& entrance : layer.entrances()[chunk].entrances) {
            if (entrance.z == corner.z || entrance.out == 0) continue;
            const std::size_t count = ++first_on_level_[static_cast<std::size_t>(corner.z) + 1];
            if (are_too_many(count, layer.terrain().size())) return false;

            climbs_.push_back({corner + offset_in_chunk(entrance.tile), entrance.there(),
                               cost_of_length * entrance.out, never});
            longest_climb_ = std::max(longest_climb_, std::abs(entrance.z - corner.z));
        }
    }
    std::partial_sum(first_on_level_.begin(), first_on_level_.end(), first_on_level_.begin());
    return true;
}

void LevelHeuristic::settle(Position from) {
    const auto offer = [&](std::size_t index, Cost left) {
        if (left >= climbs_[index].left) return;
        climbs_[index].left = left;
        open_.push(left, 0, static_cast<std::uint32_t>(index));
    };
    open_.clear();
    for (std::size_t i = 0; i < climbs_.size(); ++i) {
        const Climb& climb = climbs_[i];
        if (is_on_goal_level(climb.there) || climb.there.z < lowest_ || climb.there.z > highest_) {
            offer(i, climb.step + metric_.between(climb.there, goal_));
        }
    }
    // A climb that leaves twice as far to go as the whole trip need not be known any better.
    Cost trip = never;
    Cost reached = 0;
    while (!open_.empty() && reached / 2 < trip) {
        Climb& next = climbs_[open_.pop()];
        if (std::exchange(next.is_settled, true)) continue;
        reached = next.left;
        if (next.here.z == from.z)
            trip = std::min(trip, metric_.between(from, next.here) + reached);
        const auto first_on = [&](int level) {
            const int top = static_cast<int>(first_on_level_.size()) - 1;
            return first_on_level_[static_cast<std::size_t>(std::clamp(level, 0, top))];
        };
        const std::size_t end = first_on(next.here.z + longest_climb_ + 1);
        for (std::size_t i = first_on(next.here.z - longest_climb_); i < end; ++i) {
            const Climb& climb = climbs_[i];
            if (climb.there.z != next.here.z || climb.is_settled) continue;
            offer(i, climb.step + metric_.between(climb.there, next.here) + reached);
        }
    }
    for (Climb& climb : climbs_) climb.left = std::min(climb.left, reached);
}

void LevelHeuristic::save(detail::Writer& out) const {
    out(metric_, goal_, climbs_.size());
    for (const Climb& climb : climbs_) out(climb.here, climb.left);
}

void LevelHeuristic::load(detail::Reader& in, Size map) {
    in(metric_, goal_);
    climbs_.clear();
    first_on_level_.assign(static_cast<std::size_t>(map.levels) + 1, 0);
    for (auto left = in.count(); in.more(left);) {
        climbs_.push_back({read_tile(in, map), {}, 0, in.get<Cost>()});
        ++first_on_level_[static_cast<std::size_t>(climbs_.back().here.z) + 1];
    }
    std::partial_sum(first_on_level_.begin(), first_on_level_.end(), first_on_level_.begin());
}

Cost LevelHeuristic::by_a_climb(Position p) const {
    const auto level = static_cast<std::size_t>(p.z);
    Cost least = never;
    for (std::size_t i = first_on_level_[level]; i < first_on_level_[level + 1]; ++i) {
        least = std::min(least, metric_.between(p, climbs_[i].here) + climbs_[i].left);
    }
    return least != never ? least : 0;  // An edit may have brought a search to any level.
}

}  // namespace throng::nav
