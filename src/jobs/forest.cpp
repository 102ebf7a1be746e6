#include "forest.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "octants.hpp"
#include "throng/core/result.hpp"

namespace throng::jobs {
namespace {

/// A smaller one is likely to be in cache.
constexpr std::uint32_t smallest_cold_tree = 2048;

/// Whether a search is likely to go on into the other half of the branch above its cell.
bool is_near_sibling(std::int32_t along, int level) {
    const std::int32_t side = 1 << level;
    return (((along & side) != 0 ? along : ~along) & (side - 1)) <= side / 4;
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
            probes.add(*tree, record.at, insert ? Purpose::insert : Purpose::erase);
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
            const Branch& branch = branches_[slot_of(probe.link)];
            const unsigned own = octant_of(probe.offset, probe.level--);
            prefetch(probe.link = branch[own], probe.purpose);
            if (is_branch(probe.link)) {
                if (probe.level > 0) probes[active++] = probe;
            } else if (probe.purpose == Purpose::search) {
                if (is_near_sibling(probe.offset.x, probe.level))
                    prefetch(branch[own ^ 1U], probe.purpose);
                if (is_near_sibling(probe.offset.y, probe.level))
                    prefetch(branch[own ^ 2U], probe.purpose);
            }
        }
        probes = probes.first(active);
    }
}

void Forest::prefetch(Link link, Purpose purpose) const {
    if (is_branch(link)) return detail::prefetch(&branches_[slot_of(link)]);
    if (link == 0) return;
    const std::span<const Record> cell(cells_[slot_of(link)]);
    const bool appends = purpose == Purpose::insert && count_of(link) < cell_capacity;
    detail::prefetch_all(appends ? cell.subspan(count_of(link), 1) : cell.first(count_of(link)));
}

void Forest::Probes::add(const Tree& tree, Position at, Purpose purpose) {
    if (tree.size < smallest_cold_tree || tree.level == 0 || !is_branch(tree.root)) return;
    if (size_ == probes_.size()) send();
    probes_[size_++] = {at - tree.origin, tree.root, static_cast<std::uint8_t>(tree.level),
                        purpose};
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

}  // namespace throng::jobs
