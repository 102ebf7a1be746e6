// `./dev bench queries`: what a game pays to ask about a scenario's colony after 600 ticks, and to
// listen to it.
#include <fmt/format.h>

#include "harness.hpp"
#include "throng/core/random.hpp"
#include "throng/io/scenario.hpp"

namespace throng::bench {
namespace {

using namespace colony;

constexpr std::size_t questions = 1000;

/// Times one question about each of many things, drawn anew for every round so that few are in the
/// cache. `ask` returns the size of its answer.
template <class Thing, class Ask>
Contender asking(std::string name, const std::vector<Thing>& things, Ask ask) {
    return {std::move(name), [&things, ask, random = Random(1)]() mutable {
                std::vector<Thing> chosen(questions);
                for (Thing& thing : chosen)
                    thing = things[random.below(static_cast<std::uint32_t>(things.size()))];
                std::size_t found = 0;
                const double time = seconds([&] {
                    for (const Thing& thing : chosen) found += ask(thing);
                });
                require(found != 0, "the questions have answers");
                return 1e6 * time / questions;
            }};
}

void time_queries(const Colony& colony) {
    const nav::Size map = colony.grid().size();
    const Box everywhere{{}, {map.width, map.height, map.levels}};
    const std::vector<WorkerId> workers = colony.workers_in(everywhere);
    const std::vector<StackId> stacks = colony.stacks_in(everywhere);
    std::vector<JobId> plain_jobs;
    std::vector<JobId> walls;
    for (const JobId job : colony.jobs_in(everywhere))
        (colony.job(job)->becomes == nav::wall ? walls : plain_jobs).push_back(job);
    std::vector<Position> places;
    places.reserve(workers.size());
    for (const WorkerId worker : workers) places.push_back(colony.worker(worker)->at);

    const auto in_box = [&colony](std::int32_t side) {
        return [&colony, side](Position at) {
            return colony.workers_in(Box{at, at + Position{side - 1, side - 1}}).size();
        };
    };
    const auto job = [&](JobId id) { return colony.job(id)->sentence.size(); };
    const std::vector<Contender> queries{
        asking("worker", workers, [&](WorkerId id) { return colony.worker(id)->does.size(); }),
        asking("job", plain_jobs, job),
        asking("job that builds a wall", walls, job),
        asking("stack", stacks, [&](StackId id) { return colony.stack(id)->kind.size(); }),
        asking("tile", places, [&](Position at) { return colony.tile(at)->workers.size(); }),
        asking("workers_in 8 by 8", places, in_box(8)),
        asking("workers_in 64 by 64", places, in_box(64)),
        asking("jobs_in a radius of 8", places,
               [&](Position at) { return colony.jobs_in(Circle{at, 8}).size(); }),
        asking("nearest_job of one type", places,
               [&](Position at) { return colony.nearest_job({at, {}, "mine"}) != 0 ? 1U : 0U; }),
        asking("stock", places,
               [&](Position) { return static_cast<std::size_t>(colony.stock("ore")->total); })};
    print(fmt::format("{} workers and {} jobs", workers.size(), colony.totals().jobs_open), "µs",
          medians(5, queries));
}

/// Each contender runs the same ticks, on its own copy of the colony.
void time_subscriptions(const std::string& saved) {
    constexpr int ticks = 60;
    const auto listening = [&](std::string name, EventKinds events) {
        const auto colony =
            std::make_shared<Colony>(Colony::load(saved, {.events = events}).value());
        const auto run = [colony] {
            for (int i = 0; i < ticks; ++i) colony->tick();
        };
        return Contender{std::move(name), [run] { return 1e3 * seconds(run) / ticks; }};
    };
    print("A tick on one thread", "ms",
          medians(9, {listening("no events", {}), listening("default events", default_events),
                      listening("all events", all_events)}));
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
    using namespace throng;
    if (argc != 2) {
        fmt::print(stderr, "usage: bench_queries SCENARIO\n");
        return 2;
    }
    colony::Colony colony = io::Scenario::read(argv[1]).value().start().value();
    while (colony.now() < 600) colony.tick();
    bench::time_queries(colony);
    bench::time_subscriptions(colony.save());
}
