// Compiled twice: against today's headers, and with THRONG_RELEASE against the last release's.
#include "nav_subject.hpp"

#include <numeric>

#include "metered_resource.hpp"
#include "throng/nav/pathfinder.hpp"

namespace nav_race {
namespace {

namespace nav = throng::nav;

#ifdef THRONG_RELEASE
/// Returns the percentage that counts as a cost of 1.
int unit_of(const Map& map) {
    return std::accumulate(map.percents.begin(), map.percents.end(), 100, std::gcd<int, int>);
}
nav::Tile tile_of(int percent, int unit) {
    return {static_cast<std::uint8_t>(percent / unit)};
}
#else
int unit_of(const Map& /*map*/) {
    return 100;
}
nav::Tile tile_of(int percent, int /*unit*/) {
    return nav::ground_of_percent(percent).value();
}
#endif

class GridSubject final : public Subject {
public:
    explicit GridSubject(const Map& map) : unit_(unit_of(map)), grid_(build(map)), finder_(grid_) {}

    double find(Trip trip, bool is_fast) override {
        const auto [x, y, to_x, to_y] = trip;
        return finder_.find({.from = {x, y}, .to = {to_x, to_y}, .fast = is_fast})->length() *
               unit_ / 100;
    }
    void flip(int x, int y) override {
        grid_.set({x, y}, grid_.tile({x, y}).is_open() ? nav::wall : tile_of(100, unit_)).value();
    }
    [[nodiscard]] std::size_t bytes() const override { return memory_.bytes; }

private:
    nav::Grid build(const Map& map) {
        std::vector<nav::Tile> tiles;
        tiles.reserve(map.percents.size());
        for (const int percent : map.percents) tiles.push_back(tile_of(percent, unit_));
        return nav::Grid::create(
                   {.size = {map.width, map.height}, .tiles = tiles, .memory = &memory_})
            .value();
    }

    int unit_;
    throng::bench::MeteredResource memory_;
    nav::Grid grid_;
    nav::Pathfinder finder_;
};

}  // namespace

#ifdef THRONG_RELEASE
std::unique_ptr<Subject> make_release(const Map& map) {
#else
std::unique_ptr<Subject> make_current(const Map& map) {
#endif
    return std::make_unique<GridSubject>(map);
}

#if defined(THRONG_RELEASE)
bool has_release() {
    return true;
}
#elif defined(THRONG_WITHOUT_RELEASE)
bool has_release() {
    return false;
}
std::unique_ptr<Subject> make_release(const Map& /*map*/) {
    return nullptr;
}
#endif

}  // namespace nav_race
