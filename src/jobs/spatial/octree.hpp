// Sets of positioned records that find the nearest by reading a few cells.
#pragma once

#include <array>

#include "model/category.hpp"
#include "spatial/octants.hpp"
#include "spatial/shards.hpp"

namespace throng::jobs {

/// One set. Its cells and branches live in an Octrees.
struct Tree {
    std::uint32_t size = 0;
    std::uint32_t root = 0;
    Position origin{};  ///< Of the cube that the root covers, if that is a branch.
    int level = 0;      ///< The cube's side is 2^level.
    bool flat = true;   ///< Every record under a branch is at the origin's z.
};

/// Octrees whose cells split when full and merge when sparse. A fixed cell size would not do: one
/// set holds three records across a continent, and another thousands. Below a single position a
/// tree goes on splitting by id, so a crowd costs no more than a scattered set. No answer depends
/// on the shape of a tree.
class Octrees {
public:
    explicit Octrees(Memory* memory) : branches_(memory), cells_(memory) {}

    /// A tree may hold a few records with the same id and position, never a cell's worth.
    void insert(Tree& tree, const Record& record);
    /// The record is in the tree.
    void erase(Tree& tree, const Record& record);

    /// Calls `visit(record)`, roughly from near to far, for each whose `bound(box)` is at most
    /// `limit`. `visit` may lower that. It returns true if no record at the same position with a
    /// higher id could matter any more.
    template <class Bound, class Visit>
    void search(const Tree& tree, Bound bound, const Distance& limit, Visit visit) const {
        if (tree.root == 0) return;
        Search<Bound, Visit>{*this, bound, limit, visit, tree.flat}.enter(tree.root, tree.origin,
                                                                          tree.level);
    }

    /// Visits in an order that no result may depend on. `visit` must not change the tree.
    void for_each_in(const Tree& tree, const Box& box,
                     FunctionRef<void(const Record&)> visit) const;
    void for_each(const Tree& tree, FunctionRef<void(const Record&)> visit) const;

private:
    static constexpr std::uint32_t cell_capacity = 8;

    /// A slot above five bits that hold a cell's count, or mark a branch. 0 is empty.
    using Link = std::uint32_t;
    struct alignas(32) Branch : std::array<Link, 8> {};
    struct alignas(64) Cell : std::array<Record, cell_capacity> {};

    template <class Bound, class Visit>
    struct Search {
        /// Returns true if `visit` did.
        bool enter(Link link, Position origin, int level) const {  // NOLINT(*-no-recursion)
            const int below = std::max(level - 1, 0);
            const std::int32_t half = level > 0 ? 1 << below : 0;
            const bool has_records = !is_branch(link);
            // The bound of each record or child, above its number.
            std::array<Distance, 8> order{};
            std::size_t count = 0;
            for (unsigned i = 0; i < (has_records ? count_of(link) : 8); ++i) {
                if (!has_records && child(link, i) == 0) continue;
                Box box = has_records ? Box{record(link, i).at, record(link, i).at}
                                      : cube(child_origin(origin, half, i), below);
                if (is_flat) box.max.z = box.min.z;
                const Distance least = bound(box);
                if (least <= limit && least < no_way) order[count++] = least << 3 | i;
            }
            bool has_settled = false;
            for (std::span left = std::span(order).first(count); !left.empty();
                 left = left.subspan(1)) {
                std::swap(left.front(), *std::ranges::min_element(left));
                if (left.front() >> 3 > limit) break;
                const auto i = static_cast<unsigned>(left.front() & 7);
                has_settled |= has_records
                                   ? visit(record(link, i))
                                   : enter(child(link, i), child_origin(origin, half, i), below);
                // At one position, the later children have higher ids.
                if (has_settled && !has_records && level == 0) break;
            }
            return has_settled;
        }
        [[nodiscard]] Link child(Link link, unsigned i) const {
            return trees.branches_[slot_of(link)][i];
        }
        [[nodiscard]] const Record& record(Link link, unsigned i) const {
            return trees.cells_[slot_of(link)][i];
        }

        const Octrees& trees;
        Bound& bound;
        const Distance& limit;
        Visit& visit;
        bool is_flat;
    };

    void append(Link& cell, const Record& record);
    void grow_to_cover(Tree& tree, Position at);
    void split(Link& cell, Position origin, int level);
    bool merge(Link& branch);

    Pool<Branch> branches_;
    Pool<Cell> cells_;
};

}  // namespace throng::jobs
