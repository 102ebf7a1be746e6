#include "nav_features.hpp"

#include <fmt/format.h>

#include "throng/core/random.hpp"
#include "throng/nav/flow_field.hpp"

namespace throng::bench {
namespace {

/// The queries are `terms` with the ends of each trip.
void time_trips(std::string_view title, const nav::Grid& grid, const Course& course,
                nav::PathQuery terms) {
    nav::Pathfinder finder(grid);
    const auto find_all = [&] {
        for (const nav::PathQuery& trip : course.queries) {
            terms.from = trip.from;
            terms.to = trip.to;
            require(finder.find(terms)->reached, "every trip has a way");
        }
    };
    const double all = medians(7, {{"", [&] { return seconds(find_all); }}}).front().cost;
    fmt::print("  {}: {:.1f} us\n", title, 1e6 * all / static_cast<double>(course.queries.size()));
}

void time_repairs(nav::Grid& grid, Position goal) {
    constexpr int walls = 500;
    nav::FlowField field(grid);
    const double build =
        medians(
            7, {{"", [&] { return seconds([&] { field.build({.goals = {&goal, 1}}).value(); }); }}})
            .front()
            .cost;
    Random random(1);
    double repairs = 0;
    for (int i = 0; i < walls; ++i) {
        const Position at =
            grid.size().position_of(random.below(static_cast<std::uint32_t>(grid.size().tiles())));
        for (const nav::Tile tile : {nav::wall, grid.tile(at)}) {
            grid.set(at, tile).value();
            repairs += seconds([&] { field.repair(); });
        }
    }
    fmt::print("  a flow field: {:.0f} us to build, and {:.1f} us to repair after an edit\n",
               1e6 * build, 1e6 * repairs / (2 * walls));
}

}  // namespace

void time_features(const Course& course) {
    fmt::print("On {}\n", course.name);
    nav::Grid grid = nav::Grid::create(course.map.grid_options()).value();
    nav::CostOverlay danger(grid);
    for (std::size_t i = 0; i < course.queries.size(); i += 10)
        danger.add_around(course.queries[i].to, 6, 300).value();
    const nav::Grid hexagons = nav::Grid::create({course.map.size, course.map.tiles, 6}).value();
    time_trips("an exact path", grid, course, {});
    time_trips("round dangers", grid, course, {.costs = &danger});
    time_trips("to within 10 tiles and in sight", grid, course, {.range = 10});
    time_trips("on hexagons", hexagons, course, {});
    time_repairs(grid, course.queries.front().to);
}

}  // namespace throng::bench
