#include "search/shortest_trip.hpp"

#include "search/hauling.hpp"

namespace throng::jobs {
namespace {

/// Visits the eight things that a query finds first.
void for_the_nearest_few(const BoardData& data, const Selection& selection, NearestQuery query,
                         FunctionRef<void(const Nearest&)> visit) {
    constexpr std::size_t few = 8;
    std::array<Slot, few> seen{};
    std::size_t count = 0;
    const SearchFilter* own = query.filter;
    const FilterOf unseen(
        [&](const Record& thing, const Bucket& bucket) -> std::optional<Distance> {
            if (std::ranges::count(std::span(seen).first(count), thing.slot) != 0)
                return std::nullopt;
            return own != nullptr ? own->penalty(thing, bucket) : 0;
        });
    query.filter = &unseen;
    while (count < few) {
        const Nearest next = find_nearest(data, selection, query);
        if (!next.found()) return;
        seen[count++] = next.record.slot;
        visit(next);
    }
}

Distance length_of(const BoardData& data, const WorkerRecord& worker, const Trip& trip,
                   std::pmr::vector<Take>& takes) {
    const Bucket& bucket = data.index.buckets[trip.target.bucket];
    const Record& work = trip.target.record;
    Distance length = 0;
    Spot at = start_of(worker);
    const auto go = [&](Spot to) {
        length += data.places.walk(bucket.reachable, std::exchange(at, to), to);
    };
    if (bucket.first_use != no_slot) {
        const std::size_t first = takes.size();
        const JobRecord& job = data.jobs[work.slot];
        plan_if_few(data, {worker, worker.at, bucket.reachable, job.id}, job, trip.anchor, takes);
        for (const Take& take : std::span(takes).subspan(first)) {
            const StackRecord& stack = data.inventory.stack(take.stack);
            if (!stack.fixed) go({stack.at});
        }
        takes.resize(first);
    }
    go(spot_of(data, bucket.category.thing, work));
    if (bucket.is_pile()) go({data.inventory.site(best_site(data, worker, bucket, work.slot)).at});
    return length;
}

}  // namespace

Trip shortest_trip(const BoardData& data, const WorkerRecord& worker, const Selection& work,
                   const CandidateFilter& filter, std::pmr::vector<Take>& scratch) {
    Trip best;
    const auto consider = [&](Trip trip) {
        trip.target.distance =
            filter(trip.target.record).value_or(0) + length_of(data, worker, trip, scratch);
        if (trip.target.is_before(best.target)) best = trip;
    };
    work.for_each_slot([&](Slot slot) {
        const Bucket& bucket = data.index.buckets[slot];
        const Selection alike = Selection::of_bucket(data.index, slot);
        for_the_nearest_few(data, alike, filter.query(start_of(worker)),
                            [&](const Nearest& nearest) { consider({nearest}); });
        if (bucket.first_use == no_slot) return;

        std::pmr::vector<Kind> kinds(data.memory);
        const Selection inputs = Selection::of_stock(
            data.index, bucket.reachable,
            data.recipes.kinds_meeting(data.recipes[bucket.category.condition()], 0, kinds));
        for_the_nearest_few(data, inputs, {start_of(worker)}, [&](const Nearest& stack) {
            const Nearest job = find_nearest(data, alike, filter.query({stack.record.at}));
            if (job.found()) consider({job, stack.record.at});
        });
    });
    return best;
}

}  // namespace throng::jobs
