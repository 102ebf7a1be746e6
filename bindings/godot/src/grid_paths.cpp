// ThrongGrid's members that search: now, in bulk and by signal.
#include <algorithm>

#include "grid.hpp"

namespace throng::godot {
namespace {

using PackedPaths = ArrayOf<GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY>;

/// Makes a method of a function that takes a Trip.
template <auto function>
auto with_trip(Grid& grid, Vector2i from_id, Vector2i to_id, bool allows_partial,
               const std::string& mover, std::int64_t from_level, std::int64_t to_level) {
    return function(grid, {from_id, to_id, allows_partial, mover, from_level, to_level});
}

/// Does the same for a question to which partial paths mean nothing.
template <auto function>
auto with_ends(Grid& grid, Vector2i from_id, Vector2i to_id, const std::string& mover,
               std::int64_t from_level, std::int64_t to_level) {
    return function(grid, {from_id, to_id, false, mover, from_level, to_level});
}

Route find_route(Grid& grid, const Trip& trip) {
    const nav::PathQuery query = grid.query_for(trip);
    return Route::of(grid, query, check(grid.map()->finder.find(query)));
}

IdPath get_id_path(Grid& grid, const Trip& trip) {
    return find_route(grid, trip).ids();
}

Points get_point_path(Grid& grid, const Trip& trip) {
    return find_route(grid, trip).points();
}

/// Reports a bad trip and goes on, since a null in place of a path would stop the game's script.
bool is_good_trip(Grid& grid, const Trip& trip, const char* method) {
    try {
        grid.query_for(trip);
        return true;
    } catch (const bindings::Refusal& refusal) {
        report(std::string(Grid::name) + "." + method, refusal.error.message);
        return false;
    }
}

Reference<GridPath> find_path(Grid& grid, const Trip& trip) {
    auto path = Reference<GridPath>::make();
    if (is_good_trip(grid, trip, "find_path")) path->route = find_route(grid, trip);
    return path;
}

Reference<GridPath> request_path(Grid& grid, const Trip& trip) {
    auto path = Reference<GridPath>::make();
    is_good_trip(grid, trip, "request_path");  // A bad one is answered with an empty path.
    grid.requests.add(trip, path);
    return path;
}

std::int64_t request_id_path(Grid& grid, const Trip& trip) {
    grid.query_for(trip);
    return grid.requests.add(trip);
}

void cancel_request(Grid& grid, std::int64_t request) {
    grid.requests.cancel(request);
}

void serve_requests(Grid& grid) {
    grid.requests.serve();
}

bool is_reachable(Grid& grid, const Trip& trip) {
    const nav::PathQuery query = grid.query_for(trip);
    Grid::Map& map = *grid.map();
    if (map.grid.connected(query.from, query.to, query.mover)) return true;
    // Areas hold only the places from which there is also a way back.
    return std::ranges::any_of(map.grid.links(), &nav::Link::one_way) &&
           check(map.finder.find(query)).reached;
}

Vector2i get_closest_reachable(Grid& grid, const Trip& trip) {
    if (is_reachable(grid, trip)) return trip.to;
    nav::PathQuery query = grid.query_for(trip);
    query.closest = true;
    return grid.map()->layout.cell_of(check(grid.map()->finder.find(query)).tiles.back());
}

bool has_line_of_sight(Grid& grid, Vector2i from_id, Vector2i to_id, const std::string& mover,
                       std::int64_t level) {
    const nav::PathQuery query = grid.query_for({from_id, to_id, false, mover, level, level});
    return grid.map()->grid.has_line_of_sight(query.from, query.to, query.mover);
}

/// Returns `like` for each pair of a start and a goal. One start or one goal serves for all.
std::vector<Trip> trips_between(const Points& from_ids, const Points& to_ids, Trip like) {
    const std::vector<Vector2i> starts = ids_of(from_ids);
    const std::vector<Vector2i> goals = ids_of(to_ids);
    if (starts.size() != goals.size() && starts.size() != 1 && goals.size() != 1)
        refuse("there are " + std::to_string(starts.size()) + " starts for " +
               std::to_string(goals.size()) + " goals");
    std::vector<Trip> trips;
    for (std::size_t i = 0; i < (starts.size() == 1 ? goals : starts).size(); ++i) {
        like.from = starts[starts.size() == 1 ? 0 : i];
        like.to = goals[goals.size() == 1 ? 0 : i];
        trips.push_back(like);
    }
    return trips;
}

template <Points (Route::*form)() const>
PackedPaths get_many_paths(Grid& grid, const Points& from_ids, const Points& to_ids,
                           bool allows_partial, const std::string& mover, std::int64_t from_level,
                           std::int64_t to_level) {
    const std::vector<Trip> trips =
        trips_between(from_ids, to_ids, {{}, {}, allows_partial, mover, from_level, to_level});
    const std::shared_ptr<Executor> executor = shared_executor();
    nav::PathService service(grid.map()->grid, {executor.get(), INT32_MAX});
    std::vector<std::pair<nav::PathQuery, nav::PathTicket>> searches;
    for (const Trip& trip : trips) {
        const nav::PathQuery query = grid.query_for(trip);
        searches.emplace_back(query, check(service.request(query)));
    }
    while (service.pending() != 0) service.step();
    PackedPaths paths;
    std::ranges::transform(
        searches, resize<Variant>(paths, searches.size()).begin(), [&](const auto& search) {
            return (Route::of(grid, search.first, check(service.path(search.second))).*form)();
        });
    return paths;
}

Bytes are_reachable(Grid& grid, const Points& from_ids, const Points& to_ids,
                    const std::string& mover, std::int64_t from_level, std::int64_t to_level) {
    const std::vector<Trip> trips =
        trips_between(from_ids, to_ids, {{}, {}, false, mover, from_level, to_level});
    Bytes answers;
    std::ranges::transform(trips, resize<std::uint8_t>(answers, trips.size()).begin(),
                           [&](const Trip& trip) { return is_reachable(grid, trip); });
    return answers;
}

template <std::int64_t Grid::* heuristic>
void set_heuristic(Grid& grid, std::int64_t value) {
    if (value < 0 || value > 3) refuse("that is no Heuristic");
    grid.*heuristic = value;
}

bool is_jumping_enabled(Grid& grid) {
    return grid.jumping_enabled;
}

void register_search_options(const Class<Grid>& type) {
    const Hint heuristics = Hint::choices("Euclidean,Manhattan,Octile,Chebyshev");
    type.property<&Grid::fast>(
        "fast", "Makes long searches much quicker, and their paths under 1% longer on average.");
    type.property<&Grid::jumping_enabled>(
        "jumping_enabled",
        "Leaves only the ends and the turns in each path. Weights still count, unlike in "
        "[AStarGrid2D].");
    type.method<&is_jumping_enabled>("is_jumping_enabled", {}, "Returns [member jumping_enabled].");
    type.property<&Grid::compute_heuristic, &set_heuristic<&Grid::compute_heuristic>>(
        "default_compute_heuristic",
        "For scripts written for [AStarGrid2D]. It changes no path: a diagonal step always counts "
        "as the square root of 2.",
        heuristics);
    type.property<&Grid::estimate_heuristic, &set_heuristic<&Grid::estimate_heuristic>>(
        "default_estimate_heuristic",
        "For scripts written for [AStarGrid2D]. It changes no path: each is a shortest one.",
        heuristics);
}

}  // namespace

void register_grid_paths(const Class<Grid>& type) {
    register_search_options(type);
    const Argument partial{"allow_partial_path", false};
    const Argument mover{"mover", ""};
    const Argument from_level{"from_level", 0};
    const Argument to_level{"to_level", 0};
    const std::vector<Argument> trip{"from_id", "to_id", partial, mover, from_level, to_level};
    const std::vector<Argument> ends{"from_id", "to_id", mover, from_level, to_level};
    const std::vector<Argument> trips{"from_ids", "to_ids", partial, mover, from_level, to_level};
    type.method<&with_trip<&get_id_path>>(
        "get_id_path", trip,
        "Returns the cells of a shortest path, with both its ends. If there is none, it returns no "
        "cells, or with [param allow_partial_path] the way to the cell closest to the goal.");
    type.method<&with_trip<&get_point_path>>("get_point_path", trip,
                                             "Returns the points of [method get_id_path]'s cells.");
    type.method<&with_trip<&find_path>>(
        "find_path", trip,
        "Returns the path of [method get_id_path] with its levels, its 3D points and its cost.");
    type.method<&get_many_paths<&Route::packed_ids>>(
        "get_id_paths", trips,
        "Returns the cells of a path from each start to the goal of the same index, searched on "
        "all cores. A single start or a single goal serves for all.");
    type.method<&get_many_paths<&Route::points>>(
        "get_point_paths", trips, "Returns the points of [method get_id_paths]'s cells.");
    type.method<&with_ends<&is_reachable>>(
        "is_reachable", ends,
        "Returns whether there is a path. It takes no search, unless links are one-way.");
    type.method<&are_reachable>("are_reachable",
                                {"from_ids", "to_ids", mover, from_level, to_level},
                                "Returns 1 or 0 for [method is_reachable] of each pair, paired as "
                                "by [method get_id_paths].");
    type.method<&with_ends<&get_closest_reachable>>(
        "get_closest_reachable", ends,
        "Returns the reachable cell that is closest to the goal, where a partial path ends.");
    type.method<&has_line_of_sight>(
        "has_line_of_sight", {"from_id", "to_id", mover, {"level", 0}},
        "Returns whether the line between two cells touches only cells that the mover can enter.");
    type.method<&with_trip<&request_path>>(
        "request_path", trip,
        "Returns a path that is searched over the next frames, each of which does a bounded amount "
        "of work. Await its [signal ThrongPath.found].");
    type.method<&with_trip<&request_id_path>>(
        "request_id_path", trip,
        "Starts a search as [method request_path] does, and returns a number that "
        "[signal path_found] brings back.");
    type.method<&cancel_request>(
        "cancel_request", {"request"},
        "Drops a request, which then has no signal. A script that awaits [signal path_found] for "
        "it gets an empty path.");
    type.method<&serve_requests>("_serve_requests", {}, "Does one frame's searching.");
    type.signal("path_found",
                {{"request", declaration_of<std::int64_t>}, {"path", declaration_of<IdPath>}},
                "Emitted with the answer to each [method request_id_path]. A script that awaits it "
                "right after its request gets the answer to that request.");
}

}  // namespace throng::godot
