// tasks by itself: a loop on every core, a task beside it, and a file that loads meanwhile.
#include <iostream>
#include <vector>

#include "throng/tasks/future.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/task_group.hpp"

int main() {
    using namespace throng;

    Scheduler scheduler;
    std::vector<std::size_t> squares(100'000);
    std::string weather;

    const auto read_file = [] { return std::string("abcdefghi"); };
    const auto parse = [](const std::string& bytes) { return bytes.size() / 3; };
    Future<std::size_t> mesh =
        spawn(scheduler, {.name = "read", .on = scheduler.io_lane()}, read_file).then(parse);

    TaskGroup frame(scheduler);
    frame.run([&] { weather = "rain"; });
    parallel_for(scheduler, squares.size(), 4096, [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i) squares[i] = i * i;
    });
    frame.wait();

    std::cout << weather << ", " << squares[1000] << '\n';
    std::cout << "mesh of " << mesh.get().value() << " triangles\n";
}
