// Tasks that pause: a unit searches under a budget, and then waits without holding a thread.
#include <iostream>

#include "throng/tasks/frame_budget.hpp"

namespace {

using namespace throng;
using namespace std::chrono_literals;

Coroutine<int> find_path(FrameBudget& budget) {
    int searched = 0;
    while (searched < 1000) {
        co_await budget.spend(100);  // Waits for a later frame if this one's share is gone.
        searched += 100;
    }
    co_return searched;
}

Coroutine<> unit(Scheduler& scheduler, FrameBudget& budget) {
    const int searched = co_await find_path(budget);
    co_await sleep_for(5ms);
    co_await next_frame();
    co_await move_to(scheduler.main_thread());
    std::cout << "searched " << searched << " tiles, 300 a frame at most\nopened the door\n";
}

}  // namespace

int main() {
    Scheduler scheduler;
    FrameBudget searches(scheduler, {.work = 300});
    const Routine<> routine =
        start(scheduler, {.priority = Priority::low}, unit(scheduler, searches));
    while (!routine.is_ready()) scheduler.end_frame();
}
