#include "data/workers.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {

WorkerId WorkerStore::join_all(std::span<const Slot> slots) {
    for (Slot slot : slots) {
        if (slot == extent()) acquire_unset({&slot, 1});
    }
    return WorkerId{ids.issue_all(slots)};
}

void WorkerStore::leave(Slot slot) {
    const Worker worker = std::exchange((*this)[slot], {});
    ids.erase(worker.id);
    if (worker.name != no_slot) names[worker.name].worker = no_slot;
}

Result<Slot> WorkerStore::look_up(const WorkerRef& worker) const {
    if (worker.name().empty())
        return ids.look_up(worker.id.value_or(WorkerId{}), "worker", "has left");
    const Slot name = names.find(worker);
    if (name == no_slot) return names.names().unknown("worker", "worker", worker);
    if (names[name].worker != no_slot) return names[name].worker;
    return Error{ErrorCode::not_found,
                 "the worker " + detail::in_quotes(worker) +
                     (names[name].joined ? " has left" : " has not joined"),
                 "worker"};
}

std::string WorkerStore::subject_of(Slot slot) const {
    const Worker& worker = (*this)[slot];
    if (worker.name == no_slot) return "worker #" + std::to_string(worker.id);
    return "worker " + detail::in_quotes(names.text(worker.name));
}

}  // namespace throng::colony
