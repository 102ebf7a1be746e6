// ThrongPath, and the other forms in which a grid gives a path.
#pragma once

#include "cell_layout.hpp"
#include "classes.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::godot {

class Grid;

using IdPath = ArrayOf<GDEXTENSION_VARIANT_TYPE_VECTOR2I>;

/// What a game asks a path for, in its own terms.
struct Trip {
    Vector2i from{};
    Vector2i to{};
    bool allows_partial = false;
    std::string mover{};
    std::int64_t from_level = 0;
    std::int64_t to_level = 0;
};

/// A path that stays as it is when the grid changes.
struct Route {
    /// Returns what the game is told of a search: no tiles unless they are of use to it.
    static Route of(Grid& grid, const nav::PathQuery& query, const nav::Path& path);

    [[nodiscard]] IdPath ids() const;
    [[nodiscard]] Points packed_ids() const;
    [[nodiscard]] Int32s levels() const;
    [[nodiscard]] Points points() const;
    [[nodiscard]] Points3D points_3d() const;

    std::vector<Position> tiles{};
    CellLayout layout{};
    bool is_complete = false;
    double cost = 0;
};

struct GridPath final : Instance {
    static constexpr const char* name = "ThrongPath";

    Route route;
    std::int64_t request = 0;
    bool is_pending = false;
};

/// Returns the cells of a packed array, and refuses what is not a whole number.
std::vector<Vector2i> ids_of(const Points& packed);

void register_grid_path();

}  // namespace throng::godot
