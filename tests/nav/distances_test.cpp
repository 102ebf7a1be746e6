#include "throng/core/distances.hpp"

#include <thread>

#include "support/counting_resource.hpp"
#include "support/plain_map.hpp"

namespace throng::nav {
namespace {

struct Candidate {
    Spot spot{};
    Distance penalty = 0;
    bool is_refused = false;
};

struct Choice {
    std::size_t index = 0;
    Distance walk = 0;

    friend bool operator==(const Choice&, const Choice&) = default;
};

struct Question {
    NearestSearch search{};
    std::vector<Candidate> candidates{};  ///< No two have the same tile.
    Distance limit = no_way;
};

/// If `is_vague`, it also lists the refused spots, and its bounds say nothing.
class ListedTargets final : public Targets {
public:
    ListedTargets(const Question& question, bool is_vague)
        : all_(question.candidates),
          from_(question.search.from.at),
          limit_(question.limit),
          is_vague_(is_vague) {}

    std::optional<Lead> best_in_line(StraightLine line) override {
        std::optional<Lead> lead;
        for (const auto& [spot, penalty, is_refused] : all_) {
            const Distance score = line.between(from_, spot.at) + penalty;
            if (is_refused || spot.at.z != from_.z || score > limit_) continue;
            if (!lead || score < lead->score) lead = {spot, score};
        }
        return lead;
    }
    void for_each_in(Position corner, FunctionRef<void(Spot)> visit) override {
        ++chunks_listed;
        const Box chunk{corner, corner + Position{chunk_side - 1, chunk_side - 1}};
        for (const auto& [spot, penalty, is_refused] : all_) {
            if (chunk.contains(spot.at) && (is_vague_ || !is_refused)) visit(spot);
        }
    }
    bool offer(Spot spot, Distance walk) override {
        EXPECT_LE(walk, limit_);
        const auto found = std::ranges::find(all_, spot, &Candidate::spot);
        const auto index = static_cast<std::size_t>(found - all_.begin());
        const Distance score = walk + found->penalty;
        if (found->is_refused || score > limit_) return false;
        if (best_ && score == limit_ && index >= best_->index) return false;
        best_ = {index, walk};
        limit_ = score;
        return true;
    }
    [[nodiscard]] Distance limit() const override { return limit_; }
    [[nodiscard]] Box bounds() const override {
        constexpr int most = std::numeric_limits<int>::max();
        if (is_vague_) return {{-most, -most, -most}, {most, most, most}};
        Position low{most, most, most};
        Position high;
        for (const auto& [spot, penalty, is_refused] : all_) {
            if (is_refused) continue;
            const auto [x, y, z] = spot.at;
            low = {std::min(low.x, x), std::min(low.y, y), std::min(low.z, z)};
            high = {std::max(high.x, x), std::max(high.y, y), std::max(high.z, z)};
        }
        return {low, high};
    }

    [[nodiscard]] std::optional<Choice> best() const { return best_; }

    int chunks_listed = 0;

private:
    std::span<const Candidate> all_;
    Position from_;
    Distance limit_;
    bool is_vague_;
    std::optional<Choice> best_;
};

std::optional<Choice> choose(const Grid& grid, const Question& question, bool is_vague = false) {
    ListedTargets targets(question, is_vague);
    EXPECT_TRUE(grid.distances()->find_nearest(question.search, targets));
    return targets.best();
}

std::vector<Position> stands_of(const Grid& grid, Spot spot, Mover mover) {
    const auto open_stands = [&](bool beside) {
        std::vector<Position> stands;
        for (const Position offset : grid.stands(mover, beside)) {
            const bool counts = spot.access != Access::exactly || offset == Position{};
            if (counts && grid.is_open(spot.at + offset, mover)) stands.push_back(spot.at + offset);
        }
        return stands;
    };
    const std::vector<Position> stands = open_stands(spot.access == Access::beside);
    return stands.empty() && spot.access == Access::on_or_else_beside ? open_stands(true) : stands;
}

/// Dijkstra's search, in the units of `Distance`.
class PlainWalks {
public:
    PlainWalks(const PlainMap& map, const Grid& grid, const NearestSearch& search)
        : grid_(grid), mover_(search.mover), walks_(map.tiles.size(), no_way) {
        std::priority_queue<std::pair<Distance, Position>> open;
        const auto reach = [&](Position p, Distance walk) {
            Distance& known = walks_[map.size.index_of(p)];
            if (walk >= known || grid.area_at(p, mover_) != search.area) return;
            known = walk;
            open.emplace(-walk, p);
        };
        for (const Position start : stands_of(grid, search.from, mover_)) reach(start, 0);
        while (!open.empty()) {
            const Distance walk = -open.top().first;
            const Position p = open.top().second;
            open.pop();
            if (walk > walks_[map.size.index_of(p)]) continue;
            const auto step = [&](Position to, double length) {
                const Distance percent = std::lround(100 * length);
                const bool is_straight =
                    std::abs(100 * length - static_cast<double>(percent)) < 1e-9;
                const Distance diagonal =
                    std::lround(100 * length / std::numbers::sqrt2) * diagonal_distance;
                reach(to, walk + (is_straight ? percent : (diagonal + 99) / 100));
            };
            map.for_each_step(p, step, search.inwards);
        }
    }

    [[nodiscard]] Distance to(Spot spot) const {
        Distance walk = no_way;
        for (const Position stand : stands_of(grid_, spot, mover_)) {
            walk = std::min(walk, walks_[grid_.size().index_of(stand)]);
        }
        return walk;
    }

private:
    const Grid& grid_;
    Mover mover_;
    std::vector<Distance> walks_;
};

Distance with_tolerance(Distance walk) {
    return walk + walk * 15 / 100 + 4 * step_distance;
}

/// See `Grid::distances`.
bool is_within_promise(const PlainMap& map, Distance walk) {
    return walk <= 20 * step_distance || map.neighbours == 6 ||
           std::ranges::all_of(map.tiles, [](Tile tile) { return tile.discount == 0; });
}

Access any_access(Random& random) {
    return chance(random, 50) ? Access::on : static_cast<Access>(pick(random, 0, 3));
}

NearestSearch any_search(const PlainMap& map, const Grid& grid, Random& random) {
    NearestSearch search{.mover = map.mover, .inwards = chance(random, 40)};
    for (int i = 0; i < 20 && search.area == Area::none; ++i) {
        search.from = {map.any_position(random), any_access(random)};
        const std::vector<Position> stands = stands_of(grid, search.from, map.mover);
        if (!stands.empty()) search.area = grid.area_at(any_of(random, stands), map.mover);
    }
    return search;
}

/// The targets are few or many, and all over the map or in a few heaps.
std::vector<Candidate> any_candidates(const PlainMap& map, Random& random) {
    std::vector<Position> heaps(static_cast<std::size_t>(pick(random, 1, 3)));
    for (Position& heap : heaps) heap = map.any_position(random);
    const bool is_heaped = chance(random, 40);
    const int most_penalty = chance(random, 70) ? 0 : pick(random, 1, 3000);
    const int refused = chance(random, 70) ? 0 : pick(random, 1, 100);
    std::vector<Candidate> candidates;
    for (int left = pick(random, 1, chance(random, 60) ? 4 : 100); left > 0; --left) {
        const Position at =
            is_heaped ? any_of(random, heaps) + Position{pick(random, 0, 7), pick(random, 0, 7)}
                      : map.any_position(random);
        const auto is_there = [&](const Candidate& other) { return other.spot.at == at; };
        if (!map.size.contains(at) || std::ranges::any_of(candidates, is_there)) continue;
        candidates.push_back(
            {{at, any_access(random)}, pick(random, 0, most_penalty), chance(random, refused)});
    }
    return candidates;
}

void check_searches(const PlainMap& map, const Grid& grid, Random& random) {
    const Grid loaded = Grid::load(grid.save()).value();
    const NearestSearch search = any_search(map, grid, random);
    if (search.area == Area::none) return;
    const PlainWalks walks(map, grid, search);
    NearestSearch loaded_search = search;
    for (const Position stand : stands_of(grid, search.from, map.mover)) {
        if (grid.area_at(stand, map.mover) == search.area) {
            loaded_search.area = loaded.area_at(stand, map.mover);
        }
    }

    for (int i = 0; i < 30; ++i) {
        Question question{search, any_candidates(map, random)};
        Distance best = no_way;
        for (const auto& [spot, penalty, is_refused] : question.candidates) {
            if (!is_refused) best = std::min(best, walks.to(spot) + penalty);
        }
        if (chance(random, 20)) question.limit = pick(random, 0, 3000);
        if (chance(random, 20) && best != no_way) question.limit = best + pick(random, -1, 1);

        const std::optional<Choice> choice = choose(grid, question);
        const bool is_promised = is_within_promise(map, best);
        if (is_promised || question.limit == no_way) {
            ASSERT_EQ(choice.has_value(), best != no_way && best <= question.limit);
        }
        if (choice) {
            const Candidate& chosen = question.candidates[choice->index];
            ASSERT_GE(choice->walk, walks.to(chosen.spot));
            ASSERT_LT(choice->walk, no_way / 2);
            ASSERT_LE(walks.to(chosen.spot) + chosen.penalty,
                      is_promised ? with_tolerance(best) : no_way);
        }
        question.search = loaded_search;
        ASSERT_EQ(choose(loaded, question, true), choice);
    }
}

void check_lengths(const PlainMap& map, const Grid& grid, Random& random) {
    const Position from = map.any_position(random);
    const PlainWalks walks(map, grid,
                           {{from, Access::exactly}, map.mover, grid.area_at(from, map.mover)});
    for (int i = 0; i < 10; ++i) {
        const Position to = map.any_position(random);
        const Distance truth = walks.to({to, Access::exactly});
        const Distance length = grid.distances()->between(from, to, map.mover);
        ASSERT_GE(length, truth);
        ASSERT_LE(length, truth == no_way || !is_within_promise(map, truth)
                              ? no_way
                              : with_tolerance(truth));
    }
}

template <class MakeMap>
void check_maps(std::uint64_t count, MakeMap make_map) {
    for (std::uint64_t seed = 0; seed < seeds(count); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = make_map(seed, random);
        Grid grid = map.grid();
        for (int round = 0; round < 2; ++round) {
            ASSERT_NO_FATAL_FAILURE(check_searches(map, grid, random));
            if (round == 0) {
                for (int i = 0; i < 30; ++i) map.edit(random, grid);
            }
        }
        ASSERT_NO_FATAL_FAILURE(check_lengths(map, grid, random));
    }
}

PlainMap open_map(Size size) {
    return {size, std::vector<Tile>(static_cast<std::size_t>(size.tiles()))};
}

void add_ladders_and_links(PlainMap& map, Random& random) {
    for (int left = pick(random, 1, 12); left > 0 && map.size.levels > 1; --left) {
        const Position p = map.any_position(random);
        for (int z = 0; z < map.size.levels; ++z) map[{p.x, p.y, z}] = ladder;
    }
    for (int left = chance(random, 70) ? 0 : pick(random, 1, 4); left > 0; --left) {
        map.link(map.any_link(random));
    }
}

/// Rooms on a lattice. With few doors they make a maze. Some are slow, and some have ladders.
PlainMap rooms(Random& random, Size size) {
    PlainMap map = open_map(size);
    map.neighbours = chance(random, 25) ? 4 : 8;
    const int pitch = pick(random, 4, 20);
    const int door = chance(random, 50) ? pitch - 1 : pick(random, 1, 3);
    const int doors = pick(random, 55, 100);
    const int slow = chance(random, 60) ? 0 : 25;
    const auto paint = [&](Position corner, int width, int height, Tile tile) {
        for (int i = 0; i < width * height; ++i) {
            const Position p = corner + Position{i % width, i / width};
            if (size.contains(p)) map[p] = tile;
        }
    };
    map.for_each([&](Position p) {
        if (p.x % pitch != 0 || p.y % pitch != 0) return;
        const int cost = chance(random, slow) ? pick(random, 2, chance(random, 90) ? 5 : 255) : 1;
        paint(p, pitch, pitch, wall);
        paint(p + Position{1, 1}, pitch - 1, pitch - 1, {static_cast<std::uint8_t>(cost)});
        const int offset = pick(random, 1, pitch - door);
        if (chance(random, doors)) paint(p + Position{offset, 0}, door, 1, ground);
        if (chance(random, doors)) paint(p + Position{0, offset}, 1, door, ground);
    });
    add_ladders_and_links(map, random);
    return map;
}

TEST(Distances, AreWithinTheToleranceOnEveryKindOfMap) {
    check_maps(400,
               [](std::uint64_t seed, Random& random) { return any_map_for(seed, random, 50); });
}

TEST(Distances, AreWithinTheToleranceInRoomsAndMazes) {
    check_maps(40, [](std::uint64_t, Random& random) {
        return rooms(random, {70, 60, pick(random, 1, 3)});
    });
}

TEST(Distances, AreWithinTheToleranceOverLongWays) {
    check_maps(40, [](std::uint64_t seed, Random& random) {
        if (seed % 2 == 0) return rooms(random, {300, 50, pick(random, 1, 2)});
        PlainMap map = open_map({60, 300});
        for (int i = pick(random, 0, 3000); i > 0; --i) map[map.any_position(random)] = wall;
        if (chance(random, 30)) map.link(map.any_link(random));
        return map;
    });
}

/// One corridor that runs from side to side and back, all the way down.
PlainMap switchbacks(Size size, int pitch) {
    PlainMap map = open_map(size);
    map.for_each([&](Position p) {
        const int gap = p.y / pitch % 2 == 0 ? 0 : size.width - 1;
        if (p.y % pitch == pitch - 1 && p.x != gap) map[p] = wall;
    });
    return map;
}

TEST(Distances, AreWithinTheToleranceWhereWalksAreManyTimesTheLine) {
    check_maps(6, [](std::uint64_t, Random& random) {
        PlainMap map = switchbacks({pick(random, 150, 400), 40}, pick(random, 2, 5));
        if (chance(random, 30)) map.link(map.any_link(random));
        return map;
    });
}

TEST(Distances, DoNotFloodTheMapForOneFarTarget) {
    const auto chunks_listed = [](const Grid& grid, Position from, Position to) {
        const Question question{{{from}, {}, grid.area_at(from)}, {{{to}}}};
        ListedTargets targets(question, false);
        grid.distances()->find_nearest(question.search, targets);
        EXPECT_TRUE(targets.best());
        return targets.chunks_listed;
    };
    PlainMap map = open_map({400, 400, 3});
    map[{200, 9, 0}] = map[{200, 9, 1}] = ladder;
    map.link({{9, 300, 1}, {300, 300, 2}});
    EXPECT_LT(chunks_listed(map.grid(), {5, 5, 0}, {390, 390, 2}), 10);
    // The first 2,000 steps are flooded, in case another target is near.
    EXPECT_LT(chunks_listed(switchbacks({400, 400}, 4).grid(), {5, 5}, {390, 390}), 100);
}

TEST(Distances, AreWithinTheToleranceForTheLargestMovers) {
    check_maps(24, [](std::uint64_t, Random& random) {
        PlainMap map = open_map({50, 40, pick(random, 1, 2)});
        map.voxel = chance(random, 50);
        map.movers[0].size = pick(random, 4, max_mover_size);
        for (int i = 0; i < 10; ++i) map[map.any_position(random)] = wall;
        return map;
    });
}

TEST(Distances, AreExactInOpenGround) {
    Random random(1);
    const PlainMap map = open_map({200, 200});
    const Grid grid = map.grid();
    for (int i = 0; i < 200; ++i) {
        const Position from = map.any_position(random);
        const Position to = map.any_position(random);
        ASSERT_EQ(grid.distances()->between(from, to, {}),
                  StraightLine{diagonal_distance}.between(from, to));
    }
}

TEST(Distances, OfferEveryTargetOfATie) {
    const Grid grid = PlainMap::of({".......", "...#...", "...#...", "...#...", "......."}).grid();
    const NearestSearch search{{{2, 2}}, {}, grid.area_at({2, 2})};
    Question question{search, {{{{4, 1}}}, {{{4, 3}}}}};
    EXPECT_EQ(choose(grid, question), (Choice{0, 500}));
    std::ranges::reverse(question.candidates);
    EXPECT_EQ(choose(grid, question), (Choice{0, 500}));
}

TEST(Distances, FindNothingOffTheMapOrForAnUnknownMover) {
    Grid first = open_map({8, 8}).grid();
    const Distances* distances = first.distances();
    const Grid grid = std::move(first);
    EXPECT_EQ(grid.distances(), distances);
    EXPECT_EQ(distances->between({-1, 0}, {1, 1}, {}), no_way);
    EXPECT_EQ(distances->between({1, 1}, {1, 1, 1}, {}), no_way);
    EXPECT_EQ(distances->between({0, 0}, {1, 1}, Mover{200}), no_way);
    const Area area = grid.area_at({0, 0});
    EXPECT_FALSE(choose(grid, {{{{99, 99}}, {}, area}, {{{{1, 1}}}}}));
    EXPECT_FALSE(choose(grid, {{{{0, 0}}, Mover{1}, area}, {{{{1, 1}}}}}));
    EXPECT_FALSE(choose(grid, {{{{0, 0}}, {}, Area::none}, {{{{1, 1}}}}}));
}

std::vector<Question> many_questions(const PlainMap& map, const Grid& grid, Random& random) {
    std::vector<Question> questions(200);
    for (Question& question : questions) {
        question = {any_search(map, grid, random), any_candidates(map, random)};
    }
    return questions;
}

TEST(Distances, AllocateNothingOnceWarm) {
    Random random(2);
    const PlainMap map = rooms(random, {200, 60, 2});
    CountingResource memory;
    GridOptions options = map.options();
    options.memory = &memory;
    const Grid grid = Grid::create(options).value();
    const std::vector<Question> questions = many_questions(map, grid, random);
    for (const Question& question : questions) choose(grid, question);
    const std::size_t allocations = memory.allocations();
    for (const Question& question : questions) choose(grid, question);
    EXPECT_EQ(memory.allocations(), allocations);
}

TEST(Distances, AreTheSameFromManyThreads) {
    Random random(3);
    const PlainMap map = rooms(random, {200, 60, 2});
    const Grid grid = map.grid();
    const std::vector<Question> questions = many_questions(map, grid, random);
    using Choices = std::vector<std::optional<Choice>>;
    const auto answer = [&](Choices& choices) {
        for (const Question& question : questions) choices.push_back(choose(grid, question));
    };
    std::array<Choices, 4> answers;
    std::vector<std::thread> threads;
    threads.reserve(answers.size());
    for (Choices& choices : answers) threads.emplace_back(answer, std::ref(choices));
    for (std::thread& thread : threads) thread.join();
    Choices alone;
    answer(alone);
    for (const Choices& choices : answers) EXPECT_EQ(choices, alone);
}

}  // namespace
}  // namespace throng::nav
