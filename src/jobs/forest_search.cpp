// The queries of Forest.
#include <algorithm>
#include <cstdlib>

#include "octants.hpp"

namespace throng::jobs {
namespace {

std::uint32_t least_distance(const Box& box, Position from) {
    const auto gap = [&](std::int32_t Position::* axis) {
        return static_cast<std::uint32_t>(
            std::max({box.min.*axis - from.*axis, from.*axis - box.max.*axis, 0}));
    };
    return gap(&Position::x) + gap(&Position::y) + gap(&Position::z);
}

std::uint32_t least_score(const Box& box, const Scoring& scoring) {
    if (!scoring.furthest) return least_distance(box, scoring.centre);
    const auto span = [&](std::int32_t Position::* axis) {
        return static_cast<std::uint32_t>(
            std::max(box.max.*axis - scoring.centre.*axis, scoring.centre.*axis - box.min.*axis));
    };
    return Scoring::horizon -
           std::min(Scoring::horizon, span(&Position::x) + span(&Position::y) + span(&Position::z));
}

}  // namespace

struct Forest::Query {
    Position from;
    Nearest best;
    const Nearest* after = nullptr;
};

struct Forest::ScoredQuery {
    const Scoring& scoring;
    const Surcharge& surcharge;
    Nearest& best;
    const Nearest* after = nullptr;
    bool flat = false;

    void consider(const Record& record) const {
        Nearest candidate{scoring.of(record.at), record};
        if (!candidate.is_before(best) || manhattan(record.at, scoring.from) > scoring.range)
            return;
        const std::optional<std::uint32_t> extra = surcharge(record);
        if (!extra) return;
        candidate.distance += *extra;
        if (candidate.is_before(best) && (after == nullptr || after->is_before(candidate))) {
            best = candidate;
        }
    }
};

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

void Forest::improve(const Tree& tree, const Scoring& scoring, Surcharge surcharge, Nearest& best,
                     const Nearest* after) const {
    require_flushed();
    ScoredQuery query{scoring, surcharge, best, after, tree.flat};
    if (tree.root != 0) search_by_score(tree.root, tree.origin, tree.level, query);
}

void Forest::search_by_score(Link link, Position origin, int level, ScoredQuery& query) const {
    if (!is_branch(link)) {
        for (const Record& record : std::span(cells_[slot_of(link)]).first(count_of(link))) {
            query.consider(record);
        }
        return;
    }
    const int below = std::max(level - 1, 0);
    const std::int32_t half = level > 0 ? 1 << below : 0;
    const Branch& children = branches_[slot_of(link)];
    // The least score in each child, above its number.
    std::array<std::uint64_t, 8> order{};
    std::size_t count = 0;
    for (unsigned i = 0; i < 8; ++i) {
        if (children[i] == 0) continue;
        Box box = cube(child_origin(origin, half, i), below);
        if (query.flat) box.max.z = box.min.z;
        if (least_distance(box, query.scoring.from) > query.scoring.range) continue;
        order[count++] = std::uint64_t{least_score(box, query.scoring)} << 3U | i;
    }
    for (std::span left = std::span(order).first(count); !left.empty(); left = left.subspan(1)) {
        std::swap(left.front(), *std::ranges::min_element(left));
        const std::uint64_t least = left.front() >> 3U;
        if (least > query.best.distance) return;
        const unsigned child = left.front() & 7U;
        const Slot before = query.best.record.slot;
        search_by_score(children[child], child_origin(origin, half, child), below, query);
        // On one tile the later children have higher ids.
        if (level == 0 && query.best.record.slot != before && query.best.distance == least) return;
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
