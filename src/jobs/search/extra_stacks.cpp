#include "search/extra_stacks.hpp"

#include "search/candidate_filter.hpp"
#include "search/neighbours.hpp"

namespace throng::jobs {
namespace {

/// Lets through the stacks that a hauler would take, and that have room where it is going anyway.
class ExtraStackFilter final : public SearchFilter {
public:
    ExtraStackFilter(const BoardData& data, const WorkerRecord& hauler, const CandidateFilter& own)
        : data_(data), hauler_(hauler), own_(own) {}

    [[nodiscard]] std::optional<Distance> penalty(const Record& stack,
                                                  const Bucket& pile) const override {
        const Slot site = site_for(pile, stack.slot);
        if (site == no_slot || units_of(data_, hauler_, {stack.slot, site}) <= 0)
            return std::nullopt;
        if (imminent_use(data_, data_.inventory.stack(stack.slot), data_.inventory.site(site).at)
                .units != 0)
            return std::nullopt;
        return own_.is_picky() ? own_(stack) : 0;
    }
    [[nodiscard]] bool needs_ids() const override { return own_.is_picky(); }

    /// Returns one of the hauler's own sites, or else the nearest to the last of those.
    [[nodiscard]] Slot site_for(const Bucket& pile, Slot stack) const {
        if (data_.options.judge != nullptr) return find_site(pile, stack);
        if (std::exchange(last_pile_, &pile) == &pile) return last_site_;
        // All the kinds that no site names have the same sites, but for filters.
        const BestShelves best = data_.index.buckets.best_shelves(Buckets::cargo_of(pile));
        if (!best.named.empty() || data_.kinds.filters.size() > 1)
            return last_site_ = find_site(pile, stack);
        const std::pair terms(best.priority, pile.category.floor() == loose);
        if (std::exchange(unnamed_terms_, terms) != terms) unnamed_site_ = find_site(pile, stack);
        return last_site_ = unnamed_site_;
    }

private:
    [[nodiscard]] Slot find_site(const Bucket& pile, Slot stack) const {
        constexpr int most_sites = 8;
        const Inventory& inventory = data_.inventory;
        const Selection shelves = Selection::of_shelves(data_.index, data_.recipes, pile);
        const AllowedSites allowed(data_, hauler_, stack);
        Position last{};
        int sites = 0;
        for (Slot slot = hauler_.first_claim; slot != no_slot; slot = inventory.claim(slot).next) {
            const Slot site = inventory.claim(slot).target;
            const SiteRecord& own = inventory.site(site);
            if (shelves.find_part(own.shelves, own.at) != nullptr && allowed.has(site)) return site;
            last = own.at;
            ++sites;
        }
        Nearest near = Nearest::within(data_.options.gather * step_distance);
        if (sites < most_sites)
            improve(data_, shelves, {.from = {last}, .filter = allowed.if_judged()}, near);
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
    return {best.record.slot, filter.site_for(data.index.buckets[best.bucket], best.record.slot)};
}

}  // namespace throng::jobs
