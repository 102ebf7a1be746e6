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
        switch (event.kind) {
            case EventKind::join:
                EXPECT_TRUE(workers_.emplace(event.worker, Track{event.at}).second);
                break;
            case EventKind::moved:
                EXPECT_FALSE(walls_are_built_) << "a wall was finished on a worker";
                workers_.at(event.worker).at = event.at;
                break;
            case EventKind::step:
                follow_step(event);
                break;
            case EventKind::tile:
                follow_edit(event);
                break;
            case EventKind::done:
                EXPECT_LE(manhattan(workers_.at(event.worker).at, event.at), 1);
                EXPECT_GE(event.tick, workers_.at(event.worker).free_at);
                break;
        }
    }

    /// Removals have no event, so they are learnt from here. They come before all else that
    /// matters.
    void forget_all_but(const Snapshot& snapshot) {
        std::erase_if(workers_, [&](const auto& entry) {
            return !std::ranges::binary_search(snapshot.workers, entry.first, {},
                                               &Snapshot::Worker::id);
        });
    }

    void compare(const Snapshot& snapshot) const {
        EXPECT_TRUE(snapshot.tiles == map_.tiles);
        for (const Snapshot::Worker& worker : snapshot.workers) {
            EXPECT_EQ(worker.at, workers_.at(worker.id).at);
        }
    }

private:
    struct Track {
        Position at;
        Tick free_at = 0;
    };

    void follow_step(const Event& event) {
        Track& worker = workers_.at(event.worker);
        const double length = map_.step_length(worker.at, event.at);
        ASSERT_NE(length, no_way) << worker.at << " to " << event.at;
        EXPECT_GE(event.tick, worker.free_at);
        worker = {event.at, event.tick + static_cast<Tick>(length * busy_pace)};
    }

    void follow_edit(const Event& event) {
        const PlainMap::Areas before = walls_are_built_ ? map_.flood_fill() : PlainMap::Areas{};
        map_[event.at] = event.tile;
        if (!walls_are_built_ || event.tile.is_open()) return;
        const PlainMap::Areas after = map_.flood_fill();
        const auto size_after = [&](Position p) {
            const std::uint32_t i = map_.size.index_of(p);
            const bool was_connected =
                before.of_tile[i] == before.of_tile[map_.size.index_of(event.at)];
            return was_connected ? after.sizes[after.of_tile[i]] : -1;
        };
        std::int64_t largest = 0;
        map_.for_each([&](Position p) { largest = std::max(largest, size_after(p)); });
        for (const auto& [id, worker] : workers_) {
            EXPECT_TRUE(size_after(worker.at) == -1 || size_after(worker.at) == largest)
                << "worker " << id << " was walled in";
        }
    }

    PlainMap map_;
    bool walls_are_built_;
    std::map<std::uint64_t, Track> workers_;
};

void play(std::uint64_t seed, Totals& sum) {
    Random random(seed);
    const PlainMap map = PlainMap::random(random, 22);
    const bool with_edits = seed % 2 == 0;
    Colony colony = make_colony(map, busy_options(seed));
    make_busy(colony, random, pick(random, 1, 2), with_edits);
    Observer observer(map, !with_edits);
    while (colony.now() < 700 && !testing::Test::HasFailure()) {
        colony.tick();
        ASSERT_TRUE(succeeds(colony.audit())) << "at tick " << colony.now();
        const Snapshot snapshot = colony.snapshot();
        if (!with_edits) observer.forget_all_but(snapshot);
        for (const Event& event : colony.events()) observer.follow(event);
        observer.compare(snapshot);
    }
    sum.jobs_done += colony.totals().jobs_done;
    sum.units_hauled += colony.totals().units_hauled;
}

TEST(Colony, NothingIsLostAndNobodyPassesAWallWhateverHappens) {
    Totals sum;
    for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        play(seed, sum);
    }
    EXPECT_GT(sum.jobs_done, 2000);
    EXPECT_GT(sum.units_hauled, 1000);
}

}  // namespace
}  // namespace throng::colony
