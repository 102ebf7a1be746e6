// tasks by itself: a loop on every core, while another task runs beside it.
#include <iostream>
#include <vector>

#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/task_group.hpp"

int main() {
    using namespace throng;

    Scheduler scheduler;
    std::vector<std::size_t> squares(100'000);
    std::string weather;

    TaskGroup frame(scheduler);
    frame.run([&] { weather = "rain"; });
    parallel_for(scheduler, squares.size(), 4096, [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i) squares[i] = i * i;
    });
    frame.wait();

    std::cout << weather << ", " << squares[1000] << '\n';
}
