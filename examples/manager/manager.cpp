// Owning logic, 2: a manager that routes each message to the thread that owns its part of the map.
#include <array>
#include <iostream>

#include "throng/tasks/mailbox.hpp"

namespace {

struct Order {
    int y = 0;
};

struct Region {
    Region(throng::Scheduler& scheduler, const char* called)
        : name(called),
          inbox(scheduler),
          owner(serve(inbox, {.on = scheduler.add_thread({.name = name}).value()},
                      [this](Order /*order*/) { ++handled; })) {}

    const char* name;
    int handled = 0;
    throng::Mailbox<Order> inbox;
    throng::Routine<> owner;
};

}  // namespace

int main() {
    using namespace throng;
    Scheduler scheduler;

    std::array regions{Region(scheduler, "north"), Region(scheduler, "south")};
    const Mailbox<Order> orders(scheduler);
    const Routine<> manager =
        serve(orders, [&](Order order) { regions[order.y < 50 ? 0 : 1].inbox.send(order); });

    for (const int y : {3, 70, 12, 99, 49}) orders.send({y});
    orders.close();
    manager.wait();
    for (const Region& region : regions) {
        region.inbox.close();
        region.owner.wait();
        std::cout << region.name << ": " << region.handled << " orders\n";
    }
}
