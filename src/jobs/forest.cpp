#include "forest.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <span>

namespace throng::jobs {
namespace {

constexpr std::uint32_t tag_bits = 5;
constexpr std::uint32_t branch_tag = (1U << tag_bits) - 1;

constexpr bool is_branch(std::uint32_t link) {
    return (link & branch_tag) == branch_tag;
}
constexpr std::uint32_t count_of(std::uint32_t cell) {
    return cell & branch_tag;
}
constexpr Slot slot_of(std::uint32_t link) {
    return link >> tag_bits;
}

/// Which child of a branch at `level` holds the record. From level 0 down, ids decide.
unsigned child_of(const Record& record, Position origin, int level) {
    if (level <= 0) return static_cast<unsigned>(record.id >> (63 + 3 * level)) & 7U;
    const Position offset = record.at - origin;
    const auto half = [&](std::int32_t along) {
        return static_cast<unsigned>(along >> (level - 1)) & 1U;
    };
    return half(offset.x) | half(offset.y) << 1U | half(offset.z) << 2U;
}

Position child_origin(Position origin, std::int32_t half, unsigned child) {
    const auto shift = [&](unsigned bit) { return (child & bit) != 0 ? half : 0; };
    return origin + Position{shift(1), shift(2), shift(4)};
}

Box cube(Position origin, int level) {
    const std::int32_t last = (1 << level) - 1;
    return {origin, origin + Position{last, last, last}};
}

void fit_around(Tree& tree, std::span<const Record> records) {
    Box box{records[0].at, records[0].at};
    for (const auto& [id, at, slot] : records) {
        box.min = {std::min(box.min.x, at.x), std::min(box.min.y, at.y), std::min(box.min.z, at.z)};
        box.max = {std::max(box.max.x, at.x), std::max(box.max.y, at.y), std::max(box.max.z, at.z)};
    }
    const Position span = box.max - box.min;
    tree.origin = box.min;
    tree.level = static_cast<int>(std::bit_width(static_cast<unsigned>(span.x | span.y | span.z)));
}

}  // namespace

struct Forest::Query {
    Position from;
    Nearest best;
    const Nearest* after;
};

void Forest::insert(Tree& tree, const Record& record) {
    ++tree.size;
    if (count_of(tree.root) == cell_capacity) {
        fit_around(tree, cells_[slot_of(tree.root)]);
        split(tree.root, tree.origin, tree.level);
    }
    if (is_branch(tree.root)) grow_to_cover(tree, record.at);
    Link* link = &tree.root;
    for (int level = tree.level; count_of(*link) >= cell_capacity; --level) {
        if (!is_branch(*link)) split(*link, tree.origin, level);
        link = &branches_[slot_of(*link)][child_of(record, tree.origin, level)];
    }
    append(*link, record);
}

void Forest::append(Link& cell, const Record& record) {
    if (cell == 0) cell = cells_.acquire() << tag_bits;
    cells_[slot_of(cell)][count_of(cell)] = record;
    ++cell;
}

void Forest::grow_to_cover(Tree& tree, Position at) {
    while (!cube(tree.origin, tree.level).contains(at)) {
        const unsigned child = unsigned{at.x < tree.origin.x} |
                               unsigned{at.y < tree.origin.y} << 1U |
                               unsigned{at.z < tree.origin.z} << 2U;
        Branch above{};
        above[child] = tree.root;
        tree.root = branches_.add(above) << tag_bits | branch_tag;
        tree.origin = child_origin(tree.origin, -(1 << tree.level), child);
        ++tree.level;
    }
}

void Forest::split(Link& cell, Position origin, int level) {
    Branch branch{};
    for (const Record& record : cells_[slot_of(cell)]) {
        append(branch[child_of(record, origin, level)], record);
    }
    cells_.release(slot_of(cell));
    cell = branches_.add(branch) << tag_bits | branch_tag;
}

void Forest::erase(Tree& tree, const Record& record) {
    constexpr std::size_t deepest = 32 + 22;  // Levels of space, then of id.
    std::array<Link*, deepest> path;          // NOLINT(*-member-init): filled as far as it is read.
    std::size_t depth = 0;
    Link* link = &tree.root;
    for (int level = tree.level; is_branch(*link); --level) {
        path[depth++] = link;
        link = &branches_[slot_of(*link)][child_of(record, tree.origin, level)];
    }
    Cell& cell = cells_[slot_of(*link)];
    *std::ranges::find(cell, record.slot, &Record::slot) = cell[count_of(*link) - 1];
    if (count_of(--*link) == 0) cells_.release(slot_of(std::exchange(*link, 0)));
    --tree.size;
    while (depth > 0 && merge(*path[depth - 1])) --depth;
}

bool Forest::merge(Link& branch) {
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
        for (std::uint32_t i = 0; i < count_of(child); ++i)
            append(merged, cells_[slot_of(child)][i]);
        cells_.release(slot_of(child));
    }
    branches_.release(slot_of(std::exchange(branch, merged)));
    return true;
}

void Forest::improve(const Tree& tree, Position from, Nearest& best, const Nearest* after) const {
    Query query{from, best, after};
    if (is_branch(tree.root)) {
        search_branch(tree.root, tree.origin, tree.level, query);
    } else if (tree.root != 0) {
        search_cell(tree.root, query);
    }
    best = query.best;
}

/// True if any record counts.
bool Forest::search_cell(Link cell, Query& query) const {
    bool any = false;
    for (const Record& record : std::span(cells_[slot_of(cell)]).first(count_of(cell))) {
        const Position d = record.at - query.from;
        const Nearest candidate{
            static_cast<std::uint32_t>(std::abs(d.x) + std::abs(d.y) + std::abs(d.z)), record};
        if (query.after != nullptr && !query.after->is_before(candidate)) continue;
        any = true;
        if (candidate.is_before(query.best)) query.best = candidate;
    }
    return any;
}

/// All records are equally far and ordered by id, so the first cell with one that counts is enough.
bool Forest::search_tile(Link link, Query& query) const {
    if (!is_branch(link)) return link != 0 && search_cell(link, query);
    return std::ranges::any_of(branches_[slot_of(link)],
                               [&](Link child) { return search_tile(child, query); });
}

void Forest::search_branch(Link branch, Position origin, int level, Query& query) const {
    if (level == 0) {
        search_tile(branch, query);
        return;
    }
    const std::int32_t half = 1 << (level - 1);
    const auto gaps = [&](std::int32_t offset) {
        const auto to = [&](std::int32_t low) {
            return static_cast<std::uint32_t>(
                std::max({low - offset, offset - (low + half - 1), 0}));
        };
        return std::array{to(0), to(half)};
    };
    const Position offset = query.from - origin;
    const std::array x = gaps(offset.x);
    const std::array y = gaps(offset.y);
    const std::array z = gaps(offset.z);
    const unsigned home = unsigned{offset.x >= half} | unsigned{offset.y >= half} << 1U |
                          unsigned{offset.z >= half} << 2U;
    const Branch& children = branches_[slot_of(branch)];
    const unsigned mirror =
        x[~home & 1U] - x[home & 1U] > y[~home >> 1U & 1U] - y[home >> 1U & 1U] ? 1 : 0;
    // The query's own child first, then the nearer of those beside it: a good early bound prunes
    // most.
    static constexpr std::array<std::array<std::uint8_t, 8>, 2> orders{
        {{0, 1, 2, 3, 4, 5, 6, 7}, {0, 2, 1, 3, 4, 6, 5, 7}}};
    for (const unsigned flip : orders[mirror]) {
        const unsigned i = home ^ flip;
        const Link child = children[i];
        if (child == 0 || x[i & 1U] + y[i >> 1U & 1U] + z[i >> 2U] > query.best.distance) continue;
        if (is_branch(child)) {
            search_branch(child, child_origin(origin, half, i), level - 1, query);
        } else {
            search_cell(child, query);
        }
    }
}

void Forest::for_each_in(const Tree& tree, const Box& box,
                         FunctionRef<void(const Record&)> visit) const {
    if (tree.root != 0) walk(tree.root, tree.origin, tree.level, box, visit);
}

void Forest::for_each(const Tree& tree, FunctionRef<void(const Record&)> visit) const {
    constexpr std::int32_t far = std::numeric_limits<std::int32_t>::max();
    for_each_in(tree, {{-far, -far, -far}, {far, far, far}}, visit);
}

void Forest::walk(Link link, Position origin, int level, const Box& box,
                  FunctionRef<void(const Record&)> visit) const {
    if (!is_branch(link)) {
        for (const Record& record : std::span(cells_[slot_of(link)]).first(count_of(link))) {
            if (box.contains(record.at)) visit(record);
        }
        return;
    }
    const int below = std::max(level - 1, 0);
    const std::int32_t half = level > 0 ? 1 << below : 0;
    for (unsigned i = 0; i < 8; ++i) {
        const Link child = branches_[slot_of(link)][i];
        if (child == 0) continue;
        const auto [min, max] = cube(child_origin(origin, half, i), below);
        if (min.x <= box.max.x && min.y <= box.max.y && min.z <= box.max.z && max.x >= box.min.x &&
            max.y >= box.min.y && max.z >= box.min.z) {
            walk(child, min, below, box, visit);
        }
    }
}

}  // namespace throng::jobs
