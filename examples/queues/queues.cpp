// The queues: a search's frontier, a unit's orders, reports from a thread, and a mailbox.
#include <iostream>
#include <optional>
#include <string>
#include <thread>

#include "throng/core/fifo.hpp"
#include "throng/core/priority_mailbox.hpp"
#include "throng/core/spill_ring.hpp"
#include "throng/core/spsc_queue.hpp"

namespace {

using namespace throng;

void search() {
    Fifo<int> frontier;
    frontier.push(1);
    while (!frontier.empty()) {
        const int room = frontier.pop();
        std::cout << room << ' ';
        if (room < 4) {
            frontier.push(2 * room);
            frontier.push(2 * room + 1);
        }
    }
    std::cout << "searched\n";
}

void give_orders() {
    SpillRing<std::string, 2> orders;
    for (const char* order : {"chop", "haul", "build"}) orders.push(order);
    std::cout << orders.spilled() << " spilled, " << orders.pop() << " first\n";
}

void load() {
    SpscQueue<int> loaded(16);
    std::thread loader([&] {
        for (int chunk = 1; chunk <= 100; ++chunk) {
            while (!loaded.try_push(chunk)) std::this_thread::yield();
        }
    });
    int latest = 0;
    while (latest < 100) {
        while (const std::optional<int> chunk = loaded.try_pop()) latest = *chunk;
        std::this_thread::yield();  // A game would draw a frame here.
    }
    loader.join();
    std::cout << latest << " chunks loaded\n";
}

void read_mail() {
    PriorityMailbox<std::string> mail(64);
    if (!mail.try_push("wander", 0)) std::cout << "level 0 is full\n";
    if (!mail.try_push("flee", 2)) std::cout << "level 2 is full\n";
    while (const std::optional<std::string> message = mail.try_pop()) std::cout << *message << '\n';
}

}  // namespace

int main() {
    search();
    give_orders();
    load();
    read_mail();
}
