#include "ledger.hpp"

namespace throng::jobs {

Ledger::Ledger(const BoardOptions& given, Memory* resource)
    : options(given),
      memory(resource),
      preferences(memory),
      forest(memory),
      recipes(memory),
      places(options.areas, options.movers, memory),
      index(forest, recipes, memory),
      setbacks(options.back_off, memory),
      inventory(index, places, recipes, setbacks, memory),
      backlog(index, places, recipes, inventory, setbacks, options.ageing, memory),
      crew(index, places, memory) {}

void Ledger::settle() {
    for (const StackId id : inventory.changed_stations()) backlog.review_station(id);
    inventory.changed_stations().clear();
    index.settle();
    forest.flush();
}

void Ledger::advance_clock() {
    backlog.advance_clock();
    setbacks.advance_clock();
    while (const std::optional<Subject> subject = setbacks.take_due()) review(*subject);
}

void Ledger::review(Subject subject) {
    if (subject.thing == Thing::job) {
        if (const Slot job = backlog.find(JobId{subject.id}); job != no_slot) {
            backlog.unshelve(job);
        }
    } else if (subject.thing == Thing::stack) {
        const Slot stack = inventory.find(StackId{subject.id});
        if (stack != no_slot) inventory.review_stack(stack);
    } else if (const Slot site = inventory.find(SiteId{subject.id}); site != no_slot) {
        inventory.review_site(site);
    }
}

}  // namespace throng::jobs
