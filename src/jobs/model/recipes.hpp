// What jobs need and make. Each distinct recipe is stored once, and jobs refer to it by slot.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "model/category.hpp"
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

    friend bool operator==(const Demand&, const Demand&) = default;
};

/// Who must do a job.
struct Staffing {
    std::uint8_t skill = 0;
    std::uint8_t least = 1;
    std::uint8_t most = 1;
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

class Recipes {
public:
    explicit Recipes(Memory* memory);

    Result<Slot> intern(const Job& job);
    /// Order and repeats do not matter. The empty set stands for every kind.
    Slot intern_kinds(std::span<const Kind> kinds);
    /// Returns the set of those that meet a need.
    Slot intern_kinds(const Need& need);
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
    /// Counts the kinds of a need, if it has a choice.
    void count_substitutes(Slot set);

    /// Those of `needs` that accept `kind`.
    [[nodiscard]] NeedSet accepting(const Recipe& recipe, NeedSet needs, Kind kind) const;

    /// Returns the most of a kind that one job could use up. Tools do not count.
    [[nodiscard]] Units used_up(const Recipe& recipe, Kind kind) const {
        Units units = 0;
        for (const Demand& need : recipe.needs)
            units += !need.tool && accepts(need.kinds, kind) ? need.quantity : 0;
        return units;
    }

    /// Calls `visit` once for each kind that any of `needs` accepts.
    template <class Visit>
    void for_each_kind(const Recipe& recipe, NeedSet needs, Visit visit) const {
        for_each_need(needs, [&](std::size_t i) {
            const NeedSet earlier = needs & recipe.overlapping & ((NeedSet{1} << i) - 1);
            for (const Kind kind : kinds(recipe.needs[i].kinds)) {
                if (earlier == 0 || accepting(recipe, earlier, kind) == 0) visit(kind);
            }
        });
    }

    /// What would be left of the kinds that `needs` accept, once all of them were met.
    [[nodiscard]] Units surplus(const Recipe& recipe, NeedSet needs,
                                FunctionRef<Units(Kind)> stock) const;

    /// The first need that `stock` cannot meet, else a group of needs that it cannot meet together,
    /// else 0. By Hall's theorem, 0 means that all can be met at once.
    [[nodiscard]] NeedSet shortage(const Recipe& recipe, FunctionRef<Units(Kind)> stock) const;
    /// Whether one more of `kind` would leave the recipe short of one unit less.
    [[nodiscard]] bool is_short_of(const Recipe& recipe, Kind kind,
                                   FunctionRef<Units(Kind)> stock) const;

private:
    void count(Kind kind);
    Slot intern_sorted();
    Result<> check_overlaps() const;
    Slot intern_draft(std::span<const Amount> makes, std::optional<Units> keep, Staffing staffing,
                      bool moves = false);
    [[nodiscard]] NeedSet overlapping_in_draft() const;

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

}  // namespace throng::jobs
