#include "search/entrance_search.hpp"

#include <algorithm>
#include <ranges>

namespace throng::nav {
namespace {

constexpr Slot start_node = 0;
constexpr Slot end_node = 1;

}  // namespace

EntranceSearch::EntranceSearch(Memory* memory)
    : ends_(memory),
      link_heuristic_(memory),
      level_heuristic_(memory),
      nodes_(memory),
      buckets_(memory),
      open_(memory) {}

void EntranceSearch::set_ends(const MoverLayer& layer, std::span<const Position> ends) {
    layer_ = &layer;
    ends_.clear();
    bounds_ = bounds_of(ends);
    for (const Position end : ends) ends_.emplace_back(layer.regions().layout().chunk_of(end), end);
    std::ranges::sort(ends_);
}

Cost EntranceSearch::begin(const MoverLayer& layer, Position from, std::span<const Position> ends) {
    set_ends(layer, ends);
    metric_ = layer.terrain().metric();
    const auto plain = [&](Position p) { return metric_.between(p, bounds_); };
    link_heuristic_.prepare(metric_, layer.terrain().portals(), plain, plain(from), false);
    level_heuristic_.prepare(layer, from, bounds_);
    road_heuristic_ = {layer.terrain(), bounds_, plain(from)};

    if (++generation_ == 0) {  // Once in 2^32 searches.
        std::ranges::fill(buckets_, Bucket{});
        generation_ = 1;
    }
    // Costs count from 1, since 0 marks a node as expanded.
    nodes_.assign({{1, 0, from, no_slot}, {std::numeric_limits<Cost>::max(), 0, from, no_slot}});
    open_.clear();
    open_.push(0, 0, start_node);
    return least_from(from);
}

SearchStatus EntranceSearch::resume(std::int64_t& expansions,
                                    std::pmr::vector<EntranceStep>& coarse_path) {
    while (expansions > 0) {
        if (open_.empty()) return SearchStatus::exhausted;
        const Slot id = open_.pop();
        if (id == end_node) {
            trace(coarse_path);
            return SearchStatus::found;
        }
        if (nodes_[id].cost == 0) continue;
        current_id_ = id;
        current_ = nodes_[id];
        nodes_[id].cost = 0;
        ground_ = Ground::unknown;
        --expansions;
        expand();
    }
    return SearchStatus::unfinished;
}

void EntranceSearch::trace(std::pmr::vector<EntranceStep>& coarse_path) const {
    const Size map = layer_->terrain().size();
    coarse_path.clear();
    for (Slot id = nodes_[end_node].parent; id != start_node; id = nodes_[id].parent) {
        coarse_path.push_back({map.position_of(entered_from(nodes_[id])), nodes_[id].at});
    }
    std::ranges::reverse(coarse_path);
}

std::uint32_t EntranceSearch::entered_from(const Node& node) const {
    return static_cast<std::uint32_t>(node.key ^ node.key >> 32U) ^
           layer_->terrain().size().index_of(node.at);
}

void EntranceSearch::save(detail::Writer& out) const {
    out(std::views::values(ends_), metric_, road_heuristic_, nodes_, open_);
    link_heuristic_.save(out);
    level_heuristic_.save(out);
}

void EntranceSearch::load(detail::Reader& in, const MoverLayer& layer) {
    const Size map = layer.terrain().size();
    std::pmr::vector<Position> ends;
    read_tiles(in, map, ends);
    in(metric_, road_heuristic_, nodes_, open_);
    link_heuristic_.load(in, map);
    level_heuristic_.load(in, map);
    if (!in.expect(in.ok() && !ends.empty() && nodes_.size() > end_node)) return;
    set_ends(layer, ends);
    const auto count = static_cast<Slot>(nodes_.size());
    const auto is_linked = [&](Slot id) {
        return id == start_node || (id < count && nodes_[id].parent != no_slot);
    };
    const auto is_sound = [&](const Node& node) {
        return map.contains(node.at) && entered_from(node) < map.tiles() &&
               (node.parent == no_slot || is_linked(node.parent));
    };
    in.expect(std::ranges::all_of(nodes_, is_sound) && open_.all_nodes(is_linked) &&
              is_forest(count, [&](Slot id) { return nodes_[id].parent; }));
    generation_ = 1;
    buckets_.clear();
    if (in.ok()) make_room(0);
}

bool EntranceSearch::is_first_on_its_tile() {
    const std::uint64_t key = pair_of(layer_->terrain().size(), current_.at, current_.at);
    Bucket& bucket = bucket_of(key);
    if (bucket.generation == generation_) return false;
    bucket = {generation_, static_cast<Slot>(nodes_.size())};
    nodes_.push_back({.key = key});
    return true;
}

void EntranceSearch::expand() {
    const std::uint32_t index = layer_->regions().layout().chunk_of(current_.at);
    const ChunkEntrances& chunk = layer_->entrances()[index];
    if (index >= ends_.front().first && index <= ends_.back().first) offer_ends(index);
    make_room(chunk.entrances.size() + 1);
    // Only links can bring so many entrances, and then most of them may end on one tile.
    if (chunk.entrances.size() > chunk_tiles && !is_first_on_its_tile()) return;
    const auto entry = std::ranges::find(chunk.entrances, current_.key, &Entrance::key);
    if (entry == chunk.entrances.end() || entry->tile != index_in_chunk(current_.at)) {
        return expand_without_entrance();
    }
    for (const Entrance& entrance : chunk.entrances) {
        if (entrance.region != entry->region || entrance.out == 0 || entrance.key == current_.key)
            continue;
        const int length = chunk.length(*entry, entrance) + entrance.out;
        offer(entrance, current_.cost + cost_of_length * static_cast<Cost>(length));
    }
}

/// For the start, and where an edit has moved the entrance.
void EntranceSearch::expand_without_entrance() {
    const Regions& regions = layer_->regions();
    const Slot region = regions.region_at(current_.at);
    if (region == no_slot) return;
    for (const Entrance& entrance : layer_->entrances()[regions[region].chunk].entrances) {
        const Position here = corner_of(current_.at) + offset_in_chunk(entrance.tile);
        if (entrance.out == 0 || !regions[region].tiles.contains(here)) continue;
        offer(entrance, cost_to(here) + cost_of_length * entrance.out);
    }
}

void EntranceSearch::offer_ends(std::uint32_t chunk) {
    const Regions& regions = layer_->regions();
    for (const End& end : std::ranges::equal_range(ends_, chunk, {}, &End::first)) {
        const Slot region = regions.region_at(end.second);
        if (region == no_slot || !regions[region].tiles.contains(current_.at)) continue;
        const Cost cost = cost_to(end.second);
        if (cost >= nodes_[end_node].cost) continue;
        nodes_[end_node].cost = cost;
        nodes_[end_node].parent = current_id_;
        open_.push(cost, 0, end_node);
    }
}

Cost EntranceSearch::cost_to(Position to) {
    const Terrain& terrain = layer_->terrain();
    if (ground_ == Ground::unknown) {
        ground_ = terrain.has_uneven_tiles(corner_of(to)) ? Ground::measured : Ground::even;
        if (ground_ == Ground::measured) lengths_.spread(terrain, current_.at);
    }
    return current_.cost + (ground_ == Ground::even ? metric_.between(current_.at, to)
                                                    : cost_of_length * lengths_.length_to(to));
}

/// An entrance is one node from both of its sides. Whoever passes it first has already been offered
/// all that coming back through it could lead to.
inline void EntranceSearch::offer(const Entrance& entrance, Cost cost) {
    Bucket& bucket = bucket_of(entrance.key);
    if (bucket.generation != generation_) {
        bucket = {generation_, static_cast<Slot>(nodes_.size())};
        nodes_.emplace_back();
    } else if (nodes_[bucket.node].cost <= cost) {
        return;
    }
    nodes_[bucket.node] = {cost, entrance.key, entrance.there(), current_id_};
    const Cost left = least_from(entrance.there());
    // An eighth too high, which saves a third of the work for a few thousandths of length.
    open_.push(cost, left + left / 8, bucket.node);
}

inline Cost EntranceSearch::least_from(Position p) const {
    const Cost plain = link_heuristic_.lower(p, metric_.between(p, bounds_));
    return road_heuristic_.lower(level_heuristic_.raise(p, plain));
}

inline EntranceSearch::Bucket& EntranceSearch::bucket_of(std::uint64_t key) {
    const std::size_t mask = buckets_.size() - 1;
    for (auto i = static_cast<std::size_t>(key * 0x9e37'79b9'7f4a'7c15U >> 32U);; ++i) {
        Bucket& bucket = buckets_[i & mask];
        if (bucket.generation != generation_ || nodes_[bucket.node].key == key) return bucket;
    }
}

void EntranceSearch::make_room(std::size_t more) {
    const std::size_t needed = 4 * (nodes_.size() + more);
    if (needed <= buckets_.size()) return;
    buckets_.assign(std::bit_ceil(needed), {});
    for (Slot id = end_node + 1; id < nodes_.size(); ++id)
        bucket_of(nodes_[id].key) = {generation_, id};
}

}  // namespace throng::nav
