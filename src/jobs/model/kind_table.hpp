// What the game has said about its kinds: which are variants of which, their traits, weights and
// ages.
#pragma once

#include <set>

#include "model/filters.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::jobs {

/// A variant that is not set aside is *shared*: what names its base means it too.
class KindTable {
public:
    explicit KindTable(Memory* memory);

    [[nodiscard]] Result<> check(Kind kind, const KindInfo& info) const;
    /// `info` has passed `check`, and there are no units of the kind.
    void set(Kind kind, const KindInfo& info);
    /// Returns what was set, with a variant's weight as that of its base.
    [[nodiscard]] KindInfo info(Kind kind) const;

    [[nodiscard]] bool is_variant(Kind kind) const { return entry(kind).info.base.has_value(); }
    [[nodiscard]] bool has_variants(Kind kind) const { return entry(kind).variants != 0; }
    [[nodiscard]] bool is_set_aside(Kind kind) const { return entry(kind).info.set_aside; }
    [[nodiscard]] bool is_shared(Kind kind) const {
        return is_variant(kind) && !is_set_aside(kind);
    }
    /// Returns the kind itself if it is no variant.
    [[nodiscard]] Kind base_of(Kind kind) const { return entry(kind).info.base.value_or(kind); }
    [[nodiscard]] Owner owner_of(Kind kind) const { return entry(kind).info.traits.owner; }
    /// Returns the shared variants of a kind, sorted.
    [[nodiscard]] std::span<const Kind> variants_of(Kind kind) const {
        const Slot list = entry(kind).shared;
        return list != no_slot ? shared_[list] : std::span<const Kind>();
    }
    /// Calls `visit(kind)` for the one or two kinds by which a need or a bill can name this one.
    template <class Visit>
    void for_each_name(Kind kind, Visit visit) const {
        visit(kind);
        if (is_shared(kind)) visit(base_of(kind));
    }
    /// Returns all the kinds that would meet a need, sorted. It may use `storage` for that.
    [[nodiscard]] std::span<const Kind> kinds_meeting(const Need& need,
                                                      std::pmr::vector<Kind>& storage) const;

    [[nodiscard]] Units weight_of(Kind kind) const { return entry(base_of(kind)).info.weight; }
    /// Whether any kind weighs more than 1. It reads them all.
    [[nodiscard]] bool has_weights() const {
        return std::ranges::any_of(entries_,
                                   [](const Entry& kind) { return kind.info.weight != 1; });
    }
    /// Returns the weight of so many units, or `max_units` if that is less.
    [[nodiscard]] Units weigh(Kind kind, Units units) const {
        const Units weight = weight_of(kind);
        if (weight == 1) return units;
        return units <= max_units / weight ? units * weight : max_units;
    }
    /// Returns how many more units a worker can lift that has `load` in its hands.
    [[nodiscard]] Units units_that_fit(Kind kind, Units carry, Units load) const {
        const Units weight = weight_of(kind);
        return weight == 1 ? carry - load
                           : std::max<Units>((carry - load) / weight, load == 0 ? 1 : 0);
    }

    /// Lower is older. What never ages is the youngest.
    [[nodiscard]] std::int64_t made(Kind kind) const {
        return entry(kind).info.traits.made.value_or(max_steps + 1);
    }
    [[nodiscard]] bool passes(const Filter& filter, Kind kind) const;
    [[nodiscard]] bool passes(FilterId filter, Kind kind) const {
        return filter == FilterId::any || passes(filters[filter], kind);
    }

    /// From now on, `take_due` names each variant whose age crosses a limit of this filter.
    void watch_ages(FilterId filter);
    void set_now(std::int64_t now) { now_ = now; }
    std::optional<Kind> take_due();
    /// These keep the variants that the game has yet to hear have aged.
    void note_aged(Kind kind) { aged_.insert(kind); }
    std::optional<Kind> take_aged();

    /// 0 while no kind has been described and no age is watched.
    [[nodiscard]] std::uint64_t hash() const;
    void save(detail::Writer& out) const;
    void load(detail::Reader& in);

    Filters filters;

private:
    struct Entry {
        KindInfo info{};
        std::optional<std::int64_t> due{};  ///< The step in which it crosses the next limit.
        Slot shared = no_slot;              ///< Of a base: its list in `shared_`.
        std::uint32_t variants = 0;         ///< Of a base, shared or not.
    };

    [[nodiscard]] const Entry& entry(Kind kind) const {
        const auto index = static_cast<std::size_t>(kind);
        return index < extent_ ? entries_[index] : plain_;
    }
    Entry& open(Kind kind);
    void count_variant(Kind kind, bool is_added);
    void add_limit(std::int64_t age);
    void schedule(Kind kind);

    Entry plain_{};
    std::size_t extent_ = 0;  ///< The size of `entries_`, which would take a division to work out.
    std::pmr::vector<Entry> entries_;  ///< By kind.
    Pool<std::pmr::vector<Kind>> shared_;
    std::int64_t now_ = 0;
    std::pmr::vector<std::int64_t>
        limits_;  ///< The ages at which a filter's answer changes, sorted.
    std::pmr::set<std::pair<std::int64_t, Kind>> due_;
    std::pmr::set<Kind> aged_;
};

}  // namespace throng::jobs
