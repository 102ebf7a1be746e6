// The scaffolds that stand or are planned, and the tiles that they have borrowed.
#pragma once

#include "data/names.hpp"
#include "data/places.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::colony {

/// One tile of a scaffold.
struct ScaffoldPiece {
    Position at{};
    nav::Tile was{};

    /// Returns the tile while the piece stands: a ladder with the cost and the surface that it had.
    [[nodiscard]] nav::Tile ladder() const { return {was.cost, true, was.surface, was.discount}; }
};

/// Where a scaffold's builders came from, and so the side on which they must be left.
struct HomeGround {
    Position at{};
    /// Of its area, before any scaffold added to that. More than any map has if the builders were
    /// cut off from the rest of the colony, so that the larger side is the safe one as usual.
    std::int64_t tiles = 0;
};

/// Limits how often something is tried that may be in vain. The first few tries are free. Each
/// further one needs a change in the world, and twice as long a wait as the one before.
struct Tries {
    static constexpr int free = 3;
    static constexpr int most = free + 24;  ///< The count stops there.

    [[nodiscard]] bool are_spent(std::uint64_t changes_now) const {
        return count >= free && changes == changes_now;
    }
    void add(Tick now, std::uint64_t changes_now);

    std::uint8_t count = 0;
    std::uint64_t changes = 0;  ///< `Construction::changes` at the last try.
    Tick not_before = 0;
};

/// The members of a `Scaffold` that need no memory.
struct PlainScaffold {
    std::uint64_t id = 0;
    std::uint64_t command = 0;  ///< The number of the command whose job first called for it.
    jobs::JobType type{};
    std::uint8_t skill = 0;
    jobs::Owner owner{};
    Mover mover{};
    HomeGround home{};
    std::uint64_t last_older_stack = 0;  ///< Stacks with higher ids have come since it was planned.

    std::uint32_t standing = 0;  ///< So many of the first pieces are built.
    JobId serves{};              ///< What the other pieces are for. 0 if they mend the scaffold.
    JobId job{};                 ///< The open job that puts up or takes down a piece, or 0.
    Tick due = 0;                ///< When it is next looked at.
    Tick used_at = 0;            ///< When work on it or near it was last seen to go on.
    Tries repairs{};
    std::uint32_t standing_at_repair = 0;  ///< Before the first of those.
    /// Where it stood when an edit took a piece away, until it is next looked at.
    std::optional<Box> damage{};
};

struct Scaffold : PlainScaffold {
    explicit Scaffold(Memory* memory) : pieces(memory), packed(memory), stranded(memory) {}

    [[nodiscard]] bool is_rising() const { return standing < pieces.size(); }
    [[nodiscard]] bool is_finished() const {
        return pieces.empty() && job == 0 && !damage && stranded.empty();
    }
    [[nodiscard]] std::span<const ScaffoldPiece> standing_pieces() const {
        return std::span(pieces).first(standing);
    }

    /// In the order of building, so that each is reached from those before it.
    std::pmr::vector<ScaffoldPiece> pieces;
    std::pmr::string packed;              ///< The command `Jobs` from which its own jobs are made.
    std::pmr::vector<WorkerId> stranded;  ///< Those whom damage has cut off from its home.
    Box bounds{};                         ///< Around the pieces. Not saved.
};

class ScaffoldStore {
public:
    ScaffoldStore(nav::Size map, Memory* memory) : map_(map), all_(memory), tiles_(memory) {}

    /// Returns all scaffolds, the oldest first. `add` and `remove_finished` move them.
    [[nodiscard]] std::span<Scaffold> all() { return all_; }
    [[nodiscard]] std::span<const Scaffold> all() const { return all_; }
    /// Returns the scaffold that stands or is planned on a tile of the map, or null.
    [[nodiscard]] const Scaffold* find(Position at) const;
    [[nodiscard]] Scaffold* find(Position at) {
        return const_cast<Scaffold*>(std::as_const(*this).find(at));
    }
    [[nodiscard]] std::size_t piece_count() const { return tiles_.size(); }

    /// Adds a scaffold with no pieces, whose id must be the highest yet.
    Scaffold& add(const PlainScaffold& plain, std::string_view packed);
    void remove_finished();
    /// Plans a piece on a tile that no scaffold has.
    void add_piece(Scaffold& scaffold, const ScaffoldPiece& piece);
    void drop_planned_pieces(Scaffold& scaffold);
    /// Follows a tile that has been set. A piece is then built, taken down or lost to the game.
    void tile_set(Position at, bool by_job, Tick now);

    [[nodiscard]] std::uint64_t hash() const;

    std::uint64_t issued = 0;  ///< The last id.

private:
    void remove_piece(Scaffold& scaffold, std::size_t index);

    nav::Size map_;
    std::pmr::vector<Scaffold> all_;
    detail::FlatMap<std::uint32_t, std::uint64_t> tiles_;  ///< Ids, by the index of the tile.
};

}  // namespace throng::colony
