// Sets of positioned records that answer "which is nearest?" by reading a few cells.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "throng/core/detail/pool.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/core/position.hpp"

namespace throng::jobs {

using detail::Memory;
using detail::no_slot;
using detail::Pool;
using detail::Slot;

/// All that a search reads of a job, a stack, a site or a worker.
struct Record {
    std::uint64_t id = 0;
    Position at{};
    Slot slot = no_slot;  ///< Where the rest of it is.
};
static_assert(sizeof(Record) <= 32);

/// The best record so far, by Manhattan distance and then id.
struct Nearest {
    std::uint32_t distance = std::numeric_limits<std::uint32_t>::max();
    Record record{};

    [[nodiscard]] bool found() const { return record.slot != no_slot; }
    [[nodiscard]] bool is_before(const Nearest& other) const {
        return distance != other.distance ? distance < other.distance : record.id < other.record.id;
    }
};

/// An order of records other than plain distance. The lowest score is the best.
struct Scoring {
    Position centre;
    bool furthest = false;
    /// Only records within `range` of `from` count.
    Position from = centre;
    std::uint32_t range = std::numeric_limits<std::uint32_t>::max();

    /// Further than any two records are apart.
    static constexpr std::uint32_t horizon = 1U << 28U;

    [[nodiscard]] std::uint32_t of(Position at) const {
        const auto distance = static_cast<std::uint32_t>(manhattan(at, centre));
        return furthest ? horizon - distance : distance;
    }
};

/// What a record adds to its score, or nothing if it does not count.
using Surcharge = FunctionRef<std::optional<std::uint32_t>(const Record&)>;

/// One set. Its cells and branches live in a Forest.
struct Tree {
    std::uint32_t size = 0;
    std::uint32_t root = 0;
    Position origin{};  ///< Of the cube that the root covers, if that is a branch.
    int level = 0;      ///< The cube's side is 2^level.
    bool flat = true;   ///< Every record under a branch is at the origin's z.
};

/// Octrees whose cells split when full and merge when sparse. A fixed cell size would not do: one
/// set holds three jobs across a continent, and another a million. Below a single tile a tree goes
/// on splitting by id, so a crowd on one tile costs no more than a scattered one. No answer depends
/// on the shape of a tree.
///
/// Changes are queued and made in batches. Each would otherwise wait for two or three cache misses
/// in turn; in a batch those overlap. A tree's `size` is always current.
class Forest {
    enum class Purpose : std::uint8_t { search, insert, erase };

    struct Probe {
        Position offset{};
        std::uint32_t link = 0;
        std::uint8_t level = 0;
        Purpose purpose = Purpose::search;
    };

public:
    /// Prefetches the cells that a batch of changes or queries will start from.
    class Probes {
    public:
        explicit Probes(const Forest& forest) : forest_(forest) {}
        void add(const Tree& tree, Position at, Purpose purpose = Purpose::search);
        void send() { forest_.prefetch(std::span(probes_).first(std::exchange(size_, 0))); }

    private:
        const Forest& forest_;
        std::array<Probe, 32> probes_{};
        std::size_t size_ = 0;
    };
    explicit Forest(Memory* memory) : branches_(memory), cells_(memory) {}

    /// A tree may hold a few records with the same id and position, never a cell's worth.
    void insert(Tree& tree, const Record& record);
    /// The record is in the tree.
    /// A tree that this empties may be moved or reused at once.
    void erase(Tree& tree, const Record& record);
    /// Call between a change and a query.
    void flush();

    /// Replaces `best` if the tree has a nearer record. With `after`, only records that come after
    /// it count, so that repeated calls go from near to far.
    void improve(const Tree& tree, Position from, Nearest& best,
                 const Nearest* after = nullptr) const;
    /// The same by score, which stands in for the distance.
    void improve(const Tree& tree, const Scoring& scoring, Surcharge surcharge, Nearest& best,
                 const Nearest* after = nullptr) const;
    [[nodiscard]] Nearest nearest(const Tree& tree, Position from) const {
        Nearest best;
        improve(tree, from, best);
        return best;
    }

    /// In an order that no result may depend on. `visit` must not change the tree.
    void for_each_in(const Tree& tree, const Box& box,
                     FunctionRef<void(const Record&)> visit) const;
    void for_each(const Tree& tree, FunctionRef<void(const Record&)> visit) const;

private:
    static constexpr std::uint32_t cell_capacity = 16;

    /// A slot above five bits that hold a cell's count, or mark a branch. 0 is empty.
    using Link = std::uint32_t;
    struct alignas(32) Branch : std::array<Link, 8> {};
    struct alignas(64) Cell : std::array<Record, cell_capacity> {};
    struct Query;
    struct ScoredQuery;

    struct Change {
        Tree* tree = nullptr;
        Record record{};
        bool insert = false;
    };

    void prefetch(std::span<Probe> probes) const;
    void prefetch(Link link, Purpose purpose) const;
    void insert_now(Tree& tree, const Record& record);
    void erase_now(Tree& tree, const Record& record);
    void require_flushed() const;

    void append(Link& cell, const Record& record);
    void grow_to_cover(Tree& tree, Position at);
    void split(Link& cell, Position origin, int level);
    bool merge(Link& branch);
    bool search_cell(Link cell, Query& query) const;
    bool search_tile(Link link, Query& query) const;
    void search_from_inside(const Tree& tree, Query& query) const;
    void search_children(Link branch, Position offset, int level, unsigned first,
                         Query& query) const;
    void search_by_score(Link link, Position origin, int level, ScoredQuery& query) const;
    void walk(Link link, Position origin, int level, const Box& box,
              FunctionRef<void(const Record&)> visit) const;

    Pool<Branch> branches_;
    Pool<Cell> cells_;
    std::array<Change, 32> changes_{};
    std::size_t queued_ = 0;
};

}  // namespace throng::jobs
