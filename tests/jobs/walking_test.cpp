// What the board takes for nearest, against a plain Dijkstra over the same map.
#include <map>
#include <string>

#include "support/plain_map.hpp"
#include "throng/core/distances.hpp"
#include "throng/jobs/board.hpp"

namespace throng::jobs {
namespace {

// The maps.

PlainMap filled_map(nav::Size size, nav::Tile tile) {
    return {size, std::vector(static_cast<std::size_t>(size.tiles()), tile)};
}

/// Lays strips of a tile, lying or upright, of up to this length and width.
void lay_strips(PlainMap& map, Random& random, int count, Position most, nav::Tile tile) {
    for (; count > 0; --count) {
        const Position corner = map.any_position(random);
        Position extent{pick(random, 1, most.x), pick(random, 1, most.y)};
        if (chance(random, 50)) std::swap(extent.x, extent.y);
        for (int i = 0; i < extent.x * extent.y; ++i) {
            const Position at = corner + Position{i % extent.x, i / extent.x};
            if (map.size.contains(at)) map[at] = tile;
        }
    }
}

PlainMap walls_map(Random& random) {
    PlainMap map = filled_map({150, 50}, nav::ground);
    lay_strips(map, random, 50, {40, 1}, nav::wall);
    lay_strips(map, random, 400, {2, 1}, nav::wall);
    return map;
}

/// Rooms of 9 by 9, with a door in two walls of three.
PlainMap rooms_of(nav::Size size, Random& random) {
    PlainMap map = filled_map(size, nav::ground);
    map.for_each([&](Position at) {
        if (at.x % 10 == 9 || at.y % 10 == 9) map[at] = nav::wall;
    });
    map.for_each([&](Position at) {
        if (at.x % 10 != 0 || at.y % 10 != 0) return;
        if (chance(random, 67)) map[at + Position{9, pick(random, 0, 8)}] = nav::ground;
        if (chance(random, 67)) map[at + Position{pick(random, 0, 8), 9}] = nav::ground;
    });
    return map;
}

PlainMap rooms_map(Random& random) {
    return rooms_of({140, 60}, random);
}

/// Corridors one tile wide, with a few loops.
PlainMap maze_map(Random& random) {
    PlainMap map = filled_map({61, 61}, nav::wall);
    map[{1, 1}] = nav::ground;
    for (std::vector<Position> trail{{1, 1}}; !trail.empty();) {
        const Position at = trail.back();
        std::vector<Position> ways{{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        std::erase_if(ways, [&](Position way) {
            return !map.size.contains(at + way + way) || map.at(at + way + way).is_open();
        });
        if (ways.empty()) {
            trail.pop_back();
            continue;
        }
        const Position way = any_of(random, ways);
        map[at + way] = map[at + way + way] = nav::ground;
        trail.push_back(at + way + way);
    }
    lay_strips(map, random, 60, {2, 1}, nav::ground);
    return map;
}

PlainMap slow_map(Random& random) {
    PlainMap map = filled_map({140, 50}, nav::ground);
    for (const nav::Tile slow : {nav::Tile{2}, nav::Tile{4}, nav::Tile{9}}) {
        lay_strips(map, random, 25, {40, 12}, slow);
    }
    lay_strips(map, random, 12, {60, 1}, nav::ground);
    return map;
}

PlainMap levels_map(Random& random) {
    PlainMap map = filled_map({70, 40, 3}, nav::ground);
    lay_strips(map, random, 40, {25, 1}, nav::wall);
    for (int i = 0; i < 8; ++i) {
        const Position foot{pick(random, 0, 69), pick(random, 0, 39), i % 2};
        map[foot] = map[foot + Position{0, 0, 1}] = nav::ladder;
    }
    return map;
}

PlainMap links_map(Random& random) {
    PlainMap map = rooms_of({140, 30, 2}, random);
    while (map.links.size() < 24) {
        const nav::Link link{map.any_position(random), map.any_position(random),
                             static_cast<std::uint8_t>(pick(random, 1, 9)), chance(random, 60)};
        if (link.from != link.to) map.link(link);
    }
    return map;
}

PlainMap four_neighbours_map(Random& random) {
    PlainMap map = walls_map(random);
    map.neighbours = 4;
    return map;
}

// The plain twin.

/// Returns the walk from `start` to each tile, or `inwards` from each tile to `start`.
std::vector<double> dijkstra(const PlainMap& map, Position start, bool inwards) {
    std::vector<double> walks(map.tiles.size(), no_path);
    std::priority_queue<std::pair<double, Position>> open;
    const auto reach = [&](Position at, double walk) {
        if (walk >= walks[map.size.index_of(at)]) return;
        walks[map.size.index_of(at)] = walk;
        open.emplace(-walk, at);
    };
    for (reach(start, 0); !open.empty();) {
        const double walk = -open.top().first;
        const Position at = open.top().second;
        open.pop();
        if (walk > walks[map.size.index_of(at)]) continue;
        map.for_each_step(at, [&](Position to, double step) { reach(to, walk + step); }, inwards);
    }
    return walks;
}

/// The true walks between one place and all others.
struct TrueWalks {
    TrueWalks(const PlainMap& plain, Position centre)
        : map(plain),
          here(centre),
          out(dijkstra(map, here, false)),
          in(dijkstra(map, here, true)) {}

    /// Returns `no_path` unless there is a way there and back. A wall is reached from its sides.
    [[nodiscard]] double of(Position at, bool inwards) const {
        const auto to_tile = [&](Position tile) {
            if (!map.is_open(tile)) return no_path;
            const std::size_t i = map.size.index_of(tile);
            return out[i] == no_path || in[i] == no_path ? no_path : (inwards ? in : out)[i];
        };
        if (map.is_open(at)) return to_tile(at);
        return std::min({to_tile(at + Position{1, 0}), to_tile(at - Position{1, 0}),
                         to_tile(at + Position{0, 1}), to_tile(at - Position{0, 1})});
    }

    const PlainMap& map;
    Position here;
    std::vector<double> out;
    std::vector<double> in;
};

/// A game's own map, which has `Distances::between` and no search.
struct OwnMap final : Areas, Distances {
    OwnMap(const nav::Grid& areas, const TrueWalks& known) : grid(areas), walks(known) {}

    [[nodiscard]] Area area_at(Position at, Mover mover) const override {
        return grid.area_at(at, mover);
    }
    [[nodiscard]] const Distances* distances() const override { return this; }
    [[nodiscard]] Distance between(Position from, Position to, Mover /*mover*/) const override {
        EXPECT_TRUE(from == walks.here || to == walks.here) << from << " to " << to;
        const double walk = from == walks.here ? walks.of(to, false) : walks.of(from, true);
        return walk == no_path ? no_way : std::llround(walk * step_distance);
    }

    const nav::Grid& grid;
    const TrueWalks& walks;
};

// The choices. Each puts one thing on each of `places`, whose index is its id, and everything else
// `here`. It returns the id that the board chose.

using Candidates = std::span<const Position>;
using Chosen = std::optional<std::uint64_t>;

constexpr JobType work{0};
constexpr Kind item{0};
constexpr std::array all_types{work, JobType::haul};

void ask_for_work(Board& board, std::uint64_t id, Position at) {
    board.set_worker(WorkerId{id}, {at, all_types}).value();
    board.request_work(WorkerId{id}, at).value();
}

void put_stacks(Board& board, Candidates places, bool fixed = false) {
    for (std::size_t i = 0; i < places.size(); ++i) {
        board.set_stack(StackId{i}, {.at = places[i], .kind = item, .fixed = fixed}).value();
    }
}

/// Returns the index of the place that the first step of this sort goes to.
Chosen place_of_step(const Board& board, Ticket first, Action action, Candidates places) {
    std::array<Step, 4> steps{};
    for (const Step& step : std::span(steps).first(board.steps(first, steps))) {
        if (step.action == action) return std::ranges::find(places, step.at) - places.begin();
    }
    return std::nullopt;
}

Chosen send_one_worker(Board& board, Position here, Action action, Candidates places) {
    ask_for_work(board, 0, here);
    const std::span<const Step> begun = board.step();
    return begun.empty() ? std::nullopt : place_of_step(board, begun[0].ticket, action, places);
}

Chosen choose_job(Board& board, Position here, Candidates places) {
    for (std::size_t i = 0; i < places.size(); ++i) board.post(JobId{i}, {work, places[i]}).value();
    return send_one_worker(board, here, Action::work, places);
}

Chosen choose_haul(Board& board, Position here, Candidates places) {
    put_stacks(board, places);
    board.set_site(SiteId{}, {here}).value();
    return send_one_worker(board, here, Action::fetch, places);
}

Chosen choose_site(Board& board, Position here, Candidates places) {
    put_stacks(board, {&here, 1});
    for (std::size_t i = 0; i < places.size(); ++i) board.set_site(SiteId{i}, {places[i]}).value();
    return send_one_worker(board, here, Action::store, places);
}

template <bool IsTool>
Chosen choose_input(Board& board, Position here, Candidates places) {
    put_stacks(board, places);
    const std::array needs{Need{.kind = item, .tool = IsTool}};
    board.post(JobId{}, {.type = work, .at = here, .needs = needs}).value();
    return send_one_worker(board, here, Action::fetch, places);
}

template <bool IsFixed>
Chosen choose_reserved(Board& board, Position here, Candidates places) {
    put_stacks(board, places, IsFixed);
    board.set_worker(WorkerId{}, {here, all_types}).value();
    const std::optional<Step> first =
        board.reserve(WorkerId{}, here, std::array{Need{item}}).value();
    if (!first) return std::nullopt;
    return place_of_step(board, first->ticket, IsFixed ? Action::use : Action::fetch, places);
}

template <bool AreAsleep>
Chosen choose_worker(Board& board, Position here, Candidates places) {
    for (std::size_t i = 0; i < places.size(); ++i) ask_for_work(board, i, places[i]);
    if (AreAsleep) {
        EXPECT_TRUE(board.step().empty());
    }
    board.post(JobId{}, {work, here}).value();
    const std::span<const Step> begun = board.step();
    return begun.empty() ? std::nullopt : Chosen(static_cast<std::uint64_t>(begun[0].worker));
}

struct Choice {
    const char* name = "";
    Chosen (*make)(Board&, Position, Candidates) = nullptr;
    bool inwards = false;  ///< The walk that counts is from the thing to `here`.
    bool on_walls_too = false;
    bool has_rivals = false;
};

constexpr std::array choices{
    Choice{"job", choose_job, false, true},
    Choice{"haul", choose_haul},
    Choice{"site", choose_site},
    Choice{"input", choose_input<false>, true},
    Choice{"tool", choose_input<true>, true},
    Choice{"meal", choose_reserved<false>},
    Choice{"bed", choose_reserved<true>},
    Choice{"worker of those who ask", choose_worker<false>, true, false, true},
    Choice{"worker of those asleep", choose_worker<true>, true, false, true},
};

// The comparison.

class Walking : public testing::Test {
public:
    /// Tries every choice from several places on several maps.
    void compare_on(PlainMap (*make_map)(Random&)) {
        for (std::uint64_t seed = 0; seed < seeds(6); ++seed) {
            SCOPED_TRACE("seed " + std::to_string(seed));
            Random random(seed);
            const PlainMap map = make_map(random);
            const nav::Grid grid = map.grid();
            for (int origin = 0; origin < 2; ++origin) {
                Position here = map.any_position(random);
                while (grid.area_at(here) != grid.largest_area()) here = map.any_position(random);
                compare_from(grid, TrueWalks(map, here), random);
            }
        }
        EXPECT_GT(misled_by_line_, 0) << "Manhattan distance would have passed";
        EXPECT_GT(longest_, 60);
    }

    bool uses_own_map = false;

private:
    void compare_from(const nav::Grid& grid, const TrueWalks& walks, Random& random) {
        const OwnMap own(grid, walks);
        for (const Choice& choice : choices) {
            for (const std::size_t count : {2, 2, 3, 3, 5, 8, 20, 70}) {
                std::vector<Position> places;
                while (places.size() < count) {
                    const Position at = walks.map.any_position(random);
                    if (choice.on_walls_too || walks.map.is_open(at)) places.push_back(at);
                }
                Board board({.areas = uses_own_map ? static_cast<const Areas*>(&own) : &grid,
                             .takeover = 0,
                             .rules_off = all_rules});
                check(choice, walks, places, choice.make(board, walks.here, places));
                EXPECT_TRUE(succeeds(board.audit()));
            }
        }
    }

    void check(const Choice& choice, const TrueWalks& walks, std::vector<Position> places,
               Chosen chosen) {
        SCOPED_TRACE(std::string(choice.name) + " from " + to_string(walks.here));
        const auto walk_of = [&](Position at) { return walks.of(at, choice.inwards); };
        const Position nearest = std::ranges::min(places, {}, walk_of);
        const double shortest = walk_of(nearest);
        ASSERT_EQ(chosen.has_value(), shortest != no_path);
        if (!chosen) return;
        // With `between` alone a search is exact, but for rounding to hundredths and the step on to
        // a wall. Rivals for one job are not all measured.
        const bool is_exact = uses_own_map && !choice.has_rivals;
        const double allowed =
            is_exact ? shortest + (choice.on_walls_too ? 1 : 0.011) : 1.15 * shortest + 4;
        const Position taken = places.at(*chosen);
        EXPECT_LE(walk_of(taken), allowed)
            << "it chose " << taken << ", but " << nearest << " is " << shortest << " away";

        std::erase_if(places, [&](Position at) { return walk_of(at) == no_path; });
        const auto line_to = [&](Position at) { return manhattan(at, walks.here); };
        if (walk_of(std::ranges::min(places, {}, line_to)) > allowed) ++misled_by_line_;
        longest_ = std::max(longest_, shortest);
    }

    int misled_by_line_ = 0;
    double longest_ = 0;
};

TEST_F(Walking, TheBoardChoosesTheNearestAmongWalls) {
    compare_on(walls_map);
}

TEST_F(Walking, TheBoardChoosesTheNearestWithoutDiagonalSteps) {
    compare_on(four_neighbours_map);
}

TEST_F(Walking, TheBoardChoosesTheNearestAmongRooms) {
    compare_on(rooms_map);
}

TEST_F(Walking, TheBoardChoosesTheNearestInAMaze) {
    compare_on(maze_map);
}

TEST_F(Walking, TheBoardChoosesTheNearestOnSlowGround) {
    compare_on(slow_map);
}

TEST_F(Walking, TheBoardChoosesTheNearestOverLadders) {
    compare_on(levels_map);
}

TEST_F(Walking, TheBoardChoosesTheNearestThroughLinksOfOneWayAndBoth) {
    compare_on(links_map);
}

// A worker with one job to choose from needs no close measure of the walk, but a rival does.
TEST_F(Walking, AJobGoesToTheWorkerWithAShortCut) {
    PlainMap map = filled_map({60, 40}, nav::ground);
    map.link({{39, 22}, {49, 29}});
    map.link({{50, 38}, {46, 17}});
    const nav::Grid grid = map.grid();
    const std::array workers{Position{54, 39}, Position{54, 23}};  // Walks of 5.4 and 10.5.
    Board board({.areas = &grid});
    EXPECT_EQ(choose_worker<false>(board, {46, 17}, workers), 0U);
}

TEST_F(Walking, WithAGamesOwnDistancesTheBoardChoosesTheVeryNearest) {
    uses_own_map = true;
    for (const auto make_map : {maze_map, slow_map, levels_map}) compare_on(make_map);
}

}  // namespace
}  // namespace throng::jobs
