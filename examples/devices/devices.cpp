// Input as events, sound on a period, rumble on request, and damage in one batch a frame.
#include <atomic>
#include <iostream>

#include "throng/tasks/batcher.hpp"
#include "throng/tasks/io_tasks.hpp"

int main() {
    using namespace throng;
    using namespace std::chrono_literals;

    Scheduler scheduler;
    std::atomic<int> presses{0};
    std::atomic<bool> has_mixed{false};
    std::atomic<bool> has_rumbled{false};
    int health = 100;

    const Place sound = scheduler.add_thread({.name = "sound"}).value();
    const PeriodicTask mixer(scheduler, {.period = 5ms, .task = {.on = sound}},
                             [&](Beat /*beat*/) { has_mixed = true; });
    const EventTask<char> keys(scheduler, {.priority = Priority::high},
                               [&](char /*key*/, Time /*pressed_at*/) { ++presses; });
    const RequestTask rumble(scheduler, {.on = scheduler.io_lane()}, [&] { has_rumbled = true; });
    Batcher<int> hits(scheduler, {.name = "damage"}, [&](std::span<int> batch) {
        for (const int damage : batch) health -= damage;
        rumble.request();
    });

    keys.post('w');
    keys.post('w');
    hits.add(10);
    hits.add(20);
    while (presses < 2 || !has_mixed || !has_rumbled) scheduler.end_frame();
    std::cout << presses << " presses, mixed, rumbled, health " << health << '\n';
}
