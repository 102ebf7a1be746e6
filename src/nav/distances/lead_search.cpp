#include "lead_search.hpp"

#include "exits.hpp"

namespace throng::nav {
namespace {

/// Stops a wave at the first of `ends`. `last_tick_of` takes the corner of a block.
template <class LastTick>
class EndGuide final : public WaveGuide {
public:
    EndGuide(const Origin& origin, const Stands& ends, LastTick last_tick_of)
        : origin_(origin), ends_(ends), last_tick_of_(last_tick_of) {}

    BlockPlan plan(Position corner, Tick /*now*/) override {
        return {ends_in(corner), last_tick_of_(corner)};
    }
    BlockMask arrive(Position corner, BlockMask tiles, Tick tick) override {
        for_each_tile(corner, tiles, [&](Position end) {
            walk_ = std::min(walk_, longest_walk(origin_, end, tick));
        });
        stop_after(tick);
        return ends_in(corner);
    }

    [[nodiscard]] Distance walk() const { return walk_; }

private:
    [[nodiscard]] BlockMask ends_in(Position corner) const {
        BlockMask tiles = 0;
        ends_.for_each([&](Position end) {
            if (block_corner_of(end) == corner) tiles |= bit_in_block(end);
        });
        return tiles;
    }

    const Origin& origin_;
    const Stands& ends_;
    LastTick last_tick_of_;
    Distance walk_ = no_way;
};

}  // namespace

LeadSearch::LeadSearch(Wave& wave, Memory* memory)
    : wave_(wave),
      entrances_(memory),
      coarse_ends_(memory),
      coarse_path_(memory),
      corridor_(memory) {}

Distance LeadSearch::within(const Origin& origin, const Stands& ends, Distance longest) {
    const Tick last =
        last_tick_within(longest, Gap(origin.starts.bounds(), ends.bounds()).longer());
    EndGuide guide(origin, ends, [&](Position corner) {
        return last - Gap(block_at(corner), ends.bounds()).ticks(origin.has_diagonals());
    });
    wave_.run(origin, guide);
    return guide.walk();
}

Distance LeadSearch::by_entrances(const Origin& origin, const Stands& ends,
                                  std::int64_t expansions) {
    Position from;
    coarse_ends_.clear();
    (origin.inwards ? ends : origin.starts).for_each([&](Position p) { from = p; });
    (origin.inwards ? origin.starts : ends).for_each([&](Position p) {
        coarse_ends_.push_back(p);
    });
    entrances_.begin(origin.layer, from, coarse_ends_);
    if (entrances_.resume(expansions, coarse_path_) != SearchStatus::found) return no_way;

    corridor_.clear();
    corridor_.find_or_add(corner_of(from));
    for (const EntranceStep& step : coarse_path_) corridor_.find_or_add(corner_of(step.to));
    EndGuide guide(origin, ends, [&](Position corner) {
        return corridor_.find(corner_of(corner)) != nullptr ? last_possible_tick : -1;
    });
    wave_.run(origin, guide);
    return guide.walk();
}

}  // namespace throng::nav
