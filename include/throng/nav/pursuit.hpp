// A hunter that tracks a moving target, and searches only when it has to.
//
//     nav::Pursuit pursuit(grid, {.beside = true});  // One for each hunter.
//     const nav::Chase chase = pursuit.step(finder, tank.at, player.at).value();
//     if (chase.state == nav::ChaseState::arrived) attack();
//     tank.drive_to(chase.next);
//
// It keeps its path while no edit has blocked or slowed it and the target has strayed by less than
// a quarter of the way left. When the target is cut off, it goes to the closest reachable tile and
// waits there. The first call after a way has opened sets off again.
//
// Pursuits on one grid may run on several threads, each with its own Pathfinder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "throng/nav/pathfinder.hpp"

namespace throng::nav {

/// When the hunter has arrived, and how it searches. As in PathQuery.
struct PursuitOptions {
    bool beside = false;
    std::int32_t range = 0;
    bool fast = false;
    Mover mover{};
    /// Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
    Sight sight = Sight::no_walls;
    /// Makes the hunter flee. It has arrived when it is out of range, and is cut off when it cannot
    /// get there.
    bool away = false;
    /// Must stay where it is. The hunter searches again when it makes the rest of its path dearer.
    const CostOverlay* costs = nullptr;
};

enum class ChaseState : std::uint8_t {
    closing,  ///< On a way to the target.
    arrived,
    cut_off,  ///< On a way to the closest reachable tile.
    waiting,  ///< On that tile, or on a wall.
};

struct Chase {
    ChaseState state = ChaseState::waiting;
    /// One legal step from the hunter, or its own tile if it is to stay.
    Position next{};
    /// Whether this call asked for a new path.
    bool has_searched = false;
};

class Pursuit {
public:
    /// The grid must outlive it.
    explicit Pursuit(const Grid& grid, const PursuitOptions& options = {});

    /// Call it as often as you like: the hunter need not have taken the last step, and may have
    /// been put elsewhere. Fails if `finder` is for another grid, or a position or an option is not
    /// valid.
    Result<Chase> step(Pathfinder& finder, Position hunter, Position target);

    /// Returns those that it was made with.
    [[nodiscard]] PursuitOptions options() const;

    /// Returns the options and the path as bytes that `load` accepts.
    [[nodiscard]] std::string save() const;
    /// Returns a pursuit that takes the same steps as the saved one would have. The grid is as it
    /// was at `save`, and so is the overlay, which it needs if and only if the saved one had one.
    static Result<Pursuit> load(const Grid& grid, std::string_view saved,
                                const CostOverlay* costs = nullptr,
                                std::pmr::memory_resource* memory = nullptr);

private:
    [[nodiscard]] bool follow(Position hunter);
    [[nodiscard]] bool is_still_good(const PathQuery& query, GoalTiles& ends);
    [[nodiscard]] bool is_spoilt_by_edits() const;
    /// Rises with each edit of the grid or of the overlay.
    [[nodiscard]] std::uint64_t current_revision() const;

    const GridState* grid_;
    PathQuery query_;  ///< That `tiles_` answer.
    std::pmr::vector<Position> tiles_;
    std::pmr::vector<std::uint64_t>
        costs_;  ///< Of the steps between those tiles, when it searched.
    std::size_t at_ = 0;
    bool reaches_ = false;
    std::uint64_t revision_ = 0;  ///< When the path was last checked.
    std::uint64_t searched_at_ = 0;
};

}  // namespace throng::nav
