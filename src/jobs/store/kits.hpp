// What workers have on them between jobs, and which needs that meets.
#pragma once

#include "index/buckets.hpp"

namespace throng::jobs {

Result<> check_kit(std::span<const Amount> kit);

class Kits {
public:
    /// Units of a kit that meet a need.
    using Visit = FunctionRef<void(Amount, const Demand&)>;

    Kits(Buckets& buckets, const Recipes& recipes, Memory* memory)
        : buckets_(buckets), recipes_(recipes), slots_(memory), kits_(memory), draft_(memory) {}

    [[nodiscard]] bool empty() const { return slots_.size() == 0; }
    [[nodiscard]] bool has(WorkerId worker) const {
        return slots_.size() != 0 && slots_.find(worker) != nullptr;
    }
    /// Returns a worker's kit, by kind.
    [[nodiscard]] std::span<const Amount> of(WorkerId worker) const {
        const Slot* slot = slots_.size() != 0 ? slots_.find(worker) : nullptr;
        return slot != nullptr ? kits_[*slot].items : std::span<const Amount>();
    }
    /// Returns the units of exactly one kind.
    [[nodiscard]] Units units(WorkerId worker, Kind kind) const;
    /// Returns the needs of a recipe that a worker's kit meets, each in full.
    [[nodiscard]] NeedSet meets(WorkerId worker, const Recipe& recipe) const {
        return has(worker) ? plan(worker, recipe, [](Amount, const Demand&) {}) : 0;
    }
    /// Does the same, and visits what meets them.
    NeedSet plan(WorkerId worker, const Recipe& recipe, Visit visit) const;
    /// Whether a worker could supply the jobs of a bucket that is ready.
    [[nodiscard]] bool is_enough_for(WorkerId worker, const Bucket& bucket) const {
        return !bucket.needs_kit() || makes_up_for(worker, bucket);
    }

    /// Returns whether the kit is now a different one.
    bool set(WorkerId worker, Owner owner, std::span<const Amount> kit);
    void take(WorkerId worker, Amount taken);

    void audit(detail::Findings& findings,
               FunctionRef<std::optional<Owner>(WorkerId)> owner_of) const;
    /// 0 if there are none.
    [[nodiscard]] std::uint64_t hash() const;
    void save(detail::Writer& out) const;
    void load(detail::Reader& in);

private:
    struct Kit {
        explicit Kit(Memory* memory) : items(memory) {}

        Owner owner{};
        std::pmr::vector<Amount> items;
    };

    [[nodiscard]] bool makes_up_for(WorkerId worker, const Bucket& bucket) const;

    Buckets& buckets_;
    const Recipes& recipes_;
    detail::FlatMap<WorkerId, Slot> slots_;  ///< Of those whose kit is not empty.
    Pool<Kit> kits_;
    std::pmr::vector<Amount> draft_;
};

}  // namespace throng::jobs
