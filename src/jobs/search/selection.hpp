// The buckets that a search looks in.
#pragma once

#include "index/index.hpp"
#include "store/kits.hpp"

namespace throng::jobs {

/// Whose kit may make up for what jobs lack. By default there is none.
struct KitHolder {
    const Kits* kits = nullptr;
    WorkerId worker{};
};

/// Making one takes constant time, however many buckets it has. It is valid until they change.
class Selection {
public:
    enum class Sleepers : std::uint8_t { plain, picky };

    static Selection of_bucket(const Index& index, Slot bucket);
    /// `run` is all the ready buckets of one rank in a queue. Leaves out those that take more
    /// than `skill`, or less than `least_skill`, or more than the holder's kit has.
    static Selection of_ready(const Index& index, std::span<const Slot> run, std::uint8_t skill,
                              KitHolder holder = {}, std::uint8_t least_skill = 0);
    /// Selects the unclaimed stacks of exactly these kinds, which are sorted.
    static Selection of_stock(const Index& index, ReachableSet reachable,
                              std::span<const Kind> kinds);
    /// Selects the sites of the highest priority that would take a cargo, or a pile's stacks.
    static Selection of_shelves(const Index& index, const Recipes& recipes, const Cargo& cargo);
    static Selection of_shelves(const Index& index, const Recipes& recipes, const Bucket& pile) {
        return of_shelves(index, recipes, Buckets::cargo_of(pile));
    }
    /// Selects the sleepers of a queue who have a skill, or that for a bucket's work.
    static Selection of_sleepers(const Index& index, const Queue& queue, std::uint8_t skill,
                                 Sleepers which, bool needs_kit = false);
    static Selection of_sleepers(const Index& index, const Bucket& work, Sleepers which) {
        return of_sleepers(index, index.buckets.queue(work.queue), work.skill, which,
                           work.needs_kit());
    }

    [[nodiscard]] bool empty() const { return few_count_ == 0; }
    [[nodiscard]] Thing thing() const { return thing_; }
    [[nodiscard]] ReachableSet reachable() const { return reachable_; }
    /// Returns the priority of a selection of sites.
    [[nodiscard]] std::int32_t priority() const { return rank_.priority; }
    /// Returns about how many buckets it has.
    [[nodiscard]] std::size_t size() const { return is_few() ? few_count_ : candidates_; }
    /// Whether it has just one thing, so that there is nothing to choose.
    [[nodiscard]] bool has_one_thing() const {
        return few_count_ == 1 && index_.buckets[few_[0]].size == 1;
    }
    /// May be false for a selection of many buckets, unless `things` is `max_units`.
    [[nodiscard]] bool has_fewer_than(Units things) const;
    [[nodiscard]] bool is_few() const { return few_count_ <= few; }

    // The tags of all its buckets have these bits.
    [[nodiscard]] Tag tag_mask() const { return tag_mask_; }
    [[nodiscard]] Tag tag_bits() const { return tag_bits_; }
    [[nodiscard]] bool has(Slot bucket) const {
        if (!is_few()) return meets_terms(index_.buckets[bucket]);
        return std::ranges::count(std::span(few_).first(few_count_), bucket) != 0;
    }
    /// Returns the first of a thing's parts that is in one of the buckets, or null.
    [[nodiscard]] const Part* find_part(Listings listings, Position at) const;

    /// These call `visit(slot)` and `visit(bucket)` for each of its buckets.
    template <class Visit>
    void for_each_slot(Visit visit) const {
        if (is_few())
            return static_cast<void>(
                std::ranges::for_each(std::span(few_).first(few_count_), visit));
        for_each_member([&](Slot slot) {
            visit(slot);
            return true;
        });
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for_each_slot([&](Slot slot) { visit(index_.buckets[slot]); });
    }

private:
    static constexpr std::size_t few = 8;

    Selection(const Index& index, Thing thing, ReachableSet reachable)
        : index_(index), reachable_(reachable), thing_(thing) {}

    /// Call once the terms are set.
    void list_few();
    /// Goes on until `visit` returns false.
    void for_each_member(FunctionRef<bool(Slot)> visit) const;
    [[nodiscard]] bool meets_terms(const Bucket& bucket) const;

    const Index& index_;
    ReachableSet reachable_;
    Thing thing_;

    // The candidates are in the two runs, or are the piles of the kinds.
    std::array<std::span<const Slot>, 2> runs_{};
    std::span<const Kind> kinds_{};
    std::size_t candidates_ = 0;

    // The terms, of which each sort of selection uses a few.
    const Recipes* recipes_ = nullptr;
    Slot queue_ = no_slot;
    Rank rank_{};
    KitHolder holder_{};
    Kind kind_{};
    std::uint8_t skill_ = 0;
    std::uint8_t least_skill_ = 0;
    bool picky_ = false;
    bool needs_kit_ = false;
    bool is_for_loose_ = false;

    std::array<Slot, few> few_{};
    std::size_t few_count_ = 0;  ///< Above `few` if the list is not whole.
    Tag tag_mask_ = 0;           ///< The bits in which the tags of all its buckets agree.
    Tag tag_bits_ = 0;
};

}  // namespace throng::jobs
