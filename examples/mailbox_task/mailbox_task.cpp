// Owning logic, 1: a task with a mailbox. It handles one message at a time, so it needs no lock.
#include <iostream>

#include "throng/tasks/mailbox.hpp"

int main() {
    using namespace throng;
    Scheduler scheduler;

    const Mailbox<int> orders(scheduler);
    const Routine<> shop = serve(orders, [nails = 50](int wanted) mutable {
        if (wanted > nails) {
            std::cout << "sold out\n";
        } else {
            nails -= wanted;
            std::cout << wanted << " nails\n";
        }
    });

    for (const int wanted : {40, 20, 10}) orders.send(wanted);
    orders.close();
    shop.wait();
}
