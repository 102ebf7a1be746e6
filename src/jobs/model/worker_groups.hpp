// Finds the workers of a job type without reading the others.
#pragma once

#include <span>
#include <vector>

#include "model/category.hpp"
#include "model/trade.hpp"
#include "throng/core/detail/findings.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

/// A group is a list of the workers that share a profile, a mover and a zone. Like a profile, a
/// group is never forgotten. The order of groups and of their workers differs after a load, so no
/// result may depend on it.
class WorkerGroups {
public:
    struct Key {
        Slot profile = no_slot;
        Mover mover{};
        Zone zone{};

        [[nodiscard]] std::uint64_t hash() const { return detail::hash_of(profile, mover, zone); }
        friend bool operator==(const Key&, const Key&) = default;
    };
    /// A group as listed under one job type, with enough to pass it over unread.
    struct Entry {
        Slot group = no_slot;
        std::uint8_t skill = 0;
        Mover mover{};
        Zone zone{};
        Owner owner{};
    };

    explicit WorkerGroups(Memory* memory)
        : groups_(memory), heads_(memory), links_(memory), types_(memory), entries_(memory) {}

    /// Adds a worker that is in no group. `trades` are those of the key's profile.
    void add(Slot worker, Key key, std::span<const Trade> trades) {
        Slot& group = groups_.find_or_add(key, no_slot);
        if (group == no_slot) {
            group = heads_.add({});
            for (const Trade& trade : trades) {
                Slot& list = types_.find_or_add(trade.type, no_slot);
                if (list == no_slot) list = entries_.acquire();
                entries_[list].push_back(
                    {group, trade.skill, key.mover, key.zone, owner_in(key.profile)});
            }
        }
        while (links_.extent() <= worker) links_.acquire();
        detail::link_front(links_, heads_[group].first, worker);
    }

    /// Removes a worker from the group that `key` names.
    void remove(Slot worker, Key key) {
        detail::unlink(links_, heads_[*groups_.find(key)].first, worker);
    }

    /// Returns the groups that do a type. Some may be empty.
    [[nodiscard]] std::span<const Entry> of_type(JobType type) const {
        const Slot* list = types_.find(type);
        return list != nullptr ? entries_[*list] : std::span<const Entry>{};
    }
    /// Returns the first worker of a group, or `no_slot`.
    [[nodiscard]] Slot first(Slot group) const { return heads_[group].first; }
    /// Returns the worker that follows this one in its group, or `no_slot`.
    [[nodiscard]] Slot next(Slot worker) const { return links_[worker].hook.next; }

    /// Checks the lists against `key_of(worker)` and `trades_of(profile)`, and returns how many
    /// workers they hold.
    template <class KeyOf, class TradesOf>
    std::size_t audit(detail::Findings& findings, KeyOf key_of, TradesOf trades_of) const {
        std::size_t workers = 0;
        // Sums of hashes compare the entries with those that are due, without storing either.
        std::uint64_t difference = 0;
        groups_.for_each([&](Key key, Slot group) {
            for (const Trade& trade : trades_of(key.profile)) {
                difference += detail::hash_of(trade.type, group, trade.skill, key.mover, key.zone,
                                              owner_in(key.profile));
            }
            Slot previous = no_slot;
            for (Slot worker = first(group); worker != no_slot; worker = next(worker)) {
                const bool is_linked = links_[worker].hook.previous == previous;
                findings.expect(is_linked && key_of(worker) == key,
                                "a worker is in the wrong group");
                if (!is_linked) return;  // The list may be a ring.
                previous = worker;
                ++workers;
            }
        });
        types_.for_each([&](JobType type, Slot list) {
            for (const auto& [group, skill, mover, zone, owner] : entries_[list]) {
                difference -= detail::hash_of(type, group, skill, mover, zone, owner);
            }
        });
        findings.expect(difference == 0, "a job type lists the wrong groups of workers");
        return workers;
    }

private:
    struct Head {
        Slot first = no_slot;
    };
    struct Link {
        detail::Hook hook{};
    };

    detail::FlatMap<Key, Slot> groups_;
    Pool<Head> heads_;                      ///< By group.
    Pool<Link> links_;                      ///< By worker.
    detail::FlatMap<JobType, Slot> types_;  ///< Each type's list in `entries_`.
    Pool<std::pmr::vector<Entry>> entries_;
};

}  // namespace throng::jobs
