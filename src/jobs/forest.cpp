#include "forest.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <span>

#include "throng/core/result.hpp"

namespace throng::jobs {
namespace {

constexpr std::size_t most_levels = 32;
/// A smaller one is likely to be in cache.
constexpr std::uint32_t smallest_cold_tree = 2048;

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

/// Which child of a branch above level 0 holds a position, given from the tree's origin.
unsigned octant_of(Position offset, int level) {
    const auto half = [&](std::int32_t along) {
        return static_cast<unsigned>(along >> (level - 1)) & 1U;
    };
    return half(offset.x) | half(offset.y) << 1U | half(offset.z) << 2U;
}

/// From level 0 down, ids decide.
unsigned child_of(Position offset, std::uint64_t id, int level) {
    return level > 0 ? octant_of(offset, level)
                     : static_cast<unsigned>(id >> (63 + 3 * level)) & 7U;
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
    tree.flat = span.z == 0;
    tree.level = static_cast<int>(std::bit_width(static_cast<unsigned>(span.x | span.y | span.z)));
}

}  // namespace

struct Forest::Query {
    Position from;
    Nearest best;
    const Nearest* after = nullptr;
};

void Forest::insert(Tree& tree, const Record& record) {
    ++tree.size;
    changes_[queued_++] = {&tree, record, true};
    if (queued_ == changes_.size()) flush();
}

void Forest::erase(Tree& tree, const Record& record) {
    --tree.size;
    changes_[queued_++] = {&tree, record, false};
    if (queued_ == changes_.size() || tree.size == 0) flush();
}

void Forest::flush() {
    if (queued_ > 2) {
        Probes probes(*this);
        for (const auto& [tree, record, insert] : std::span(changes_).first(queued_)) {
            probes.add(*tree, record.at, insert);
        }
        probes.send();
    }
    for (const auto& [tree, record, insert] :
         std::span(changes_).first(std::exchange(queued_, 0))) {
        insert ? insert_now(*tree, record) : erase_now(*tree, record);
    }
}

void Forest::prefetch(std::span<Probe> probes) const {
    // All go down a level at a time, so that none waits for its branch before the others have
    // asked.
    while (!probes.empty()) {
        std::size_t active = 0;
        for (Probe probe : probes) {
            const Link link =
                branches_[slot_of(probe.link)][octant_of(probe.offset, probe.level--)];
            if (is_branch(link)) {
                detail::prefetch(&branches_[slot_of(link)]);
                probe.link = link;
                if (probe.level > 0) probes[active++] = probe;
            } else if (link != 0) {
                const std::span<const Record> cell(cells_[slot_of(link)]);
                const bool appends = probe.to_append && count_of(link) < cell_capacity;
                detail::prefetch_all(appends ? cell.subspan(count_of(link), 1)
                                             : cell.first(count_of(link)));
            }
        }
        probes = probes.first(active);
    }
}

void Forest::Probes::add(const Tree& tree, Position at, bool to_append) {
    if (tree.size < smallest_cold_tree || tree.level == 0 || !is_branch(tree.root)) return;
    if (size_ == probes_.size()) send();
    probes_[size_++] = {at - tree.origin, tree.root, static_cast<std::uint8_t>(tree.level),
                        to_append};
}

void Forest::require_flushed() const {
    if (queued_ != 0) detail::misuse("the spatial index was read with changes queued");
}

void Forest::insert_now(Tree& tree, const Record& record) {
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
        tree.flat = tree.flat && (child & 4U) == 0;
    }
}

void Forest::split(Link& cell, Position origin, int level) {
    Branch branch{};
    for (const Record& record : cells_[slot_of(cell)]) {
        append(branch[child_of(record.at - origin, record.id, level)], record);
    }
    cells_.release(slot_of(cell));
    cell = branches_.add(branch) << tag_bits | branch_tag;
}

void Forest::erase_now(Tree& tree, const Record& record) {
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
    *std::ranges::find(cell, record.slot, &Record::slot) = cell[count_of(*link) - 1];
    if (count_of(--*link) == 0) cells_.release(slot_of(std::exchange(*link, 0)));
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
        for (std::uint32_t i = 0; i < count_of(child); ++i) {
            append(merged, cells_[slot_of(child)][i]);
        }
        cells_.release(slot_of(child));
    }
    branches_.release(slot_of(std::exchange(branch, merged)));
    return true;
}

void Forest::improve(const Tree& tree, Position from, Nearest& best, const Nearest* after) const {
    require_flushed();
    Query query{from, best, after};
    if (!is_branch(tree.root)) {
        search_tile(tree.root, query);
    } else if (cube(tree.origin, tree.level).contains(from)) {
        search_from_inside(tree, query);
    } else {
        search_children(tree.root, from - tree.origin, tree.level, 0, query);
    }
    best = query.best;
}

/// True if any record counts.
bool Forest::search_cell(Link cell, Query& query) const {
    const auto records = std::span<const Record>(cells_[slot_of(cell)]).first(count_of(cell));
    detail::prefetch_all(records);
    bool any = false;
    for (const Record& record : records) {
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

/// Goes straight down to the query's own cell, and then back up only as far as a nearer record
/// could lie outside the cube that has been searched. In a dense set that is a level or two.
void Forest::search_from_inside(const Tree& tree, Query& query) const {
    std::array<Link, most_levels> path;  // NOLINT(*-member-init): filled as far as it is read.
    const Position offset = query.from - tree.origin;
    int level = tree.level;
    Link link = tree.root;
    for (; level > 0 && is_branch(link); --level) {
        path[static_cast<std::size_t>(level)] = link;
        link = branches_[slot_of(link)][octant_of(offset, level)];
    }
    search_tile(link, query);

    for (; level < tree.level; ++level) {
        const std::int32_t last = (1 << level) - 1;
        const auto to_outside = [&](std::int32_t along) {
            return std::min(along & last, ~along & last) + 1;
        };
        const std::int32_t clear = std::min({to_outside(offset.x), to_outside(offset.y),
                                             tree.flat ? last + 1 : to_outside(offset.z)});
        if (query.best.distance < static_cast<std::uint32_t>(clear)) return;
        const std::int32_t corner = -(2 << level);
        const Position inside =
            offset - Position{offset.x & corner, offset.y & corner, offset.z & corner};
        search_children(path[static_cast<std::size_t>(level) + 1], inside, level + 1, 1, query);
    }
}

/// `offset` is the query's from the branch's corner. Children are visited from the query's own
/// outwards, since a good early bound prunes the most; `first` is 1 to skip that one.
void Forest::search_children(Link branch, Position offset, int level, unsigned first,
                             Query& query) const {
    if (level == 0) {
        search_tile(branch, query);
        return;
    }
    const std::int32_t half = 1 << (level - 1);
    // Along each axis: how far the nearer half is, and how much further the other.
    const auto outside = [&](std::int32_t along) {
        return std::max({-along, along - (2 * half - 1), 0});
    };
    const auto further = [&](std::int32_t along) {
        return std::min(along < half ? half - along : along - half + 1, half);
    };
    const std::int32_t nearest = outside(offset.x) + outside(offset.y) + outside(offset.z);
    const Position extra{further(offset.x), further(offset.y), further(offset.z)};
    const unsigned home = unsigned{offset.x >= half} | unsigned{offset.y >= half} << 1U |
                          unsigned{offset.z >= half} << 2U;
    const unsigned next = extra.x <= extra.y ? 1 : 2;
    const std::array<unsigned, 4> flips{0, next, 3 - next, 3};
    const std::array<std::int32_t, 4> gaps{0, std::min(extra.x, extra.y),
                                           std::max(extra.x, extra.y), extra.x + extra.y};

    const Branch& children = branches_[slot_of(branch)];
    const auto search_layer = [&](unsigned start, std::int32_t least, unsigned skipped) {
        for (unsigned i = skipped;
             i < 4 && static_cast<std::uint32_t>(least + gaps[i]) <= query.best.distance; ++i) {
            const Link child = children[start ^ flips[i]];
            if (is_branch(child)) {
                search_children(child, child_origin(offset, -half, start ^ flips[i]), level - 1, 0,
                                query);
            } else if (child != 0) {
                search_cell(child, query);
            }
        }
    };
    search_layer(home, nearest, first);
    const unsigned other = ~home & 4U;
    if ((children[other] | children[other + 1] | children[other + 2] | children[other + 3]) != 0) {
        search_layer(home ^ 4U, nearest + extra.z, 0);
    }
}

void Forest::for_each_in(const Tree& tree, const Box& box,
                         FunctionRef<void(const Record&)> visit) const {
    require_flushed();
    if (tree.root != 0) walk(tree.root, tree.origin, tree.level, box, visit);
}

void Forest::for_each(const Tree& tree, FunctionRef<void(const Record&)> visit) const {
    constexpr std::int32_t far = std::numeric_limits<std::int32_t>::max();
    for_each_in(tree, {{-far, -far, -far}, {far, far, far}}, visit);
}

void Forest::walk(Link link, Position origin, int level, const Box& box,
                  FunctionRef<void(const Record&)> visit) const {
    if (!is_branch(link)) {
        for (const Record& record :
             std::span<const Record>(cells_[slot_of(link)]).first(count_of(link))) {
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
