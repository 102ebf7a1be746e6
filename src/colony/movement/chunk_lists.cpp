#include "movement/chunk_lists.hpp"

#include "throng/core/detail/pipeline.hpp"

namespace throng::colony {
namespace {

/// The chunks whose lists start in one cache line go to one thread.
constexpr unsigned key_of(std::uint32_t chunk) {
    return chunk / (detail::cache_line / sizeof(Slot));
}

}  // namespace

void ChunkLists::add_all(std::span<const Slot> workers, std::span<const Position> tiles,
                         Executor& executor) {
    for (std::size_t i = 0; i < workers.size(); ++i) {
        while (entries_.extent() <= workers[i]) entries_.acquire();
        crossings_.push_back({workers[i], no_slot, first_.index_of(tiles[i])});
    }
    relist(executor);
}

void ChunkLists::put(Slot worker, Position at) {
    while (entries_.extent() <= worker) entries_.acquire();
    if (has(worker)) remove(worker);
    entries_[worker].chunk = first_.index_of(at);
    link_front(entries_, first_[at], worker);
}

void ChunkLists::remove(Slot worker) {
    unlink(entries_, first_.all()[std::exchange(entries_[worker].chunk, no_slot)], worker);
}

void ChunkLists::relist(Executor& executor) {
    if (crossings_.empty()) return;
    const std::span<Slot> first = first_.all();
    const auto prefetch_entry = [&](Slot worker) {
        if (worker != no_slot) entries_.prefetch(worker);
    };
    const auto for_each_by = [&](std::uint32_t Crossing::* chunk, auto prefetch_next, auto change) {
        loop_.clear();
        for (std::uint32_t i = 0; i < crossings_.size(); ++i) {
            if (crossings_[i].*chunk != no_slot) loop_.add(key_of(crossings_[i].*chunk), i);
        }
        const auto run_some = [&](std::span<const std::uint32_t> some) {
            const auto at = [&](std::size_t i) -> const Crossing& { return crossings_[some[i]]; };
            detail::pipeline(
                some.size(),
                [&](std::size_t i) {
                    entries_.prefetch(at(i).worker);
                    detail::prefetch(&first[at(i).*chunk]);
                },
                [&](std::size_t i) { prefetch_next(at(i)); },
                [&](std::size_t i) { change(at(i)); });
        };
        loop_.run(executor, run_some, "change chunks");
    };
    for_each_by(
        &Crossing::from,
        [&](const Crossing& crossing) {
            prefetch_entry(entries_[crossing.worker].hook.previous);
            prefetch_entry(entries_[crossing.worker].hook.next);
        },
        [&](const Crossing& crossing) { unlink(entries_, first[crossing.from], crossing.worker); });
    for_each_by(
        &Crossing::to, [&](const Crossing& crossing) { prefetch_entry(first[crossing.to]); },
        [&](const Crossing& crossing) {
            entries_[crossing.worker].chunk = crossing.to;
            link_front(entries_, first[crossing.to], crossing.worker);
        });
    crossings_.clear();
}

}  // namespace throng::colony
