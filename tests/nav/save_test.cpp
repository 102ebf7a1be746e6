// A game that is built on the single modules takes the same steps whether or not it is loaded.
#include <fstream>
#include <sstream>

#include "support/plain_map.hpp"
#include "throng/core/detail/archive.hpp"
#include "throng/nav/flow_field.hpp"
#include "throng/nav/path_service.hpp"
#include "throng/nav/pursuit.hpp"

namespace throng::nav {
namespace {

struct SavedGame {
    std::string grid;
    std::string overlay;
    std::string service;
    std::vector<std::string> pursuits;
};

/// Requests, releases, hunts and edits, at random.
class NavGame {
public:
    explicit NavGame(std::uint64_t seed)
        : random_(seed),
          map_(seed % 4 == 0 ? PlainMap::forest(random_, 150)
                             : any_map_for(seed, random_, seed % 4 == 1 ? 130 : 50)),
          edit_chance_(seed % 3 == 0 ? 5 : 60),
          grid_(map_.grid()),
          overlay_(grid_),
          service_(grid_, {.expansions_a_step = pick(random_, 20, 400), .searches = 3}),
          finder_(grid_) {
        for (std::size_t i = 0; i < hunters_.size(); ++i) {
            hunters_.at(i) = map_.any_open_position(random_);
            pursuits_.emplace_back(grid_, PursuitOptions{.range = static_cast<int>(3 * i),
                                                         .fast = i == 0,
                                                         .mover = map_.mover,
                                                         .away = i == 2,
                                                         .costs = costs_of(i)});
        }
    }

    /// Returns all that the game can see of the tick.
    std::vector<std::int64_t> tick() {
        std::vector<std::int64_t> seen;
        if (chance(random_, 50)) request();
        if (!tickets_.empty() && chance(random_, 15))
            seen.push_back(int{!service_.release(any_of(random_, tickets_))});
        for (const auto& [ticket, kind] : service_.step()) {
            seen.insert(seen.end(), {ticket.index, ticket.generation, static_cast<int>(kind)});
        }
        for (const PathTicket ticket : tickets_) {
            const Result<Path> path = service_.path(ticket);
            if (!path) continue;
            seen.insert(seen.end(),
                        {int{path->reached}, path->expansions, std::llround(path->length() * 1e6)});
            for (const Position tile : path->tiles) seen.push_back(map_.size.index_of(tile));
            service_.set_progress(ticket, path->tiles.size() / 3).value();
        }
        const Position next = prey_ + Position{pick(random_, -1, 1), pick(random_, -1, 1)};
        if (map_.size.contains(next)) prey_ = next;
        for (std::size_t i = 0; i < hunters_.size(); ++i) {
            const Chase chase = pursuits_[i].step(finder_, hunters_.at(i), prey_).value();
            hunters_.at(i) = chase.next;
            seen.insert(seen.end(), {map_.size.index_of(chase.next), int{chase.has_searched}});
        }
        if (chance(random_, edit_chance_))
            service_.map_changed(map_.edit(random_, grid_).front().min);
        if (chance(random_, edit_chance_ / 2)) map_.edit(random_, overlay_);
        return seen;
    }

    [[nodiscard]] SavedGame save() const {
        SavedGame saved{
            grid_.save(), overlay_.save(), service_.save(std::array{&overlay_}).value(), {}};
        for (const Pursuit& pursuit : pursuits_) saved.pursuits.push_back(pursuit.save());
        return saved;
    }

    void load(const SavedGame& saved) {
        grid_ = Grid::load(saved.grid).value();
        finder_ = Pathfinder(grid_);
        overlay_ = CostOverlay::load(grid_, saved.overlay).value();
        service_ = load_service(saved.service).value();
        for (std::size_t i = 0; i < pursuits_.size(); ++i)
            pursuits_[i] = Pursuit::load(grid_, saved.pursuits[i], costs_of(i)).value();
    }
    [[nodiscard]] Result<PathService> load_service(std::string_view saved) const {
        return PathService::load(grid_, saved, {}, std::array{&overlay_});
    }

private:
    [[nodiscard]] const CostOverlay* costs_of(std::size_t hunter) const {
        return hunter == 1 ? &overlay_ : nullptr;
    }

    void request() {
        const std::array targets{map_.any_open_position(random_), map_.any_position(random_)};
        const PathQuery query{.from = map_.any_open_position(random_),
                              .closest = true,
                              .fast = chance(random_, 50),
                              .range = chance(random_, 70) ? 0 : 5,
                              .any_of = std::span(targets).first(chance(random_, 70) ? 1 : 2),
                              .mover = map_.mover,
                              .costs = chance(random_, 20) ? &overlay_ : nullptr};
        tickets_.push_back(service_.request(query, pick(random_, 0, 4) / 4).value());
    }

    Random random_;
    PlainMap map_;
    int edit_chance_;
    Grid grid_;
    CostOverlay overlay_;
    PathService service_;
    Pathfinder finder_;
    std::vector<Pursuit> pursuits_;
    std::array<Position, 3> hunters_;
    Position prey_;
    std::vector<PathTicket> tickets_;
};

TEST(NavSaves, AGameThatIsLoadedEveryFewTicksTakesTheSameSteps) {
    for (std::uint64_t seed = 0; seed < seeds(60); ++seed) {
        SCOPED_TRACE(seed);
        NavGame played(seed);
        NavGame loaded(seed);
        for (std::uint64_t tick = 0; tick < 90; ++tick) {
            ASSERT_EQ(loaded.tick(), played.tick()) << tick;
            if ((tick + seed) % 3 != 0) continue;
            const SavedGame saved = loaded.save();
            const SavedGame expected = played.save();
            ASSERT_TRUE(saved.service == expected.service) << tick;
            ASSERT_TRUE(saved.pursuits == expected.pursuits) << tick;
            ASSERT_TRUE(saved.grid == expected.grid && saved.overlay == expected.overlay) << tick;
            loaded.load(saved);
        }
    }
}

TEST(NavSaves, ChangedBytesWithAMendedChecksumGiveAnErrorOrAServiceThatFinishes) {
    int refused = 0;
    for (std::uint64_t seed = 0; seed < seeds(24); ++seed) {
        NavGame game(seed);
        for (int tick = 0; tick < 12; ++tick) game.tick();
        const std::string saved = game.save().service;
        Random random(seed);
        for (int trial = 0; trial < 60; ++trial) {
            std::string bytes = saved.substr(0, saved.size() - sizeof(std::uint64_t));
            char& byte = any_of(random, bytes);
            byte = static_cast<char>(byte ^ 1 << pick(random, 0, 6));
            detail::Writer out(std::pmr::get_default_resource());
            out.append(bytes);
            Result<PathService> service = game.load_service(out.seal());
            refused += int{!service};
            for (int left = 100'000; service && service->pending() > 0; --left) {
                ASSERT_GT(left, 0) << seed << ' ' << trial;
                service->step();
            }
        }
    }
    EXPECT_GT(refused, 50);
}

/// They are of a forest with a road and a ladder, in the middle of searches of every kind.
TEST(NavSaves, RecordsOfVersion1GoOn) {
    const auto fixture = [](const std::string& name) {
        std::ostringstream bytes;
        bytes << std::ifstream(THRONG_SOURCE_DIR "/tests/formats/wood-" + name, std::ios::binary)
                     .rdbuf();
        return bytes.str();
    };
    const Grid grid = Grid::load(fixture("2.grid")).value();
    EXPECT_EQ(grid.tile({0, 5}), road);
    const CostOverlay overlay = CostOverlay::load(grid, fixture("1.overlay")).value();
    EXPECT_EQ(overlay.at({30, 3}), 250);

    PathService service =
        PathService::load(grid, fixture("1.service"), {}, std::array{&overlay}).value();
    ASSERT_EQ(service.pending(), 5U);
    for (int left = 10'000; left > 0 && service.pending() > 0; --left) service.step();
    for (std::uint32_t slot = 0; slot < 6; ++slot)
        EXPECT_TRUE(service.path({slot, 1}).value().reached);

    Pathfinder finder(grid);
    const Chase chase =
        Pursuit::load(grid, fixture("1.pursuit"), &overlay)->step(finder, {0, 5}, {89, 5}).value();
    EXPECT_EQ(chase.next, (Position{1, 5}));
    EXPECT_FALSE(chase.has_searched);
    const FlowField field = FlowField::load(grid, fixture("1.field")).value();
    EXPECT_TRUE(field.is_stale());
    EXPECT_EQ(field.length({4, 5}), 2);
}

TEST(NavSaves, TheWrongMapOrOverlayIsAnError) {
    Grid grid = Grid::create({.size = {9, 9}}).value();
    const Grid wider = Grid::create({.size = {10, 9}}).value();
    const CostOverlay overlay(grid);
    PathService service(grid);
    service.request({.to = {8, 8}, .costs = &overlay}).value();
    EXPECT_TRUE(fails_with(service.save(), "not in 'overlays'"));
    const std::string paths = service.save(std::array{&overlay}).value();
    Pathfinder finder(grid);
    Pursuit pursuit(grid);
    pursuit.step(finder, {0, 0}, {8, 0}).value();
    const std::string hunt = pursuit.save();
    FlowField field(grid);
    field.build({.costs = &overlay}).value();

    EXPECT_TRUE(fails_with(PathService::load(grid, paths), "'overlays' has none there"));
    EXPECT_TRUE(fails_with(Pursuit::load(grid, hunt, &overlay), "without a cost overlay"));
    EXPECT_TRUE(fails_with(FlowField::load(grid, field.save()), "with a cost overlay"));
    EXPECT_TRUE(fails_with(CostOverlay::load(wider, overlay.save()),
                           "a map of 9 by 9, but the grid is 10 by 9"));
    EXPECT_TRUE(fails_with(Pursuit::load(grid, paths), "pursuit"));
    Pathfinder stranger(wider);
    EXPECT_TRUE(fails_with(pursuit.step(stranger, {0, 0}, {8, 0}), "for another grid"));
    grid.set({4, 0}, wall).value();
    EXPECT_TRUE(
        fails_with(PathService::load(grid, paths, {}, std::array{&overlay}), "another map"));
    EXPECT_TRUE(fails_with(Pursuit::load(grid, hunt), "another map"));
}

}  // namespace
}  // namespace throng::nav
