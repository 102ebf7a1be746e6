// Builds and digs random shapes on voxel ground, while the game meddles, saves and loads.
#include "building_site.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::colony {
namespace {

/// Returns a few boxes, some hollow and some in the air, of which parts may have no support.
std::vector<Position> random_blocks(Random& random, nav::Size map) {
    std::set<Position> blocks;
    for (int boxes = pick(random, 1, 4); boxes > 0; --boxes) {
        const Position low{pick(random, 2, 6), pick(random, 2, 6),
                           chance(random, 65) ? 0 : pick(random, 1, 4)};
        const Position high =
            low + Position{pick(random, 0, 3), pick(random, 0, 3), pick(random, 0, 6)};
        for (const Position p : chance(random, 50) ? solid({low, high}) : hollow({low, high})) {
            if (map.contains(p)) blocks.insert(p);
        }
    }
    std::vector<Position> shuffled(blocks.begin(), blocks.end());
    for (std::size_t i = shuffled.size(); i > 1; --i)
        std::swap(shuffled[i - 1], shuffled[random.below(static_cast<std::uint32_t>(i))]);
    return shuffled;
}

/// Takes out of what is wanted the blocks that nothing will ever hold up, and returns their number.
std::int64_t give_up_hanging_blocks(BuildingSite& site) {
    PlainMap& wanted = site.wanted;
    std::set<Position> held;
    const std::function<void(Position)> hold = [&](Position p) {
        if (!wanted.size.contains(p) || wanted[p].is_open() || !held.insert(p).second) return;
        for (const Position side : {Position{1}, {-1}, {0, 1}, {0, -1}, {0, 0, 1}, {0, 0, -1}})
            hold(p + side);
    };
    wanted.for_each([&](Position p) {
        if (p.z == 0 || !site.colony.grid().tile(p).is_open()) hold(p);
    });
    std::int64_t hanging = 0;
    wanted.for_each([&](Position p) {
        if (wanted[p].is_open() || held.contains(p)) return;
        wanted[p] = nav::ground;
        ++hanging;
    });
    return hanging;
}

/// Does something that a game might do in the middle of building.
void meddle(BuildingSite& site, Random& random, const Workers& builder) {
    Colony& colony = site.colony;
    const auto any_of = [&](const auto& all) {
        return all[random.below(static_cast<std::uint32_t>(all.size()))];
    };
    const std::vector<JobId> jobs = colony.jobs_in(whole_site);
    const std::vector<Position> scaffold = site.scaffold();
    const int choice = pick(random, 0, 4);
    if (choice <= 1 && !jobs.empty()) {
        const JobView job = colony.job(choice == 0 ? any_of(jobs) : jobs.back()).value();
        if (!job.is_scaffold)
            site.wanted[job.at] = colony.grid().tile(job.at).is_open() ? nav::ground : nav::wall;
        colony.apply(Cancel{.job = job.id}).value();
    } else if (choice == 2) {
        colony.apply(RemoveWorker{any_of(colony.workers_in(whole_site))}).value();
        site.run(pick(random, 0, 40));
        site.hire(builder);
    } else if (choice == 3) {
        colony.apply(Interrupt{any_of(colony.workers_in(whole_site)), pick(random, 0, 60)}).value();
    } else if (!scaffold.empty()) {
        site.edit(any_of(scaffold), nav::ground);
    }
}

void build_random_shape(std::uint64_t seed, Executor& threads) {
    Random random(seed);
    const bool has_minds = chance(random, 30);
    PlainMap map = open_air({12, 12, 9});
    std::vector<Position> rock;
    if (chance(random, 30)) rock = random_blocks(random, map.size);
    for (const Position p : rock) map[p] = nav::wall;
    BuildingSite site(map, has_minds ? with_rest() : ColonyOptions{});
    site.takes_stone = chance(random, 40);
    site.bring_stone(500);
    const Workers builder{.needs = has_minds ? std::vector<std::string>{"rest"}
                                             : std::vector<std::string>{}};
    for (int builders = pick(random, 1, 5); builders > 0; --builders) site.hire(builder);
    rock.empty() ? site.order(random_blocks(random, map.size)) : site.order(rock, nav::ground);

    for (int round = 0; round < 8; ++round) {
        meddle(site, random, builder);
        Colony loaded =
            Colony::load(site.colony.save(),
                         {.executor = round % 2 == 0 ? &threads : nullptr, .events = all_events})
                .value();
        for (int ticks = pick(random, 1, 70); ticks > 0; --ticks) {
            site.tick();
            loaded.tick();
        }
        ASSERT_EQ(loaded.hash(), site.colony.hash()) << "at tick " << loaded.now();
        site.colony = std::move(loaded);
    }
    site.finish(give_up_hanging_blocks(site));
    const Tick settled = site.colony.now();
    site.run(150);
    EXPECT_LT(site.last_job_event, settled);
}

TEST(Scaffolds, RandomShapesAreFinishedWhateverTheGameDoesMeanwhile) {
    Scheduler scheduler({.threads = 2});
    for (std::uint64_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        build_random_shape(seed, scheduler);
    }
}

}  // namespace
}  // namespace throng::colony
