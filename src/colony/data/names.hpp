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

}  // namespace throng::colony
