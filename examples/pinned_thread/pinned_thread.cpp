// Owning logic, 3: one pinned thread, which has the workers help with its large loops.
#include <algorithm>
#include <iostream>
#include <vector>

#include "throng/tasks/mailbox.hpp"
#include "throng/tasks/parallel_for.hpp"

int main() {
    using namespace throng;
    Scheduler scheduler;
    std::vector<char> is_visible(10'000);
    int frames = 0;

    Result<Place> render = scheduler.add_thread({.name = "render", .core = 0});
    if (!render) render = scheduler.add_thread({.name = "render"});  // Core 0 is not ours to use.

    const Mailbox<std::size_t> cameras(scheduler);
    const Routine<> renderer = serve(cameras, {.on = *render}, [&](std::size_t left) {
        parallel_for(scheduler, is_visible.size(), 1024, [&](Batch batch) {
            for (std::size_t x = batch.begin; x < batch.end; ++x) {
                is_visible[x] = x >= left && x < left + 500 ? 1 : 0;
            }
        });
        ++frames;  // Back on the render thread alone, where the graphics context lives.
    });

    for (const std::size_t left : {0, 100, 200}) cameras.send(left);
    cameras.close();
    renderer.wait();
    std::cout << frames << " frames of " << std::ranges::count(is_visible, 1)
              << " visible sprites\n";
}
