// What jobs need and make. Each distinct recipe is stored once, and jobs refer to it by slot.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "model/kind_table.hpp"
#include "throng/core/detail/flat_map.hpp"
#include "throng/core/detail/interner.hpp"
#include "throng/core/result.hpp"
#include "throng/jobs/types.hpp"

namespace throng::jobs {

/// Bit i stands for need i of a recipe.
using NeedSet = std::uint64_t;

struct Demand {
    Slot kinds = no_slot;  ///< A kind set.
    Units quantity = 0;
    bool mix = true;
    bool tool = false;
    FilterId filter = FilterId::any;
    bool oldest_first = false;
    bool from_map = false;

    friend bool operator==(const Demand&, const Demand&) = default;
};

/// Who must do a job.
struct Staffing {
    std::uint8_t skill = 0;
    std::uint8_t least = 1;
    std::uint8_t most = 1;
    Owner owner{};
};

struct Recipe {
    explicit Recipe(Memory* memory) : needs(memory), makes(memory) {}

    std::pmr::vector<Demand> needs;
    std::pmr::vector<Amount> makes;
    std::optional<Units> keep;
    Staffing staffing;
    bool moves = false;
    /// The needs that compete with another for some kind.
    NeedSet overlapping = 0;
    bool has_filters = false;
    /// The recipe cut down to what decides whether a job can start. Jobs with one condition wait as
    /// one.
    Slot condition = no_slot;
    Slot helpers_condition = no_slot;  ///< Asks for the skill alone.
    std::uint64_t hash = 0;

    [[nodiscard]] NeedSet all_needs() const {
        return needs.empty() ? 0 : ~NeedSet{0} >> (64 - needs.size());
    }
};

constexpr std::size_t first_of(NeedSet needs) {
    return static_cast<std::size_t>(std::countr_zero(needs));
}

template <class Visit>
void for_each_need(NeedSet needs, Visit visit) {
    for (; needs != 0; needs &= needs - 1) visit(first_of(needs));
}

class Recipes;

/// The kinds that meet some needs of a recipe by one name: the kind that they name, and its shared
/// variants, as far as those pass a filter. No kind meets a recipe by two names.
class KindMatch {
public:
    KindMatch(const Recipes& recipes, const Recipe& recipe, NeedSet needs, Kind named)
        : recipes_(&recipes), recipe_(&recipe), needs_(needs), named_(named) {}

    [[nodiscard]] Kind named() const { return named_; }
    /// Takes the named kind or one of its shared variants.
    [[nodiscard]] bool has(Kind kind) const {
        return (kind == named_ && !recipe_->has_filters) || has_by_traits(kind);
    }
    [[nodiscard]] bool has_filters() const { return recipe_->has_filters; }
    /// Whether all its needs are for tools that may come from a kit.
    [[nodiscard]] bool is_for_kit_tools() const;
    /// Returns a match that also has the variants which are only too young.
    [[nodiscard]] KindMatch once_aged() const {
        KindMatch later = *this;
        later.ignores_youth_ = true;
        return later;
    }

    template <class Visit>
    void for_each(Visit visit) const;
    /// Adds up `units(kind)`, which counts exactly that kind.
    template <class UnitsOf>
    [[nodiscard]] Units sum(UnitsOf units) const {
        Units total = 0;
        for_each([&](Kind kind) { total += units(kind); });
        return total;
    }

private:
    [[nodiscard]] bool has_by_traits(Kind kind) const;

    const Recipes* recipes_;
    const Recipe* recipe_;
    NeedSet needs_;
    Kind named_;
    bool ignores_youth_ = false;
};

/// Returns how many units there are of all the kinds of a match.
using StockOf = FunctionRef<Units(const KindMatch&)>;

class Recipes {
public:
    Recipes(KindTable& table, Memory* memory);

    [[nodiscard]] const KindTable& table() const { return table_; }

    Result<Slot> intern(const Job& job);
    /// Order and repeats do not matter. The empty set stands for every kind.
    Slot intern_kinds(std::span<const Kind> kinds);
    /// Has the table watch the ages that a recipe's filters ask about.
    void watch_ages(Slot recipe);
    /// Whether any recipe has had needs that compete.
    [[nodiscard]] bool has_overlaps() const { return has_overlaps_; }
    /// Interns the set of one kind, so that `only` need not.
    void prepare(Kind kind) {
        const auto index = static_cast<std::size_t>(kind);
        if (index >= singles_.size()) singles_.resize(index + 1, no_slot);
        if (singles_[index] == no_slot) singles_[index] = kind_sets_.intern({&kind, 1});
    }
    [[nodiscard]] Slot only(Kind kind) const { return singles_[static_cast<std::size_t>(kind)]; }

    const Recipe& operator[](Slot recipe) const { return recipes_[recipe]; }
    [[nodiscard]] std::span<const Kind> kinds(Slot set) const { return kind_sets_[set]; }
    [[nodiscard]] bool accepts(Slot set, Kind kind) const {
        return kinds(set).empty() || std::ranges::binary_search(kinds(set), kind);
    }
    [[nodiscard]] Slot size() const { return recipes_.extent(); }
    [[nodiscard]] auto copy_of_kinds() const { return kind_sets_.copy(); }

    /// Returns the kinds whose numbers can decide whether a bill is wanted: the products of bills,
    /// and all that may stand in for another. New ones are added at the end.
    [[nodiscard]] std::span<const Kind> counted_kinds() const { return counted_; }
    [[nodiscard]] bool is_counted(Kind kind) const { return counted_set_.find(kind) != nullptr; }

    /// Returns those of `needs` that name this very kind.
    [[nodiscard]] NeedSet naming(const Recipe& recipe, NeedSet needs, Kind kind) const;
    /// Returns the name by which a kind could meet a recipe: its own, or that of its base.
    [[nodiscard]] Kind name_in(const Recipe& recipe, Kind kind) const {
        return table_.is_shared(kind) && naming(recipe, recipe.all_needs(), kind) == 0
                   ? table_.base_of(kind)
                   : kind;
    }
    /// Returns all the kinds that meet one need, sorted. It may use `storage` for that.
    [[nodiscard]] std::span<const Kind> kinds_meeting(const Recipe& recipe, std::size_t need,
                                                      std::pmr::vector<Kind>& storage) const;
    /// Returns those of `needs` that units of a kind would meet.
    [[nodiscard]] NeedSet accepting(const Recipe& recipe, NeedSet needs, Kind kind) const;

    /// Returns the most of a named kind that one job could use up. Tools do not count.
    [[nodiscard]] Units used_up(const Recipe& recipe, Kind kind) const {
        Units units = 0;
        for (const Demand& need : recipe.needs)
            units += !need.tool && accepts(need.kinds, kind) ? need.quantity : 0;
        return units;
    }

    /// Calls `visit` once for each kind that any of `needs` names.
    template <class Visit>
    void for_each_kind(const Recipe& recipe, NeedSet needs, Visit visit) const {
        for_each_need(needs, [&](std::size_t i) {
            const NeedSet earlier = needs & recipe.overlapping & ((NeedSet{1} << i) - 1);
            for (const Kind kind : kinds(recipe.needs[i].kinds)) {
                if (earlier == 0 || naming(recipe, earlier, kind) == 0) visit(kind);
            }
        });
    }
    template <class Visit>
    void for_each_match(const Recipe& recipe, NeedSet needs, Visit visit) const {
        for_each_kind(recipe, needs,
                      [&](Kind kind) { visit(KindMatch(*this, recipe, needs, kind)); });
    }

    /// What would be left of the kinds that `needs` accept, once all of them were met.
    [[nodiscard]] Units surplus(const Recipe& recipe, NeedSet needs, StockOf stock) const;

    /// The first of `needs` that `stock` cannot meet, else a group of needs that it cannot meet
    /// together, else 0. By Hall's theorem, 0 means that all can be met at once.
    [[nodiscard]] NeedSet shortage(const Recipe& recipe, NeedSet needs, StockOf stock) const;
    /// Whether one more of a named kind would leave the recipe short of one unit less.
    [[nodiscard]] bool is_short_of(const Recipe& recipe, Kind kind, StockOf stock) const;

private:
    void count(Kind kind);
    void count_substitutes(Slot set);
    Slot intern_kinds(const Need& need);
    [[nodiscard]] std::uint64_t hash_of(const Recipe& recipe) const;
    Slot intern_sorted();
    Result<> check_overlaps() const;
    Slot intern_draft(std::span<const Amount> makes, std::optional<Units> keep, Staffing staffing,
                      bool moves = false);
    [[nodiscard]] NeedSet overlapping_in_draft() const;

    KindTable& table_;
    bool has_overlaps_ = false;
    detail::Interner<Kind> kind_sets_;
    std::pmr::vector<Slot> singles_;       ///< By kind.
    detail::Interner<std::int64_t> keys_;  ///< Numbered as `recipes_`.
    Pool<Recipe> recipes_;
    std::pmr::vector<Kind> counted_;
    detail::FlatMap<Kind, bool> counted_set_;
    std::pmr::vector<Kind> draft_kinds_;
    std::pmr::vector<Demand> draft_needs_;
    std::pmr::vector<std::int64_t> draft_key_;
};

template <class Visit>
void KindMatch::for_each(Visit visit) const {
    if (has(named_)) visit(named_);
    for (const Kind variant : recipes_->table().variants_of(named_)) {
        if (has_by_traits(variant)) visit(variant);
    }
}

}  // namespace throng::jobs
