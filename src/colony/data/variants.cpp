#include "data/variants.hpp"

namespace throng::colony {

Result<jobs::Kind> Variants::get(jobs::Kind base, Marks marks, Tick made) {
    const KindRules& rules = catalog_.rules_of(base);
    if (rules.batch == 0 && marks == Marks{}) return base;
    const Key key{base, marks, rules.batch != 0 ? made : 0};
    if (auto next = by_traits_.upper_bound(key); next != by_traits_.begin()) {
        const auto& [latest, kind] = *--next;
        if (latest.base == base && latest.marks == marks &&
            key.made - latest.made < std::max<Tick>(rules.batch, 1))
            return kind;
    }
    KindRecord record{KindRecord::State::variant,
                      base,
                      catalog_[base].name,
                      {marks.owner, marks.quality, marks.material}};
    if (rules.batch != 0) record.traits.made = made;
    return add(record);
}

Result<jobs::Kind> Variants::set_aside(jobs::Kind like) {
    KindRecord record = catalog_[like];
    record.state = KindRecord::State::variant;
    record.is_set_aside = true;
    return add(record);
}

Result<jobs::Kind> Variants::add(const KindRecord& record) {
    if (free_.empty() && !catalog_.check_room(1, 0)) {
        return Error{
            ErrorCode::limit,
            "a colony has at most " + std::to_string(Catalog::most_names) +
                " sorts of item at once, counting each set of traits and each job on a stack"};
    }
    const jobs::Kind kind = free_.empty() ? static_cast<jobs::Kind>(catalog_.kind_count())
                                          : free_.extract(free_.begin()).value();
    catalog_.set_variant(kind, record);
    board_
        .set_kind(kind,
                  {.base = record.base, .traits = record.traits, .set_aside = record.is_set_aside})
        .value();
    list(kind);
    return kind;
}

void Variants::list(jobs::Kind kind) {
    const KindRecord& record = catalog_[kind];
    if (!record.is_set_aside) by_traits_.emplace(key_of(record), kind);
    if (catalog_.rules_of(kind).spoils != 0) spoiling_.emplace(spoils_at(record), kind);
}

Tick Variants::spoils_at(const KindRecord& record) const {
    return record.traits.made.value_or(0) + catalog_.rules_of(record.base).spoils;
}

void Variants::retire(jobs::Kind kind) {
    KindRecord record = catalog_[kind];
    if (record.state != KindRecord::State::variant) return;
    if (!record.is_set_aside) by_traits_.erase(key_of(record));
    spoiling_.erase({spoils_at(record), kind});
    record.state = KindRecord::State::retired;
    catalog_.set_variant(kind, record);
    retired_.push_back(kind);
}

std::optional<jobs::Kind> Variants::take_spoiled() {
    if (spoiling_.empty() || spoiling_.begin()->first > now_) return std::nullopt;
    return spoiling_.extract(spoiling_.begin()).value().second;
}

/// Looking only when their number has doubled costs little for each that was made. Near the limit
/// there is no room for that.
bool Variants::is_time_to_look() const {
    constexpr std::uint64_t few = 16;
    constexpr Tick interval = 60;
    const std::uint64_t room = Catalog::most_names - catalog_.kind_count() + free_.size();
    return by_traits_.size() > kept + std::min(kept + few, room) ||
           (room < by_traits_.size() && now_ % interval == 0);
}

void Variants::collect(FunctionRef<bool(jobs::Kind)> has_units) {
    if (is_time_to_look()) {
        for (auto next = by_traits_.begin(); next != by_traits_.end();) {
            if (const jobs::Kind kind = next++->second; !has_units(kind)) retire(kind);
        }
        kept = by_traits_.size();
    }
    std::ranges::sort(retired_);
    std::erase_if(retired_, [&](jobs::Kind kind) {
        if (!board_.forget_kind(kind)) return false;
        catalog_.set_variant(kind, {KindRecord::State::free});
        free_.insert(kind);
        return true;
    });
}

void Variants::restore(jobs::Kind kind, const KindRecord& record) {
    catalog_.set_variant(kind, record);
    if (record.state == KindRecord::State::variant) list(kind);
    if (record.state == KindRecord::State::retired) retired_.push_back(kind);
    if (record.state == KindRecord::State::free) free_.insert(kind);
}

}  // namespace throng::colony
