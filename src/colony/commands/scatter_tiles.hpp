// The tiles on which the copies of a command may be scattered.
#pragma once

#include "data/ground.hpp"
#include "throng/core/random.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::colony {

/// Whether something can lie there, and a worker of some mover be on it.
bool is_reachable(const nav::Grid& grid, Position at);

/// What is to be placed, which decides the tiles that suit it.
struct ScatterRequest {
    enum class Purpose : std::uint8_t { other, workers, jobs, stockpile, removal };

    const Placement& where;
    Purpose purpose = Purpose::other;
    std::optional<nav::Tile> tile{};     ///< What the tile is to become.
    Mover mover{};                       ///< Of workers. Otherwise open means to mover 0.
    jobs::Kind kind{};                   ///< A removal goes to the tiles on which this lies.
    std::span<const Rectangle> areas{};  ///< That a stockpile covers, in place of `where.area`.
};
class ScatterTiles {
public:
    /// `last` is where an earlier run of the command put its last copy.
    ScatterTiles(const nav::Grid& grid, const Ground& ground, const ScatterRequest& request,
                 std::optional<Position> last);

    [[nodiscard]] bool is_on_walls() const { return on_walls_; }
    /// Of a box around the tiles.
    [[nodiscard]] std::uint32_t tiles() const { return static_cast<std::uint32_t>(size_.tiles()); }
    [[nodiscard]] Position guess(Random& random) const;
    [[nodiscard]] std::uint64_t numbers_per_guess() const { return size_.levels > 1 ? 3 : 2; }
    /// Whether placing a copy may make other tiles suit, as digging does.
    [[nodiscard]] bool grows_with_use() const {
        return request_.tile && request_.purpose != Purpose::jobs;
    }
    [[nodiscard]] bool has(Position p) const;
    /// Whether a tile that suited still does, now that other copies have been placed.
    [[nodiscard]] bool still_has(Position p) const;
    void prefetch(Position p) const;
    void list(Executor& executor, std::pmr::vector<Position>& found) const;

private:
    using Purpose = ScatterRequest::Purpose;

    /// Things that are given an area go wherever some worker could get at them, such as in a lake.
    [[nodiscard]] bool is_for_any_mover() const;
    [[nodiscard]] bool is_floor(Position p) const;
    [[nodiscard]] bool is_free(Position p) const;
    [[nodiscard]] bool is_on_stacks() const { return request_.purpose == Purpose::removal; }
    void list_stacks(std::pmr::vector<Position>& found) const;
    /// Rules out most of 32 tiles at once.
    void list_stretch(Position first, std::pmr::vector<Position>& found) const;

    const nav::Grid& grid_;
    const Ground& ground_;
    ScatterRequest request_;
    bool on_walls_;
    std::span<const Position> sides_;
    Box floor_;
    std::optional<Area> only_in_;
    Position corner_;
    nav::Size size_;
};

}  // namespace throng::colony
