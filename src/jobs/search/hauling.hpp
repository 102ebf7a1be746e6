// Where a stack is hauled to.
#pragma once

#include "search/nearest.hpp"

namespace throng::jobs {

/// Whether the judge, if there is one, lets a worker haul a stack to a site.
inline bool is_allowed(const BoardData& data, const WorkerRecord& worker, const StackRecord& stack,
                       const SiteRecord& site) {
    const Judge* judge = data.options.judge;
    return judge == nullptr ||
           judge->allows_site({worker.id, worker.at, stack.id, stack.kind, site.id, site.at});
}

/// Lets through the sites to which the judge lets a worker haul a stack.
class AllowedSites final : public SearchFilter {
public:
    AllowedSites(const BoardData& data, const WorkerRecord& worker, Slot stack)
        : data_(data), worker_(worker), stack_(stack) {}

    [[nodiscard]] bool has(Slot site) const {
        return is_allowed(data_, worker_, data_.inventory.stack(stack_),
                          data_.inventory.site(site));
    }
    /// Returns null if there is no judge to ask.
    [[nodiscard]] const SearchFilter* if_judged() const {
        return data_.options.judge != nullptr ? this : nullptr;
    }

    [[nodiscard]] std::optional<Distance> penalty(const Record& site,
                                                  const Bucket& /*shelf*/) const override {
        return has(site.slot) ? std::optional<Distance>(0) : std::nullopt;
    }
    [[nodiscard]] bool needs_ids() const override { return false; }

private:
    const BoardData& data_;
    const WorkerRecord& worker_;
    Slot stack_;
};

/// Returns the site for a pile's stack: of those that the worker is allowed, one of the highest
/// priority, and then the nearest to the stack. `no_slot` if the judge refuses all.
Slot best_site(const BoardData& data, const WorkerRecord& worker, const Bucket& pile, Slot stack);
/// Whether there is such a site.
bool has_allowed_site(const BoardData& data, const WorkerRecord& worker, const Bucket& pile,
                      Slot stack);

/// Returns how much of a stack could go to a site now.
Units haulable_to(const BoardData& data, Slot stack, Slot site);

}  // namespace throng::jobs
