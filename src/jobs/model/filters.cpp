#include "model/filters.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::jobs {

Result<> check_filter(const Filter& filter) {
    THRONG_TRY(detail::check_range("max_quality", filter.max_quality, filter.min_quality, 255));
    THRONG_TRY(detail::check_range("min_age", filter.min_age, 0, max_steps));
    return detail::check_range("max_age", filter.max_age.value_or(max_steps), filter.min_age,
                               max_steps);
}

Filters::Filters(Memory* memory)
    : materials_(memory), keys_(memory), entries_(memory), draft_(memory) {
    intern({}).value();
}

Result<FilterId> Filters::intern(const Filter& filter) {
    constexpr std::size_t most_filters = std::size_t{1} << 16U;
    if (!entries_.empty() && filter.min_quality == 0 && filter.max_quality == 255 &&
        filter.materials.empty() && filter.min_age == 0 && !filter.max_age)
        return FilterId::any;
    THRONG_TRY(check_filter(filter));
    draft_.assign(filter.materials.begin(), filter.materials.end());
    std::ranges::sort(draft_);
    draft_.erase(std::ranges::unique(draft_).begin(), draft_.end());
    Entry entry{filter, materials_.intern(draft_)};
    entry.limits.materials = {};
    const std::array<std::int64_t, 5> key{filter.min_quality, filter.max_quality, filter.min_age,
                                          filter.max_age.value_or(-1), entry.materials};
    if (const Slot known = keys_.find(key); known != no_slot) return static_cast<FilterId>(known);
    if (entries_.size() == most_filters) {
        return Error{ErrorCode::limit,
                     "a board knows at most " + std::to_string(most_filters) + " different filters",
                     "filter"};
    }
    entry.hash = detail::Hasher().add(key[0], key[1], key[2], key[3]).add_all(draft_).value();
    entries_.push_back(entry);
    return static_cast<FilterId>(keys_.intern(key));
}

Filter Filters::operator[](FilterId id) const {
    const Entry& entry = entries_[static_cast<std::size_t>(id)];
    Filter filter = entry.limits;
    filter.materials = materials_[entry.materials];
    return filter;
}

}  // namespace throng::jobs
