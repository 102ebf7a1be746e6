#include <functional>
#include <set>

#include "world.hpp"

namespace throng::colony {
namespace {

struct Variant {
    std::vector<std::string_view> rows{"..........", ".........."};
    ColonyOptions options{.kinds = {{"log", {"wood"}}, {"ore"}}};
    Workers worker{at(0, 0), "ada", {"craft", "haul"}};
    Items items{at(2, 0), "log", 4};
    Stockpile stockpile{at(5, 1)};
    Jobs job{.where = at(9, 0),
             .name = "chair",
             .type = "craft",
             .needs = {{"log", 2}},
             .makes = {{"ore", 1}}};
    Tick job_tick = 0;
    Command later = Edit{at(7, 1), nav::wall};
    Schedule schedule{.tick = 500};
    Tick ticks = 50;

    [[nodiscard]] std::uint64_t hash() const {
        TestColony world(rows, options);
        for (const Command& command : {Command{worker}, Command{items}, Command{stockpile}}) {
            world.add(command);
        }
        world.add(job, job_tick);
        world.add(later, schedule.tick, schedule.every);
        world.run_to(ticks);
        return world.colony.hash();
    }
};

TEST(Hash, DiffersWhenAnyStateDiffers) {
    const std::vector<std::function<void(Variant&)>> changes{
        [](Variant& s) { s.ticks = 51; },
        [](Variant& s) { s.rows[1] = ".........#"; },
        [](Variant& s) { s.rows[1] = ".........2"; },
        [](Variant& s) { s.rows[1] = ".........H"; },
        [](Variant& s) { s.options.seed = 1; },
        [](Variant& s) { s.options.ageing = 900; },
        [](Variant& s) { s.options.limits.jobs = 900; },
        [](Variant& s) { s.options.kinds[1].tags = {"wood"}; },
        [](Variant& s) { s.worker.where = at(0, 1); },
        [](Variant& s) { s.worker.name = "bo"; },
        [](Variant& s) { s.worker.does = {"craft"}; },
        [](Variant& s) { s.worker.ticks_per_tile = 16; },
        [](Variant& s) { s.worker.carry = 11; },
        [](Variant& s) { s.items.quantity = 5; },
        [](Variant& s) { s.items.where = at(1, 0); },
        [](Variant& s) { s.stockpile.where = at(6, 1); },
        [](Variant& s) { s.stockpile.accepts = {"log"}; },
        [](Variant& s) { s.stockpile.capacity = 51; },
        [](Variant& s) { s.stockpile.priority = 1; },
        [](Variant& s) { s.job.where = at(8, 0); },
        [](Variant& s) { s.job.name = "stool"; },
        [](Variant& s) { s.job.work = 61; },
        [](Variant& s) { s.job.priority = 1; },
        [](Variant& s) { s.job.needs[0].quantity = 3; },
        [](Variant& s) { s.job.makes[0].quantity = 2; },
        [](Variant& s) { s.job.becomes = nav::ladder; },
        [](Variant& s) { s.job.keep = 1; },
        [](Variant& s) { s.job.after = {"table"}; },
        [](Variant& s) { s.job_tick = 1; },
        [](Variant& s) { s.later = Edit{at(7, 0), nav::wall}; },
        [](Variant& s) { s.later = Edit{at(7, 1), nav::ladder}; },
        [](Variant& s) { s.schedule.tick = 501; },
        [](Variant& s) { s.schedule.every = 9; },
        [](Variant& s) {
            std::tie(s.later, s.schedule.tick) = std::pair(Interrupt{"ada", 400}, 40);
        },
        [](Variant& s) {
            std::tie(s.later, s.schedule.tick) = std::pair(Interrupt{"ada", 401}, 40);
        },
    };
    std::set<std::uint64_t> seen{Variant{}.hash()};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        Variant setup;
        changes[i](setup);
        EXPECT_TRUE(seen.insert(setup.hash()).second) << "change " << i;
    }
}

TEST(Hash, IgnoresWhatIsOnlyWatched) {
    Variant watched;
    watched.options.step_events = true;
    EXPECT_EQ(watched.hash(), Variant{}.hash());
}

}  // namespace
}  // namespace throng::colony
