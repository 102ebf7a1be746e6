#include "model/kind_table.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::jobs {

static void fields(auto& archive, KindInfo& info) {
    archive(info.base, info.traits.owner, info.traits.quality, info.traits.material,
            info.traits.made, info.weight, info.set_aside);
}

KindTable::KindTable(Memory* memory)
    : filters(memory),
      entries_(memory),
      shared_(memory),
      limits_(memory),
      due_(memory),
      aged_(memory) {}

Result<> KindTable::check(Kind kind, const KindInfo& info) const {
    const auto name = [](Kind named) {
        return "kind " + std::to_string(static_cast<unsigned>(named));
    };
    THRONG_TRY(detail::check_range("weight", info.weight, 1, max_units));
    THRONG_TRY(detail::check_range("made", info.traits.made.value_or(0), -max_steps, max_steps));
    if (!info.base) {
        if (info.traits == Traits{} && !info.set_aside) return {};
        return detail::invalid("base", "only a variant has traits or is set aside, but " +
                                           name(kind) + " has no 'base'");
    }
    if (info.base == kind)
        return detail::invalid("base", name(kind) + " cannot be a variant of itself");
    if (is_variant(*info.base))
        return detail::invalid("base", name(*info.base) + " is a variant, and so cannot be a base");
    if (entry(kind).variants != 0)
        return detail::invalid("kind", name(kind) + " has variants, and so cannot be one");
    return {};
}

KindTable::Entry& KindTable::open(Kind kind) {
    const auto index = static_cast<std::size_t>(kind);
    if (index >= extent_) entries_.resize(extent_ = index + 1);
    return entries_[index];
}

void KindTable::set(Kind kind, const KindInfo& info) {
    if (is_variant(kind)) count_variant(kind, false);
    open(kind).info = info;
    if (info.base) {
        open(kind).info.weight = 1;
        count_variant(kind, true);
    }
    aged_.erase(kind);
    schedule(kind);
}

void KindTable::count_variant(Kind kind, bool is_added) {
    Entry& base = open(base_of(kind));
    base.variants = is_added ? base.variants + 1 : base.variants - 1;
    if (is_set_aside(kind)) return;
    if (base.shared == no_slot) base.shared = shared_.acquire();
    std::pmr::vector<Kind>& variants = shared_[base.shared];
    const auto place = std::ranges::lower_bound(variants, kind);
    is_added ? variants.insert(place, kind) : variants.erase(place);
    if (variants.empty()) shared_.release(std::exchange(base.shared, no_slot));
}

KindInfo KindTable::info(Kind kind) const {
    KindInfo info = entry(kind).info;
    info.weight = weight_of(kind);
    return info;
}

std::span<const Kind> KindTable::kinds_meeting(const Need& need,
                                               std::pmr::vector<Kind>& storage) const {
    if (need.substitutes.empty() && variants_of(need.kind).empty())
        return {&need.kind, passes(need.filter, need.kind) ? 1U : 0U};
    storage.clear();
    const auto add = [&](Kind named) {
        storage.push_back(named);
        storage.insert(storage.end(), variants_of(named).begin(), variants_of(named).end());
    };
    add(need.kind);
    std::ranges::for_each(need.substitutes, add);
    std::erase_if(storage, [&](Kind kind) { return !passes(need.filter, kind); });
    std::ranges::sort(storage);
    storage.erase(std::ranges::unique(storage).begin(), storage.end());
    return storage;
}

bool KindTable::passes(const Filter& filter, Kind kind) const {
    const Traits& traits = entry(kind).info.traits;
    const std::int64_t age = std::max<std::int64_t>(now_ - traits.made.value_or(now_), 0);
    return traits.quality >= filter.min_quality && traits.quality <= filter.max_quality &&
           age >= filter.min_age && age <= filter.max_age.value_or(age) &&
           (filter.materials.empty() ||
            std::ranges::find(filter.materials, traits.material) != filter.materials.end());
}

void KindTable::watch_ages(FilterId filter) {
    if (filter == FilterId::any) return;
    const Filter limits = filters[filter];
    if (limits.min_age != 0) add_limit(limits.min_age);
    if (limits.max_age) add_limit(*limits.max_age + 1);
}

void KindTable::add_limit(std::int64_t age) {
    const auto place = std::ranges::lower_bound(limits_, age);
    if (place != limits_.end() && *place == age) return;
    limits_.insert(place, age);
    for (std::size_t kind = 0; kind < entries_.size(); ++kind) schedule(static_cast<Kind>(kind));
}

void KindTable::schedule(Kind kind) {
    Entry& scheduled = open(kind);
    if (scheduled.due) due_.erase({*scheduled.due, kind});
    scheduled.due.reset();
    const std::optional<std::int64_t> made = scheduled.info.traits.made;
    if (!made) return;
    const auto next = std::ranges::upper_bound(limits_, now_ - *made);
    if (next == limits_.end()) return;
    scheduled.due = *made + *next;
    due_.emplace(*made + *next, kind);
}

std::optional<Kind> KindTable::take_due() {
    if (due_.empty() || due_.begin()->first > now_) return std::nullopt;
    const Kind kind = due_.begin()->second;
    schedule(kind);
    return kind;
}

std::optional<Kind> KindTable::take_aged() {
    if (aged_.empty()) return std::nullopt;
    return aged_.extract(aged_.begin()).value();
}

std::uint64_t KindTable::hash() const {
    std::uint64_t sum = 0;
    for (std::size_t kind = 0; kind < entries_.size(); ++kind) {
        const KindInfo& info = entries_[kind].info;
        if (info == KindInfo{}) continue;
        const Traits& traits = info.traits;
        sum += detail::hash_of(kind, base_of(static_cast<Kind>(kind)), traits.owner, traits.quality,
                               traits.material, made(static_cast<Kind>(kind)), info.weight,
                               info.set_aside);
    }
    for (const std::int64_t age : limits_) sum += detail::hash_of(age, false);
    for (const Kind kind : aged_) sum += detail::hash_of(kind, true);
    return sum;
}

void KindTable::save(detail::Writer& out) const {
    std::vector<std::pair<Kind, KindInfo>> described;
    for (std::size_t kind = 0; kind < entries_.size(); ++kind) {
        if (entries_[kind].info != KindInfo{})
            described.emplace_back(static_cast<Kind>(kind), entries_[kind].info);
    }
    out(limits_, described, std::vector(aged_.begin(), aged_.end()));
}

void KindTable::load(detail::Reader& in) {
    for (const std::int64_t age : in.get<std::vector<std::int64_t>>()) {
        if (in.expect(age > 0 && age <= max_steps + 1)) add_limit(age);
    }
    for (const auto& [kind, info] : in.get<std::vector<std::pair<Kind, KindInfo>>>()) {
        if (in.expect(check(kind, info).has_value())) set(kind, info);
    }
    for (const Kind kind : in.get<std::vector<Kind>>()) note_aged(kind);
}

}  // namespace throng::jobs
