// For `./dev bench colony stalls`: runs a scenario, and prints the milliseconds of each tick as a
// JSON list. The time of a tick includes what a game would do beside it for the mode.
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "harness.hpp"
#include "throng/io/save.hpp"
#include "throng/io/scenario.hpp"
#include "throng/tasks/scheduler.hpp"

int main(int argc, char** argv) {
    using namespace throng;
    constexpr colony::Tick ticks_between_saves = 600;
    const std::vector<std::string> words(argv, argv + argc);
    if (words.size() != 5) {
        fmt::print(stderr,
                   "usage: bench_tick_times SCENARIO TICKS THREADS plain|snapshots|autosave\n");
        return 2;
    }
    const std::filesystem::path scenario = words[1];
    const colony::Tick ticks = std::stoll(words[2]);
    const bool publishes = words[4] == "snapshots";
    const bool saves = words[4] == "autosave";

    Scheduler scheduler({.threads = static_cast<unsigned>(std::stoul(words[3]))});
    colony::Colony colony = io::Scenario::read(scenario)
                                .value()
                                .start({.executor = &scheduler, .publish = publishes})
                                .value();
    io::Autosaver autosaver;
    colony::Snapshot drawn;
    std::vector<double> times;
    while (colony.now() < ticks) {
        times.push_back(
            1e3 * bench::seconds([&] {
                if (saves && colony.now() % ticks_between_saves == 0 && colony.now() != 0)
                    autosaver.save(colony,
                                   std::filesystem::path(scenario).replace_extension("save"));
                colony.tick();
                if (publishes) drawn = colony.snapshot();
            }));
    }
    autosaver.wait().value();
    fmt::print("[{:.4f}]\n", fmt::join(times, ", "));
}
