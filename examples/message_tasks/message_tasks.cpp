// Owning logic, 4: many tasks that share nothing but messages. Each gives way at its awaits, where
// it can also be paused or stopped, and resumes on whichever thread is free.
#include <iostream>
#include <vector>

#include "throng/tasks/mailbox.hpp"

namespace {

using namespace throng;

Coroutine<> villager(Mailbox<int> ear, Mailbox<int> neighbour) {
    while (const std::optional<int> rumour = co_await ear.receive()) neighbour.send(*rumour + 1);
}

}  // namespace

int main() {
    Scheduler scheduler;

    const Mailbox<int> first(scheduler);
    Mailbox<int> last = first;
    std::vector<Routine<>> village(1000);
    for (Routine<>& routine : village) {
        const Mailbox<int> next(scheduler);
        routine = start(scheduler, villager(last, next));
        last = next;
    }

    first.send(0);
    start(scheduler, [&]() -> Coroutine<> {
        const std::optional<int> heard = co_await last.receive();
        std::cout << "the rumour passed " << heard.value_or(0) << " villagers\n";
    }).wait();
    for (const Routine<>& routine : village) routine.stop();
}
