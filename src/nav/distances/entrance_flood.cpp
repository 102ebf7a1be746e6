#include "entrance_flood.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

/// Rounds down.
std::int64_t twelfths_in(Distance walk) {
    return std::min(walk, endless / straight_length) * straight_length / step_distance;
}

/// Rounds up.
Distance walk_of(std::int64_t twelfths) {
    return (twelfths * step_distance + straight_length - 1) / straight_length;
}

}  // namespace

void EntranceFlood::run(const Origin& origin, TargetStands& stands, FloodGuide& guide) {
    origin_ = &origin;
    stands_ = &stands;
    guide_ = &guide;
    measured_ = nullptr;
    longest_ = twelfths_in(guide.longest());
    nodes_.clear();
    reached_.clear();
    open_.clear();
    arrivals_.clear();
    origin.starts.for_each([&](Position start) { offer(start, 0, nullptr, 0); });

    while (!open_.empty() && open_.front().total <= longest_) {
        std::ranges::pop_heap(open_, [&](const Open& a, const Open& b) { return is_later(a, b); });
        const Open next = open_.back();
        open_.pop_back();
        if (next.node == nullptr) {
            arrive(next);
        } else if (!std::exchange(next.node->is_expanded, true)) {
            expand(*next.node);
        }
    }
}

/// Of equal totals the shorter goes first, so a node has heard from all its best parents in time.
inline bool EntranceFlood::is_later(const Open& a, const Open& b) const {
    if (a.total != b.total) return a.total > b.total;
    if (a.length != b.length) return a.length > b.length;
    if (a.node != nullptr || b.node != nullptr) return a.node == nullptr && b.node != nullptr;
    const auto order_of = [&](const Open& open) {
        const Arrival& arrival = arrivals_[open.arrival];
        return std::tuple(arrival.spot.at, arrival.spot.access, arrival.stand, arrival.from->at);
    };
    return order_of(a) > order_of(b);
}

inline void EntranceFlood::push(const Open& open) {
    open_.push_back(open);
    std::ranges::push_heap(open_, [&](const Open& a, const Open& b) { return is_later(a, b); });
}

void EntranceFlood::offer(Position at, std::int64_t length, const Node* parent,
                          std::uint64_t entrance) {
    if (length > longest_) return;
    const auto [node, is_new] = nodes_.find_or_add(at);
    if (!is_new && length >= node.length) {
        const bool is_tied = length == node.length && parent != nullptr && node.parent != nullptr;
        if (is_tied &&
            std::pair(parent->at, entrance) < std::pair(node.parent->at, node.entrance)) {
            node.parent = parent;
            node.entrance = entrance;
        }
        return;
    }
    node = {at, length, parent, entrance, false};
    const std::int64_t total = length + twelfths_in(guide_->least_left(at));
    if (total > longest_) return;
    const MoverLayer& layer = origin_->layer;
    detail::prefetch(&layer.entrances()[layer.regions().layout().chunk_of(at)]);

    push({total, length, &node, 0});
}

void EntranceFlood::expand(const Node& node) {
    const MoverLayer& layer = origin_->layer;
    const ChunkEntrances& chunk = layer.entrances()[layer.regions().layout().chunk_of(node.at)];
    const auto entry = std::ranges::find(chunk.entrances, index_in_chunk(node.at), &Entrance::tile);
    const bool has_entry = entry != chunk.entrances.end();

    for (const Entrance& entrance : chunk.entrances) {
        const Length step = origin_->inwards ? entrance.in : entrance.out;
        const Position here = corner_of(node.at) + offset_in_chunk(entrance.tile);
        const bool is_in_region =
            has_entry ? entrance.region == entry->region : region_of(node).contains(here);
        if (step == 0 || !is_in_region || entrance.key == node.entrance ||
            !origin_->may_enter(entrance.there()))
            continue;
        const std::int64_t across =
            has_entry ? chunk.length(*entry, entrance) : length_to(node, here);
        offer(entrance.there(), node.length + across + step, &node, entrance.key);
    }
    offer_stands(node);
}

void EntranceFlood::offer_stands(const Node& node) {
    constexpr Distance across_a_chunk = step_distance * 2 * chunk_side;
    if (guide_->least_left(node.at) > across_a_chunk) return;
    const ChunkMask* region = nullptr;
    stands_->for_each_in(node.at, [&](TargetStands::Target& target, Position stand) {
        if (region == nullptr) region = &region_of(node);
        if (!region->contains(stand) || !guide_->wants(target.spot)) return;
        const std::int64_t length = node.length + length_to(node, stand);
        if (length > longest_ || length > std::exchange(target.walk, std::min(target.walk, length)))
            return;
        arrivals_.push_back({target.spot, stand, &node});
        push({length, length, nullptr, arrivals_.size() - 1});
    });
}

const ChunkMask& EntranceFlood::region_of(const Node& node) const {
    const Regions& regions = origin_->layer.regions();
    return regions[regions.region_at(node.at)].tiles;
}

std::int64_t EntranceFlood::length_to(const Node& node, Position to) {
    if (measured_ != &node && region_of(node).is_full()) {
        const Gap gap(node.at, to);
        const int corner = origin_->has_diagonals() ? diagonal_length : 2 * straight_length;
        return (gap.x + gap.y) * straight_length -
               std::min(gap.x, gap.y) * (2 * straight_length - corner);
    }
    if (std::exchange(measured_, &node) != &node) lengths_.spread(origin_->terrain(), node.at);
    return lengths_.length_to(to);
}

void EntranceFlood::arrive(const Open& open) {
    const Arrival arrival = arrivals_[open.arrival];
    const auto [accesses, is_new] = reached_.find_or_add(arrival.spot.at);
    const unsigned bit = 1U << static_cast<unsigned>(arrival.spot.access);
    if (is_new) accesses = 0;
    if ((std::exchange(accesses, accesses | bit) & bit) != 0) return;

    // From the end, since on even ground a walk is as good backwards.
    waypoints_.assign(1, {arrival.stand});
    std::int64_t length = open.length;
    for (const Node* node = arrival.from; node != nullptr; node = node->parent) {
        waypoints_.push_back(
            {node->at, walk_of(std::exchange(length, node->length) - node->length)});
    }
    guide_->reach(arrival.spot, cut_corners(origin_->terrain(), waypoints_));
    longest_ = twelfths_in(guide_->longest());
}

}  // namespace throng::nav
