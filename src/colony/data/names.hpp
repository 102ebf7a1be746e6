// The names that commands use, as numbers.
#pragma once

#include <string_view>
#include <vector>

#include "throng/colony/colony.hpp"
#include "throng/core/detail/copy_on_write.hpp"
#include "throng/core/detail/interner.hpp"
#include "throng/jobs/types.hpp"

namespace throng::colony {

using detail::Memory;
using detail::no_slot;
using detail::Pool;
using detail::SavedPool;
using detail::Slot;

class Names {
public:
    explicit Names(Memory* memory) : names_(memory) {}

    Slot intern(std::string_view name) { return names_.intern(name); }
    [[nodiscard]] Slot find(std::string_view name) const { return names_.find(name); }
    std::string_view operator[](Slot slot) const {
        return {names_[slot].data(), names_[slot].size()};
    }
    [[nodiscard]] Slot size() const { return names_.size(); }
    /// "there is no `what` named ...", with a near name.
    [[nodiscard]] Error unknown(std::string_view field, std::string_view what,
                                std::string_view name) const;

    [[nodiscard]] std::uint64_t hash() const {
        detail::Hasher hasher;
        for (Slot slot = 0; slot < size(); ++slot) hasher.add((*this)[slot]);
        return hasher.value();
    }

private:
    detail::Interner<char> names_;
};

/// A record for each name, made on its first mention and kept for good.
template <class Record>
class NameTable {
public:
    explicit NameTable(Memory* memory) : names_(memory), records_(memory) {}

    /// Returns the name's slot, or `no_slot` for the empty name.
    Slot mention(std::string_view name) {
        if (name.empty()) return no_slot;
        const Slot slot = names_.intern(name);
        records_.resize(names_.size());
        return slot;
    }
    [[nodiscard]] Slot find(std::string_view name) const { return names_.find(name); }
    /// Returns "" for `no_slot`.
    [[nodiscard]] std::string_view text(Slot slot) const {
        return slot != no_slot ? names_[slot] : std::string_view();
    }
    [[nodiscard]] Slot size() const { return names_.size(); }

    Record& operator[](Slot slot) { return records_[slot]; }
    const Record& operator[](Slot slot) const { return records_[slot]; }
    [[nodiscard]] const Names& names() const { return names_; }

private:
    Names names_;
    std::pmr::vector<Record> records_;
};

/// Snapshots and events number job types from hauling, which is the board's highest and so wraps
/// to 0.
constexpr std::uint16_t public_number(jobs::JobType type) {
    return static_cast<std::uint16_t>(static_cast<unsigned>(type) + 1);
}

/// Item kinds, their tags, job types and zones.
class Catalog {
public:
    static constexpr std::string_view haul = "haul";
    /// Of kinds, and of job types: the board numbers them in 16 bits and keeps one for hauls.
    static constexpr std::size_t most_names = 0xffff;

    explicit Catalog(Memory* memory)
        : kinds_(memory),
          tags_(memory),
          tagged_(memory),
          fixed_(memory),
          types_(memory),
          zones_(memory) {}

    Result<> declare(const Kind& kind);

    /// Fails unless this many more kinds and types could be added.
    [[nodiscard]] Result<> check_room(std::size_t kinds, std::size_t types) const;
    /// 1 if naming it would take room, and else 0.
    [[nodiscard]] std::size_t new_kinds(std::string_view name) const {
        return kinds_.find(name) == no_slot ? 1 : 0;
    }
    [[nodiscard]] std::size_t new_types(std::string_view name) const {
        return !name.empty() && types_.find(name) == no_slot ? 1 : 0;
    }
    /// Fails if `name` is empty, or is a tag where a kind is wanted.
    [[nodiscard]] Result<> check_new_kind(std::string_view field, std::string_view name) const;
    /// Fails, suggesting a near name, unless `name` is a kind or a tag.
    [[nodiscard]] Result<> check_known(std::string_view field, std::string_view name) const;

    jobs::Kind kind(std::string_view name) { return static_cast<jobs::Kind>(kinds_.intern(name)); }
    jobs::JobType type(std::string_view name) {
        return name == haul ? jobs::JobType::haul : static_cast<jobs::JobType>(types_.intern(name));
    }
    /// Appends the kind of that name, and those with that tag.
    void expand(std::string_view name, std::pmr::vector<jobs::Kind>& kinds) const;
    /// Returns the same, sorted and each once.
    [[nodiscard]] std::pmr::vector<jobs::Kind> kinds_for(std::string_view name) const;

    [[nodiscard]] bool has(jobs::Kind kind) const {
        return static_cast<Slot>(kind) < kinds_.size();
    }
    [[nodiscard]] bool is_fixed(jobs::Kind kind) const {
        return std::ranges::binary_search(fixed_, kind);
    }
    /// The empty name is everywhere.
    jobs::Zone zone(std::string_view name) {
        return static_cast<jobs::Zone>(name.empty() ? 0 : zones_.intern(name) + 1);
    }
    [[nodiscard]] const Names& zones() const { return zones_; }

    [[nodiscard]] const Names& types() const { return types_; }
    [[nodiscard]] const Names& kinds() const { return kinds_; }
    [[nodiscard]] const Names& tags() const { return tags_; }
    [[nodiscard]] std::optional<jobs::JobType> find_type(std::string_view name) const {
        if (name == haul) return jobs::JobType::haul;
        const Slot slot = types_.find(name);
        return slot != no_slot ? std::optional(static_cast<jobs::JobType>(slot)) : std::nullopt;
    }
    [[nodiscard]] std::string_view name_of(jobs::JobType type) const {
        return type == jobs::JobType::haul ? haul : types_[static_cast<Slot>(type)];
    }
    [[nodiscard]] std::string_view name_of(jobs::Kind kind) const {
        return kinds_[static_cast<Slot>(kind)];
    }
    /// Returns "" for everywhere.
    [[nodiscard]] std::string_view name_of(jobs::Zone zone) const {
        return zone != jobs::Zone{} ? zones_[static_cast<Slot>(zone) - 1] : std::string_view();
    }
    [[nodiscard]] std::uint64_t hash() const;

private:
    struct Tagged {
        Slot tag;
        jobs::Kind kind;
    };

    Names kinds_;
    Names tags_;
    std::pmr::vector<Tagged> tagged_;
    std::pmr::vector<jobs::Kind> fixed_;  ///< Sorted.
    Names types_;
    Names zones_;
};

}  // namespace throng::colony
