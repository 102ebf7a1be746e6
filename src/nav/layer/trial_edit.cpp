#include "layer/trial_edit.hpp"

#include <algorithm>
#include <tuple>

namespace throng::nav {

TrialEdit::TrialEdit(Memory* memory)
    : changes_(memory),
      cuts_(memory),
      parts_(memory),
      scc_finder_(memory),
      area_nodes_(memory),
      tied_(memory),
      lost_(memory),
      patches_(memory),
      closed_(memory),
      opened_(memory) {}

Cut TrialEdit::run(const MoverLayer& layer, Position at, Tile tile) {
    layer_ = &layer;
    layer.terrain().list_changes(at, tile, changes_);
    const std::span<const CutPart> parts = cuts_.find(layer.regions(), changes_);
    parts_.assign(parts.begin(), parts.end());
    std::ranges::sort(parts_, {}, &CutPart::chunk);
    patches_.clear();
    closed_.clear();
    opened_.clear();
    for (const TileChange& change : changes_) {
        if (change.was.open && !change.now.open) closed_.push_back(change.at);
    }
    if (needs_graph()) {
        follow_graph();
    } else {
        for (const CutPart& part : parts_) add_patch(part.chunk, part.tiles);
    }
    std::ranges::sort(patches_, {}, [](const Patch& p) { return std::tie(p.corner, p.rows); });
    std::ranges::sort(opened_);
    return {patches_, closed_, opened_};
}

bool TrialEdit::needs_graph() const {
    const LinkEnds& links = layer_->terrain().links();
    const auto gains = [](const TileChange& change) { return change.now.exceeds(change.was); };
    const auto loses = [](const TileChange& change) { return change.was.exceeds(change.now); };
    const auto ends_a_link = [&](Position p) { return !links.at(p).empty(); };
    const auto is_linked = [&](const CutPart& part) { return !links.in_chunk(part.chunk).empty(); };
    return (std::ranges::any_of(changes_, gains) && std::ranges::any_of(changes_, loses)) ||
           std::ranges::any_of(closed_, ends_a_link) || std::ranges::any_of(parts_, is_linked);
}

void TrialEdit::follow_graph() {
    build_graph();
    list_area_nodes();
    lost_.clear();
    for (std::span<const AreaNode> left = area_nodes_; !left.empty();) {
        const std::span<const AreaNode> area =
            std::ranges::equal_range(left, left[0].area, {}, &AreaNode::area);
        const Node largest = largest_scc(area);
        for (const AreaNode& area_node : area) {
            if (area_node.scc != largest) lost_.push_back(area_node.node);
        }
        list_opened(area[0].area, largest);
        left = left.subspan(area.size());
    }
    std::ranges::sort(lost_);
    for (const CutPart& part : parts_) {
        if (std::ranges::binary_search(lost_, first_side_ + part.side)) {
            add_patch(part.chunk, part.tiles);
        }
    }
    if (lost_.empty() || lost_[0] >= first_change_) return;
    const Regions& regions = layer_->regions();
    for (Slot slot = 0; slot < regions.extent(); ++slot) {
        if (std::ranges::binary_search(lost_, static_cast<Node>(regions.component_of(slot)))) {
            add_patch(regions[slot].chunk, rest_of(slot));
        }
    }
}

void TrialEdit::list_opened(Area area, Node scc) {
    const auto is_loss = [&](const TileChange& change) {
        return change.was.exceeds(change.now) && layer_->areas().area_at(change.at) == area;
    };
    if (std::ranges::none_of(changes_, is_loss)) return;
    for (const auto& member : members_) {
        if (member.scc != scc || member.node < first_change_ || member.node >= first_side_)
            continue;
        const Position p = changes_[member.node - first_change_].at;
        if (std::ranges::count(opened_, p) == 0) opened_.push_back(p);
    }
}

Passability TrialEdit::passability_after(Position p) const {
    const auto change = std::ranges::find(changes_, p, &TileChange::at);
    return change != changes_.end() ? change->now : layer_->terrain().passability(p);
}

TrialEdit::Node TrialEdit::node_at(Position p) const {
    if (!passability_after(p).open) return no_slot;
    const Regions& regions = layer_->regions();
    const Component component = regions.component_at(p);
    if (component == Component::none) {
        const auto change = std::ranges::find(changes_, p, &TileChange::at);
        return first_change_ + static_cast<Node>(change - changes_.begin());
    }
    for (const CutPart& part :
         std::ranges::equal_range(parts_, regions.layout().chunk_of(p), {}, &CutPart::chunk)) {
        if (part.tiles.contains(p)) return first_side_ + part.side;
    }
    return static_cast<Node>(component);
}

void TrialEdit::build_graph() {
    const Terrain& terrain = layer_->terrain();
    first_change_ = static_cast<Node>(layer_->regions().pieces().component_extent());
    first_side_ = first_change_ + static_cast<Node>(changes_.size());
    scc_finder_.clear();
    const auto add = [&](Node from, Node to) {
        if (from != no_slot && to != no_slot) scc_finder_.add(from, to);
    };
    for (const LinkEnd& end : terrain.links().all()) {
        const Node here = node_at(end.here);
        add(here, end.leaves ? node_at(end.there) : here);
        add(here, here);
    }
    for (const TileChange& change : changes_) {
        if (change.was.open) {
            const auto component = static_cast<Node>(layer_->regions().component_at(change.at));
            add(component, component);
        }
        if (!change.now.exceeds(change.was)) continue;
        terrain.rules().for_each_joined([&](Position p) { return passability_after(p); }, change.at,
                                        [&](Position other) {
                                            add(node_at(change.at), node_at(other));
                                            add(node_at(other), node_at(change.at));
                                        });
    }
    for (const CutPart& part : parts_) add(first_side_ + part.side, first_side_ + part.side);
}

void TrialEdit::list_area_nodes() {
    const Regions& regions = layer_->regions();
    area_nodes_.clear();
    members_ = scc_finder_.find();
    for (const auto& [scc, node] : members_) {
        const Component component = node < first_change_ ? Component{node} : Component::none;
        area_nodes_.push_back(
            {layer_->areas().area_of(component), scc, node, regions.pieces().tiles_in(component)});
    }
    std::ranges::sort(area_nodes_, {}, &AreaNode::node);
    const auto area_node_of = [&](auto node) -> AreaNode& {
        return *std::ranges::lower_bound(area_nodes_, static_cast<Node>(node), {}, &AreaNode::node);
    };
    for (const TileChange& change : changes_) {
        if (change.was.open && !change.now.open)
            --area_node_of(regions.component_at(change.at)).tiles;
    }
    for (const CutPart& part : parts_) {
        AreaNode& side = area_node_of(first_side_ + part.side);
        side.area = layer_->areas().area_of(part.component);
        side.tiles += part.tiles.count();
        area_node_of(part.component).tiles -= part.tiles.count();
    }
    std::erase_if(area_nodes_, [](const AreaNode& area_node) { return area_node.tiles == 0; });
    std::ranges::sort(area_nodes_, {}, [](const AreaNode& s) { return std::pair(s.area, s.scc); });
}

TrialEdit::Node TrialEdit::largest_scc(std::span<const AreaNode> area_nodes) {
    if (area_nodes.front().scc == area_nodes.back().scc) return area_nodes.front().scc;
    tied_.clear();
    std::int64_t most = 0;
    while (!area_nodes.empty()) {
        const std::span<const AreaNode> scc =
            std::ranges::equal_range(area_nodes, area_nodes[0].scc, {}, &AreaNode::scc);
        std::int64_t tiles = 0;
        for (const AreaNode& area_node : scc) tiles += area_node.tiles;
        if (tiles > most) tied_.clear();
        if (tiles >= most) tied_.insert(tied_.end(), scc.begin(), scc.end());
        most = std::max(most, tiles);
        area_nodes = area_nodes.subspan(scc.size());
    }
    if (tied_.front().scc == tied_.back().scc) return tied_.front().scc;

    // The numbers of components depend on past edits, so a tie goes to the first that is met by
    // place.
    std::ranges::sort(tied_, {}, &AreaNode::node);
    Node largest = no_slot;
    const auto consider = [&](Position p) {
        if (largest != no_slot) return;
        for (const AreaNode& area_node :
             std::ranges::equal_range(tied_, node_at(p), {}, &AreaNode::node)) {
            largest = area_node.scc;
        }
    };
    const Terrain& terrain = layer_->terrain();
    for (const TileChange& change : changes_) {
        consider(change.at);
        terrain.rules().for_each_joined([&](Position p) { return terrain.passability(p); },
                                        change.at, consider);
    }
    for (const LinkEnd& end : terrain.links().all()) consider(end.here);
    return largest;
}

ChunkMask TrialEdit::rest_of(Slot region) const {
    const Regions& regions = layer_->regions();
    const std::uint32_t chunk = regions[region].chunk;
    ChunkMask tiles = regions[region].tiles;
    for (const CutPart& part : std::ranges::equal_range(parts_, chunk, {}, &CutPart::chunk)) {
        tiles = tiles - part.tiles;
    }
    for (const TileChange& change : changes_) {
        if (!change.now.open && regions.layout().chunk_of(change.at) == chunk) {
            tiles = tiles - ChunkMask::only(change.at);
        }
    }
    return tiles;
}

void TrialEdit::add_patch(std::uint32_t chunk, const ChunkMask& tiles) {
    if (!tiles.any()) return;
    Patch& patch = patches_.emplace_back(Patch{layer_->regions().layout().corner(chunk)});
    for (int y = 0; y < chunk_side; ++y) patch.rows[static_cast<std::size_t>(y)] = tiles.row(y);
}

}  // namespace throng::nav
