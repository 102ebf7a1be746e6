// Random colonies, audited after each tick and followed from outside through their events alone.
#include <map>

#include "busy.hpp"

namespace throng::colony {
namespace {

class Observer {
public:
    Observer(PlainMap map, bool walls_are_built)
        : map_(std::move(map)), walls_are_built_(walls_are_built) {}

    void follow(const Event& event) {
        if (event.kind == EventKind::join) movers_[event.worker] = event.mover;
        map_.mover = movers_[event.worker];
        switch (event.kind) {
            case EventKind::join:
                EXPECT_TRUE(workers_.emplace(event.worker, Track{event.at}).second);
                break;
            case EventKind::left:
                EXPECT_EQ(workers_.erase(event.worker), 1U);
                break;
            case EventKind::moved:
                EXPECT_TRUE(!walls_are_built_ || map_.cost(workers_.at(event.worker).at) != 0)
                    << "a wall was finished on a worker";
                workers_.at(event.worker).at = event.at;
                break;
            case EventKind::step:
                follow_step(event);
                break;
            case EventKind::tile:
                follow_edit(event);
                break;
            case EventKind::done:
                EXPECT_TRUE(reaches(workers_.at(event.worker).at, event.at));
                EXPECT_GE(event.tick, workers_.at(event.worker).free_at);
                break;
            default:
                break;
        }
    }

    void compare(const Snapshot& snapshot) const {
        EXPECT_TRUE(std::ranges::equal(snapshot.tiles, map_.tiles));
        for (const Snapshot::Worker& worker : snapshot.workers) {
            EXPECT_EQ(worker.at, workers_.at(worker.id).at);
        }
    }

private:
    struct Track {
        Position at;
        Tick free_at = 0;
    };

    [[nodiscard]] bool reaches(Position stand, Position tile) const {
        return map_.is_beside(stand, tile) ||
               map_.covers_any(stand, [&](Position p) { return p == tile; });
    }

    void follow_step(const Event& event) {
        Track& worker = workers_.at(event.worker);
        const double length = map_.step_length(worker.at, event.at);
        ASSERT_NE(length, no_path) << worker.at << " to " << event.at;
        EXPECT_GE(event.tick, worker.free_at);
        worker = {event.at, event.tick + static_cast<Tick>(length * busy_pace)};
    }

    void follow_edit(const Event& event) {
        PlainMap before = map_;
        map_[event.at] = event.tile;
        if (!walls_are_built_ || event.tile.is_open()) return;
        for (std::size_t mover = 0; mover < map_.movers.size(); ++mover) {
            before.mover = map_.mover = static_cast<Mover>(mover);
            expect_nobody_walled_in(before.flood_fill(), map_.flood_fill());
        }
    }

    void expect_nobody_walled_in(const PlainMap::Areas& before, const PlainMap::Areas& after) {
        std::map<std::pair<std::size_t, std::size_t>, std::int64_t> parts;  // By both areas.
        std::vector<std::int64_t> largest(before.sizes.size());
        for (std::size_t i = 0; i < map_.tiles.size(); ++i) {
            if (after.of_tile[i] == 0) continue;
            std::int64_t& most = largest[before.of_tile[i]];
            most = std::max(most, ++parts[{before.of_tile[i], after.of_tile[i]}]);
        }
        for (const auto& [id, worker] : workers_) {
            if (movers_[id] != map_.mover) continue;
            const std::uint32_t i = map_.size.index_of(worker.at);
            EXPECT_EQ((parts[{before.of_tile[i], after.of_tile[i]}]), largest[before.of_tile[i]])
                << "worker " << id << " was walled in";
        }
    }

    PlainMap map_;
    bool walls_are_built_;
    std::map<std::uint64_t, Track> workers_;
    std::map<std::uint64_t, Mover> movers_;
};

void play(std::uint64_t seed, bool with_minds, Totals& sum) {
    Random random(seed);
    const PlainMap map = map_for(seed / 2, random, 22);
    const bool with_edits = seed % 2 == 0;
    ColonyOptions options = busy_options(seed);
    options.events = default_events | EventKinds{EventKind::left};
    if (with_minds) options.behaviour = busy_behaviour(seed);
    Colony colony = make_colony(map, options);
    if (seed % 20 > 16) make_large(colony);
    make_busy(colony, random, pick(random, 1, 2), with_edits, with_minds);
    Observer observer(map, !with_edits);
    while (colony.now() < 700 && !testing::Test::HasFailure()) {
        colony.tick();
        ASSERT_TRUE(succeeds(colony.audit())) << "at tick " << colony.now();
        const Snapshot snapshot = colony.snapshot();
        for (const Event& event : colony.events()) observer.follow(event);
        observer.compare(snapshot);
    }
    sum.jobs_done += colony.totals().jobs_done;
    sum.units_hauled += colony.totals().units_hauled;
    EXPECT_EQ(colony.totals().faults, 0);
}

TEST(Colony, NothingIsLostAndNobodyPassesAWallWhateverHappens) {
    Totals sum;
    for (std::uint64_t seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        play(seed, false, sum);
    }
    EXPECT_GT(sum.jobs_done, 2000);
    EXPECT_GT(sum.units_hauled, static_cast<Units>(seeds(1000)));
}

TEST(Colony, NothingIsLostWhateverMindsDo) {
    Totals sum;
    for (std::uint64_t seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        play(seed, true, sum);
    }
    EXPECT_GT(sum.jobs_done, 700);
    EXPECT_GT(sum.units_hauled, 300);
}

}  // namespace
}  // namespace throng::colony
