// Finds the fewest ladder tiles that would let a mover get to a tile.
#pragma once

#include "state/colony_state.hpp"

namespace throng::colony {

/// A search backwards, from where the tile could be worked on to where builders can go already. It
/// walks wherever the mover can, and puts ladders in the air straight above, below or beside each
/// other, so that every piece is built from the one before.
class LadderSearch {
public:
    /// A search gives up after expanding so many positions.
    static constexpr std::int64_t most_expansions = 8192;

    struct Query {  // NOLINT(*-member-init): it has no default constructor.
        /// A tile that is approached from beside is about to change, so the way may neither cross
        /// it nor rest on it.
        Destination to{};
        Mover mover{};
        FunctionRef<bool(Position)> is_start;
        /// Whether the way may count on pieces that are only planned, or must leave their tiles be.
        bool trusts_plans = true;
    };

    explicit LadderSearch(const ColonyState& state);

    /// Returns false if there is no way, or it has given up.
    bool run(const Query& query);

    // Of the last search that found a way.
    /// Returns the mover's positions, from the start on.
    [[nodiscard]] std::span<const Position> way() const { return way_; }
    /// Returns the tiles that must become ladders, in the order of building.
    [[nodiscard]] std::span<const Position> new_ladders() const { return new_ladders_; }

    std::int64_t expansions = 0;  ///< Of all searches, since the caller last cleared it.

private:
    /// What a mover would find at a position.
    struct Footing {
        bool fits = false;
        bool stands = false;        ///< With no ladders but those that are there or planned.
        bool climbs = false;        ///< Likewise.
        bool takes_ladder = false;  ///< It could be made to climb there.
        bool is_passing = false;    ///< A job will change one of the tiles.
    };
    struct Node {
        std::int32_t cost = 0;
        Position next{};  ///< Towards the tile. At the end of the way, the node's own position.
    };
    enum class Outcome : std::uint8_t { found, no_way, gave_up };
    using Offer = std::tuple<std::int32_t, std::uint32_t, std::int32_t>;

    Outcome search(const Query& query, std::int64_t limit);
    void expand(const Query& query, Position at, std::int32_t cost);
    void offer(Position at, Position next, std::int32_t cost);
    void trace(const Query& query, Position start);
    [[nodiscard]] Footing footing_at(const Query& query, Position at) const;
    [[nodiscard]] bool is_ladder(const Query& query, Position tile) const;

    const ColonyState& state_;
    std::int32_t pull_down_ = 0;                  ///< What a level of height adds to the estimate.
    detail::FlatMap<std::uint32_t, Node> nodes_;  ///< By the index of the position.
    std::pmr::vector<Offer> open_;  ///< A heap of the estimate, the index and the cost.
    std::pmr::vector<Position> way_;
    std::pmr::vector<Position> new_ladders_;
};

}  // namespace throng::colony
