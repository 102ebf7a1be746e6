// `./dev bench saves`: what saving and loading a scenario's colony takes, after 600 ticks.
#include <fmt/format.h>

#include "harness.hpp"
#include "throng/io/save.hpp"
#include "throng/io/scenario.hpp"

int main(int argc, char** argv) {
    using namespace throng;
    using bench::seconds;
    if (argc != 3) {
        fmt::print(stderr, "usage: bench_saves SCENARIO SAVE\n");
        return 2;
    }
    const std::filesystem::path file = argv[2];
    colony::Colony colony = io::Scenario::read(argv[1]).value().start().value();
    while (colony.now() < 600) colony.tick();

    io::Autosaver autosaver;
    const auto autosave = [&] {
        const double held_up = seconds([&] { autosaver.save(colony, file); });
        autosaver.wait().value();
        return 1e3 * held_up;
    };
    const auto write = [&] { return 1e3 * seconds([&] { io::write_save(colony, file).value(); }); };
    const auto read = [&] {
        std::optional<io::SavedGame> game;
        const double time = seconds([&] { game = io::read_save(file).value(); });
        bench::require(game && game->colony.hash() == colony.hash(), "it loads what was saved");
        return 1e3 * time;
    };
    bench::print(
        fmt::format("{} workers and {} jobs", colony.totals().workers, colony.totals().jobs_open),
        "ms",
        bench::medians(
            5, {{"Autosaver::save", autosave}, {"write_save", write}, {"read_save", read}}));
    fmt::print("The file has {} bytes, of {} before compression.\n", file_size(file),
               colony.save().size());
}
