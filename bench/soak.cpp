// `./dev bench soak [TICKS]`: whether memory stays flat and the audit holds under constant churn.
#include <fmt/format.h>

#include "harness.hpp"
#include "metered_resource.hpp"
#include "throng/colony/colony.hpp"
#include "throng/core/random.hpp"
#include "throng/tasks/scheduler.hpp"

namespace {

using namespace throng;
using namespace throng::colony;

constexpr int side = 256;
constexpr Tick audit_every = 1'000;
constexpr Tick tenths = 10;

/// More is wanted than is made, so that items do not pile up. What is not done in time is
/// cancelled.
void found(Colony& colony) {
    const auto repeat = [&](const Command& command, Tick every, Tick first = 0) {
        colony.submit(command, {first, every}).value();
    };
    const auto some = [](std::int64_t count) { return Placement{.count = count}; };
    repeat(Workers{.where = some(2'000), .does = {"gather", "haul"}}, 0);
    repeat(Workers{.where = some(1'000), .does = {"haul", "craft"}}, 0);
    repeat(Workers{.where = some(1'000), .does = {"build", "mine", "haul"}}, 0);
    repeat(Workers{.where = some(1'000), .does = {"craft", "haul"}, .needs = {"hunger"}}, 0);
    repeat(Jobs{.where = some(12), .type = "gather", .makes = {{"ore"}}}, 6);
    repeat(Jobs{.where = some(5'000), .type = "gather", .work = 300}, 20'000);
    repeat(Jobs{.where = some(8), .type = "craft", .needs = {{"ore", 2}}, .makes = {{"bar"}}}, 6);
    repeat(Jobs{.where = some(6), .type = "craft", .needs = {{"bar"}}}, 6);
    repeat(Jobs{.where = some(1), .type = "craft", .min_workers = 2}, 60);
    repeat(Jobs{.where = some(2), .type = "build", .needs = {{"bar"}}, .becomes = nav::wall}, 6);
    repeat(Jobs{.where = some(2), .type = "mine", .becomes = nav::ground}, 6);
    for (int y = 0; y < side; ++y) repeat(Edit{{Position{side / 2, y}}, nav::wall}, 5'000);
    repeat(Edit{{Position{side / 2, side / 2}}, nav::ground}, 120);
    repeat(Edit{{Position{side / 2, side / 2}}, nav::wall}, 120, 60);
    repeat(Stockpile{some(200)}, 3'000);
    repeat(RemoveStockpiles{{.area = Rectangle{0, 0, side, side}}}, 9'000, 8'999);
}

/// Commands that come once, as a player's do.
void meddle(Colony& colony, Random& random) {
    const Tick now = colony.now();
    if (now % 30 == 0) {
        const Rectangle band{0, static_cast<int>(random.below(side - 3)), side, 4};
        colony.submit(Cancel{.where = {.area = band}}).value();
    }
    if (now % 1'000 == 0) {
        const std::string guest = std::to_string(now);
        colony.submit(Workers{.name = guest, .does = {"haul", "gather"}}).value();
        colony.submit(Interrupt{guest, 50}, {now + 500}).value();
        colony.submit(RemoveWorker{guest}, {now + 5'000}).value();
    }
}

}  // namespace

int main(int argc, char** argv) {
    const Tick ticks = argc == 2 ? std::strtoll(argv[1], nullptr, 10) : 1'000'000;
    if (argc > 2 || ticks < tenths * audit_every || ticks % (tenths * audit_every) != 0) {
        fmt::print(stderr, "usage: bench_soak [TICKS, a multiple of 10000]\n");
        return 2;
    }
    bench::MeteredResource memory;
    Scheduler scheduler;
    Colony colony = Colony::create({.map = {.size = {side, side}},
                                    .kinds = {{"ore"}, {"bar"}},
                                    .behaviour = {.needs = {{.name = "hunger", .ticks = 3'000}}},
                                    .publish = true,
                                    .executor = &scheduler,
                                    .memory = &memory})
                        .value();
    found(colony);

    Random random(1);
    std::size_t halfway = 0;
    fmt::print("{:>10}{:>12}{:>12}{:>10}\n", "tick", "jobs done", "jobs open", "KiB");
    while (colony.now() < ticks) {
        meddle(colony, random);
        colony.tick();
        if (colony.now() % audit_every == 0) colony.audit().value();
        if (colony.now() % (ticks / tenths) != 0) continue;
        fmt::print("{:>10}{:>12}{:>12}{:>10}\n", colony.now(), colony.totals().jobs_done,
                   colony.totals().jobs_open, memory.bytes / 1024);
        std::fflush(stdout);
        if (colony.now() == ticks / 2) halfway = memory.bytes;
    }
    bench::require(memory.bytes <= halfway + halfway / 20, "memory grows by under 5% in a half");
}
