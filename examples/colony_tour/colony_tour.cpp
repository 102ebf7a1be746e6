// The calls that a game makes on a colony, one after another. docs/colony.md explains them.
#include <iostream>

#include "throng/colony/colony.hpp"

using namespace throng;
using namespace throng::colony;

namespace {

void print_events(const Colony& colony) {
    for (const Event& event : colony.events()) {
        if (event.kind == EventKind::picked_up) {
            std::cout << "entity " << event.worker_user << " picks up " << event.quantity << ' '
                      << colony.kind_name(event.item) << '\n';
        }
    }
}

}  // namespace

int main() {
    Colony colony = Colony::create({.map = {.size = {32, 32}}}).value();

    const std::uint64_t entity = 42;
    const WorkerId ada = colony.add(Workers{.does = {"chop", "saw"}, .user = entity}).value();
    const JobId chop = colony.add(Jobs{.type = "chop", .makes = {{"log", 2}}}).value();
    const JobId saw =
        colony.add(Jobs{.type = "saw", .needs = {{"log", 2}}, .after = {chop}}).value();
    const Ids<JobId> weeds = colony.add(Jobs{.where = {.count = 9}, .type = "weed"}).value();

    colony.submit(Force{.job = chop, .worker = ada}).value();
    colony.submit(Items{.where = {.count = 5}, .kind = "berry"}, {.every = 600}).value();
    const Result<CommandResult> moved = colony.apply(SetPriority{.job = weeds[3], .priority = 1});
    if (!moved) std::cout << moved.error().message << '\n';

    colony.subscribe(default_events | EventKinds{EventKind::picked_up, EventKind::put_down});
    for (int frame = 0; colony.job(saw); ++frame) {
        const bool is_paused = frame < 10;
        if (is_paused) {
            colony.apply_commands();
        } else {
            colony.tick();
        }
        print_events(colony);
    }

    const WorkerView view = colony.worker(ada).value();
    const std::vector<WorkerId> selection = colony.workers_in(Box{{0, 0}, {31, 31}});
    const JobId weed = colony.nearest_job({.to = view.at, .matching = "weed"});
    const Units berries = colony.stock("berry").value().total;
    std::cout << selection.size() << " worker, " << berries << " berries\n";
    std::cout << colony.job(weed).value().sentence << '\n';
    std::cout << colony.job(chop).error().message << '\n';

    const Colony loaded = Colony::load(colony.save(), {.events = all_events}).value();
    int stacks = 0;
    for (const Event& event : loaded.state_as_events())
        stacks += int{event.kind == EventKind::stack_added};
    std::cout << stacks << " stacks after loading\n";
}
