#include "spatial/octree.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "throng/core/result.hpp"

namespace throng::jobs {
namespace {

void fit_around(Tree& tree, std::span<const Record> records) {
    Box box{records[0].at, records[0].at};
    for (const Record& record : records) box = united(box, {record.at, record.at});
    const Position span = box.max - box.min;
    tree.origin = box.min;
    tree.flat = span.z == 0;
    tree.level = static_cast<int>(std::bit_width(static_cast<unsigned>(span.x | span.y | span.z)));
}

}  // namespace

void Octrees::insert(Tree& tree, const Record& record) {
    ++tree.size;
    if (count_of(tree.root) == cell_capacity) {
        fit_around(tree, cells_[slot_of(tree.root)]);
        split(tree.root, tree.origin, tree.level);
    }
    if (is_branch(tree.root)) grow_to_cover(tree, record.at);
    const Position offset = record.at - tree.origin;
    tree.flat = tree.flat && offset.z == 0;
    Link* link = &tree.root;
    for (int level = tree.level; count_of(*link) >= cell_capacity; --level) {
        if (!is_branch(*link)) split(*link, tree.origin, level);
        link = &branches_[slot_of(*link)][child_of(offset, record.id, level)];
    }
    append(*link, record);
}

void Octrees::append(Link& cell, const Record& record) {
    if (cell == 0) cell = cells_.acquire() << tag_bits;
    cells_[slot_of(cell)][count_of(cell)] = record;
    ++cell;
}

void Octrees::grow_to_cover(Tree& tree, Position at) {
    while (!cube(tree.origin, tree.level).contains(at)) {
        const unsigned child = unsigned{at.x < tree.origin.x} |
                               unsigned{at.y < tree.origin.y} << 1U |
                               unsigned{at.z < tree.origin.z} << 2U;
        Branch above{};
        above[child] = tree.root;
        tree.root = branches_.add(above) << tag_bits | branch_tag;
        tree.origin = child_origin(tree.origin, -(1 << tree.level), child);
        ++tree.level;
        tree.flat = tree.flat && (child & 4U) == 0;
    }
}

void Octrees::split(Link& cell, Position origin, int level) {
    Branch branch{};
    for (const Record& record : cells_[slot_of(cell)]) {
        append(branch[child_of(record.at - origin, record.id, level)], record);
    }
    cells_.release(slot_of(cell));
    cell = branches_.add(branch) << tag_bits | branch_tag;
}

void Octrees::erase(Tree& tree, const Record& record) {
    --tree.size;
    constexpr std::size_t deepest = most_levels + 22;  // Levels of space, then of id.
    std::array<Link*, deepest> path;  // NOLINT(*-member-init): filled as far as it is read.
    std::size_t depth = 0;
    const Position offset = record.at - tree.origin;
    Link* link = &tree.root;
    for (int level = tree.level; is_branch(*link); --level) {
        path[depth++] = link;
        link = &branches_[slot_of(*link)][child_of(offset, record.id, level)];
    }
    Cell& cell = cells_[slot_of(*link)];
    const auto is_it = [&](const Record& other) {
        return other.slot == record.slot && other.at == record.at;
    };
    *std::ranges::find_if(cell, is_it) = cell[count_of(*link) - 1];
    if (count_of(--*link) == 0) cells_.release(slot_of(std::exchange(*link, 0)));
    while (depth > 0 && merge(*path[depth - 1])) --depth;
}

bool Octrees::merge(Link& branch) {
    const Branch& children = branches_[slot_of(branch)];
    std::uint32_t total = 0;
    for (const Link child : children) total += count_of(child);  // A branch counts as too many.
    if (total > cell_capacity / 2) return false;
    Link merged = 0;
    for (const Link child : children) {
        if (child == 0) continue;
        if (merged == 0) {
            merged = child;
            continue;
        }
        for (std::uint32_t i = 0; i < count_of(child); ++i) {
            append(merged, cells_[slot_of(child)][i]);
        }
        cells_.release(slot_of(child));
    }
    branches_.release(slot_of(std::exchange(branch, merged)));
    return true;
}

void Octrees::for_each_in(const Tree& tree, const Box& box,
                          FunctionRef<void(const Record&)> visit) const {
    const auto bound = [&](const Box& part) { return overlap(part, box) ? 0 : no_way; };
    search(tree, bound, 0, [&](const Record& record) {
        visit(record);
        return false;
    });
}

void Octrees::for_each(const Tree& tree, FunctionRef<void(const Record&)> visit) const {
    constexpr std::int32_t far = std::numeric_limits<std::int32_t>::max();
    for_each_in(tree, {{-far, -far, -far}, {far, far, far}}, visit);
}

}  // namespace throng::jobs
