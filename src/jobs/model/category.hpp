// What the things of one bucket have in common.
#pragma once

#include <limits>

#include "throng/core/detail/copy_on_write.hpp"
#include "throng/core/detail/hasher.hpp"
#include "throng/core/detail/pool.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/jobs/types.hpp"

namespace throng::jobs {

using detail::Memory;
using detail::no_slot;
using detail::Pool;
using detail::SavedPool;
using detail::Slot;

enum class Thing : std::uint8_t { job, stack, site, sleeper };

/// Names a job, a stack, a site or a worker to the index.
struct Record {
    std::uint64_t id = 0;
    Position at{};
    Slot slot = no_slot;  ///< In its store.
};

/// Higher is better.
struct Rank {
    // Seniority goes before the order of types. These are counted down from, so that the older is
    // the higher.
    static constexpr std::uint64_t aged = std::uint64_t{1} << 62U;
    static constexpr std::uint64_t forming = 2 * aged;  ///< A team that still lacks workers.
    static constexpr std::uint64_t forced = 3 * aged;

    [[nodiscard]] bool is_forced() const { return seniority > forming; }

    std::uint64_t seniority = 0;
    std::int32_t priority = 0;

    friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// A stack may be hauled to a site whose priority is above the stack's floor. This is the floor of
/// one that is not stored.
inline constexpr std::int64_t loose = std::numeric_limits<std::int64_t>::min();
/// The floor of stacks that are not to be hauled.
inline constexpr std::int64_t rooted = std::numeric_limits<std::int64_t>::max();

/// A job type, or above those, the jobs that are forced on one worker.
enum class List : std::uint32_t {};
constexpr List list_of(JobType type) {
    return static_cast<List>(type);
}
constexpr List orders_for(Slot worker) {
    return List{0x10000 + worker};
}

/// A kind or a job type, for one owner.
enum class OwnedKey : std::uint32_t {};

template <class Enum16>
constexpr OwnedKey owned_key(Owner owner, Enum16 value) {
    return OwnedKey{static_cast<std::uint32_t>(owner) << 16U | static_cast<std::uint16_t>(value)};
}

/// Names one of `Filters`. Which one differs after a load.
enum class FilterId : std::uint16_t { any = 0 };

/// Which of a list's work a sleeping worker would take.
struct SleeperTerms {
    static constexpr std::uint32_t any_range = std::numeric_limits<std::uint32_t>::max();

    std::uint8_t skill = 0;
    /// It must be asked about each job or stack, and has refused all that is not news.
    bool picky = false;
    /// No less than its range, and one less than a power of two, so that few values occur.
    std::uint32_t range = any_range;
    bool has_kit = false;  ///< It is picky then.
};

/// 24 bits that stand for a category in the list of a chunk. Different categories may share them,
/// so a tag can only rule a thing out.
using Tag = std::uint32_t;

namespace tags {
inline constexpr Tag thing = 3U << 22U;
inline constexpr Tag group = 0x7ffU << 11U;  ///< 0 for what is not on offer.
inline constexpr Tag member = 0x3ffU << 1U;
inline constexpr Tag beside = 1;  ///< Of one job, and not of its category.
inline constexpr Tag category = thing | group | member;

constexpr Tag unlisted(Thing what) {
    return static_cast<Tag>(what) << 22U;
}
constexpr Thing thing_of(Tag tag) {
    return static_cast<Thing>(tag >> 22U & 3U);
}
}  // namespace tags

/// Things of one category differ only in their place.
struct Category {
    /// It is in no tag, so a site that fills up keeps its place in its chunk's list.
    static constexpr std::uint32_t loose_only_bit = 1U << 31U;

    /// `condition` is the recipe that decides whether the jobs can start.
    static Category of_jobs(List list, Rank rank, Slot condition) {
        return {rank.seniority, rank.priority, list, condition, Thing::job};
    }
    static Category of_stacks(Kind kind, std::int64_t floor) {
        return {static_cast<std::uint64_t>(floor), 0, list_of(JobType::haul),
                static_cast<std::uint32_t>(kind), Thing::stack};
    }
    /// `kinds` is the set of those that the sites would take now. With `loose_only` they take
    /// nothing from other sites.
    static Category of_sites(Slot kinds, FilterId filter, std::int32_t priority, bool loose_only) {
        return {0,
                priority,
                list_of(JobType::haul),
                kinds | (loose_only ? loose_only_bit : 0),
                Thing::site,
                filter};
    }
    static Category of_sleepers(List list, SleeperTerms terms) {
        return {terms.range, 0, list,
                terms.skill | (terms.picky ? 256U : 0U) | (terms.has_kit ? 512U : 0U),
                Thing::sleeper};
    }

    // Each of these is for the one sort of thing that has it.
    [[nodiscard]] Rank rank() const { return {order, priority}; }
    [[nodiscard]] Slot condition() const { return member; }
    [[nodiscard]] Kind kind() const { return static_cast<Kind>(member); }
    [[nodiscard]] std::int64_t floor() const { return static_cast<std::int64_t>(order); }
    [[nodiscard]] Slot kinds() const { return member & ~loose_only_bit; }
    [[nodiscard]] bool is_loose_only() const { return (member & loose_only_bit) != 0; }
    [[nodiscard]] SleeperTerms terms() const {
        return {static_cast<std::uint8_t>(member), member >= 256, static_cast<std::uint32_t>(order),
                member >= 512};
    }

    [[nodiscard]] std::uint64_t hash_of_group() const {
        const std::uint64_t rest = std::uint64_t{static_cast<std::uint32_t>(priority)} << 32U |
                                   static_cast<std::uint32_t>(list);
        return detail::scramble(order * detail::golden_ratio + rest);
    }
    [[nodiscard]] std::uint64_t hash() const {
        return hash_of_group() + (std::uint64_t{member} << 2U | static_cast<unsigned>(thing)) +
               static_cast<std::uint64_t>(filter) * detail::golden_ratio;
    }
    [[nodiscard]] Tag tag() const {
        const auto group = static_cast<Tag>(hash_of_group() % 0x7ff + 1);
        return tags::unlisted(thing) | group << 11U | (member << 1U & tags::member);
    }

    friend bool operator==(const Category&, const Category&) = default;

    std::uint64_t order = 0;
    std::int32_t priority = 0;
    List list{};
    std::uint32_t member = 0;
    Thing thing = Thing::job;
    FilterId filter = FilterId::any;  ///< Of sites. It is in no tag.
};

}  // namespace throng::jobs
