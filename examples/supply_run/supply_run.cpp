// A game with only a board gets full loads: one trip brings the bricks for three walls. Walking and
// working take no time here.
#include <array>
#include <iostream>

#include "throng/jobs/board.hpp"

namespace {

using namespace throng;
using namespace throng::jobs;

constexpr JobType building{0};
constexpr Kind brick{0};
constexpr WorkerId mason{1};
constexpr StackId kiln{1};

struct Game {
    Board board;
    Position at{};
    Units load = 0;
    std::optional<Step> next{};
    std::uint64_t stacks = 1;
    int trips = 0;
    int walls = 0;

    void put_down_load() {
        if (load != 0) board.set_stack(StackId{++stacks}, {at, brick, load}).value();
        load = 0;
    }

    void take_changes() {
        while (const std::optional<Change> change = board.take_change()) {
            next = change->step;
            if (next) continue;
            put_down_load();  // This is also how a supply run ends.
            board.request_work(mason, at).value();
        }
    }

    void do_step(const Step step) {
        at = step.at;
        const Progress progress = board.report(step.ticket);
        if (!progress.accepted) return;
        if (step.action == Action::fetch) {
            load += step.quantity;
            if (step.stack == kiln) ++trips;
        } else if (step.action == Action::work) {
            load = 0;
            ++walls;
        }
        next = progress.next;
        if (!next) board.request_work(mason, at).value();
    }

    void tick() {
        for (const Step& first : board.step()) next = first;
        if (next) do_step(*next);
        take_changes();
    }
};

}  // namespace

int main() {
    Game game;
    game.board.set_worker(mason, {.does = std::array{building}, .carry = 10}).value();
    game.board.request_work(mason, game.at).value();
    game.board.set_stack(kiln, {.at = {0, 0}, .kind = brick, .quantity = 20}).value();
    for (const std::int32_t y : {1, 2, 3}) {
        const JobId wall{static_cast<std::uint64_t>(y)};
        game.board
            .post(wall, {.type = building, .at = {40, y}, .needs = std::array{Need{brick, 3}}})
            .value();
    }

    for (int tick = 0; tick < 20; ++tick) game.tick();
    std::cout << game.walls << " walls from " << game.trips << " trip to the kiln\n";
}
