// jobs by itself, in a game that owns its entities. Walking and working take no time here.
#include <array>
#include <iostream>

#include "throng/jobs/board.hpp"

int main() {
    using namespace throng::jobs;

    constexpr JobType smithing{0};
    constexpr Kind bar{0};
    constexpr WorkerId smith{7};

    Board board;
    board.set_worker(smith, {.does = std::array{smithing}, .carry = 2}).value();
    board.request_work(smith, {0, 0}).value();
    board.set_stack(StackId{1}, {.at = {3, 0}, .kind = bar, .quantity = 5}).value();
    board.post(JobId{1}, {.type = smithing, .at = {9, 0}, .needs = std::array{Need{bar, 3}}})
        .value();

    for (const Step& first : board.step()) {
        for (std::optional step = first; step; step = board.report(step->ticket).next) {
            switch (step->action) {
                case Action::fetch:
                    std::cout << "fetch " << step->quantity;
                    break;
                case Action::deliver:
                    std::cout << "deliver " << step->quantity;
                    break;
                default:  // No haul, team or reservation comes up here.
                    std::cout << "work";
                    break;
            }
            std::cout << " at " << to_string(step->at) << '\n';
        }
    }
    std::cout << board.holding(StackId{1}).quantity << " bars left\n";
}
