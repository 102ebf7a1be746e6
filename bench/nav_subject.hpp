// Today's pathfinder and the last release's behind one interface, so that one program can race
// them. The release is compiled with its namespace renamed, so nothing here names a type of
// Throng's.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace nav_race {

struct Map {
    int width = 0;
    int height = 0;
    std::vector<int> percents;  ///< The cost of each tile, where plain ground is 100 and a wall 0.
};

using Trip = std::array<int, 4>;  ///< The x and y of its start, and of its goal.

class Subject {
public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    /// Produces the whole path, and returns its length.
    virtual double find(Trip trip, bool is_fast) = 0;
    /// Puts a wall on a tile, or plain ground where there is a wall.
    virtual void flip(int x, int y) = 0;
    /// Of the grid alone.
    [[nodiscard]] virtual std::size_t bytes() const = 0;
};

std::unique_ptr<Subject> make_current(const Map& map);
/// False in a checkout whose history lacks the release.
bool has_release();
/// The release has only whole costs, so it gets a map with roads at twice the cost throughout.
std::unique_ptr<Subject> make_release(const Map& map);

}  // namespace nav_race
