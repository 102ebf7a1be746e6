// Gives each set of traits a kind of its own on the board, and takes back those that are unused.
#pragma once

#include <map>
#include <set>

#include "data/catalog.hpp"
#include "throng/jobs/board.hpp"

namespace throng::colony {

/// The traits of new units, but for their age.
struct Marks {
    jobs::Owner owner{};
    std::uint8_t quality = 0;
    std::uint16_t material = 0;

    static Marks of(const jobs::Traits& traits) {
        return {traits.owner, traits.quality, traits.material};
    }
    friend auto operator<=>(const Marks&, const Marks&) = default;
};

class Variants {
public:
    Variants(const Tick& now, Catalog& catalog, jobs::Board& board, Memory* memory)
        : now_(now),
          catalog_(catalog),
          board_(board),
          by_traits_(memory),
          free_(memory),
          retired_(memory),
          spoiling_(memory) {}

    /// Returns the kind for units of a base that were made at a tick: that of the batch which they
    /// join, or a new one. Fails if the colony has too many.
    Result<jobs::Kind> get(jobs::Kind base, Marks marks, Tick made);
    /// Returns the kind for units that keep the age of `kind`, and get other marks.
    Result<jobs::Kind> with_marks(jobs::Kind kind, Marks marks) {
        return get(catalog_.base_of(kind), marks, catalog_[kind].traits.made.value_or(now_));
    }
    /// Returns a new kind with the traits of another, which only one job will ask for.
    Result<jobs::Kind> set_aside(jobs::Kind like);

    /// Gives up a variant that has no units. Its number is free from the next tick on, since this
    /// tick's events may still have it.
    void retire(jobs::Kind kind);
    /// Whether the units of a kind spoil by now.
    [[nodiscard]] bool is_due(jobs::Kind kind) const {
        return catalog_.rules_of(kind).spoils != 0 && spoils_at(catalog_[kind]) <= now_;
    }
    /// Returns the next variant whose units spoil by now.
    std::optional<jobs::Kind> take_spoiled();
    /// Call at the end of each tick, once its events are published.
    void collect(FunctionRef<bool(jobs::Kind)> has_units);

    /// For loading: describes a variant that the board has.
    void restore(jobs::Kind kind, const KindRecord& record);

    std::uint64_t kept = 0;  ///< How many were in use after the last search for unused ones.

private:
    struct Key {
        jobs::Kind base{};
        Marks marks{};
        Tick made = 0;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    static Key key_of(const KindRecord& record) {
        return {record.base, Marks::of(record.traits), record.traits.made.value_or(0)};
    }
    [[nodiscard]] Tick spoils_at(const KindRecord& record) const;
    [[nodiscard]] bool is_time_to_look() const;
    Result<jobs::Kind> add(const KindRecord& record);
    void list(jobs::Kind kind);

    const Tick& now_;
    Catalog& catalog_;
    jobs::Board& board_;
    std::pmr::map<Key, jobs::Kind> by_traits_;  ///< Without those that are set aside.
    std::pmr::set<jobs::Kind> free_;
    std::pmr::vector<jobs::Kind> retired_;
    std::pmr::set<std::pair<Tick, jobs::Kind>> spoiling_;
};

}  // namespace throng::colony
