#include "search/hauling.hpp"

#include "search/candidate_filter.hpp"
#include "search/neighbours.hpp"

namespace throng::jobs {
namespace {

/// Lets through the stacks that a hauler would take, and that have room where it is going anyway.
class ExtraStackFilter final : public Filter {
public:
    ExtraStackFilter(const BoardData& data, const WorkerRecord& hauler, const CandidateFilter& own)
        : data_(data), hauler_(hauler), own_(own) {}

    [[nodiscard]] std::optional<Distance> penalty(const Record& stack,
                                                  const Bucket& pile) const override {
        const Slot site = site_for(pile);
        if (site == no_slot || haulable_to(data_, stack.slot, site) <= 0) return std::nullopt;
        if (imminent_use(data_, data_.inventory.stack(stack.slot), data_.inventory.site(site).at)
                .units != 0)
            return std::nullopt;
        return own_.is_picky() ? own_(stack) : 0;
    }
    [[nodiscard]] bool needs_ids() const override { return own_.is_picky(); }

    /// Returns one of the hauler's own sites, or else the nearest to the last of those.
    [[nodiscard]] Slot site_for(const Bucket& pile) const {
        if (std::exchange(last_pile_, &pile) == &pile) return last_site_;
        // All the kinds that no site names have the same sites.
        const BestShelves best = data_.index.buckets.best_shelves(Buckets::cargo_of(pile));
        if (!best.named.empty()) return last_site_ = find_site(pile);
        const std::pair terms(best.priority, pile.category.floor() == loose);
        if (std::exchange(unnamed_terms_, terms) != terms) unnamed_site_ = find_site(pile);
        return last_site_ = unnamed_site_;
    }

private:
    [[nodiscard]] Slot find_site(const Bucket& pile) const {
        constexpr int most_sites = 8;
        const Inventory& inventory = data_.inventory;
        const Selection shelves = Selection::of_shelves(data_.index, data_.recipes, pile);
        Position last{};
        int sites = 0;
        for (Slot slot = hauler_.first_claim; slot != no_slot; slot = inventory.claim(slot).next) {
            const Slot site = inventory.claim(slot).target;
            const SiteRecord& own = inventory.site(site);
            if (shelves.find_part(own.shelves, own.at) != nullptr) return site;
            last = own.at;
            ++sites;
        }
        Nearest near = Nearest::within(data_.options.gather * step_distance);
        if (sites < most_sites) improve(data_, shelves, {{last}}, near);
        return near.record.slot;
    }

    const BoardData& data_;
    const WorkerRecord& hauler_;
    const CandidateFilter& own_;
    mutable const Bucket* last_pile_ = nullptr;
    mutable Slot last_site_ = no_slot;
    mutable std::optional<std::pair<std::int32_t, bool>> unnamed_terms_;
    mutable Slot unnamed_site_ = no_slot;
};

}  // namespace

Slot best_site(const BoardData& data, const Bucket& pile, Position stack) {
    const Selection sites = Selection::of_shelves(data.index, data.recipes, pile);
    const Measure measure = sites.has_one_thing() ? Measure::manhattan : Measure::walk_out;
    return find_nearest(data, sites, {.from = {stack}, .measure = measure, .reads_id = false})
        .record.slot;
}

Units haulable_to(const BoardData& data, Slot stack, Slot site) {
    const StackRecord& from = data.inventory.stack(stack);
    const SiteRecord& to = data.inventory.site(site);
    if (to.kind && to.kind != from.kind) return 0;
    return std::min(data.inventory.haulable(from, to.priority), to.room());
}

ExtraStack choose_extra_stack(const BoardData& data, const WorkerRecord& hauler) {
    if (data.options.gather == 0 || hauler.load >= hauler.carry) return {};

    const ReachableSet reachable = data.workers.reachable_from(hauler);
    const Queue* queue = data.index.buckets.find_queue(reachable, list_of(JobType::haul));
    if (queue == nullptr || queue->ready.empty()) return {};

    const CandidateFilter own(data, hauler, data.workers.trade(hauler, JobType::haul));
    const ExtraStackFilter filter(data, hauler, own);
    NearestQuery query = own.query(start_of(hauler));
    query.filter = &filter;
    query.reads_id = false;
    Nearest best = Nearest::within(data.options.gather * step_distance);
    if (!improve(data, Selection::of_ready(data.index, queue->ready, 0), query, best)) return {};
    return {best.record.slot, filter.site_for(data.index.buckets[best.bucket])};
}

}  // namespace throng::jobs
