#include "trial_edit.hpp"

#include <algorithm>
#include <tuple>

namespace throng::nav {

TrialEdit::TrialEdit(Memory* memory)
    : changes_(memory),
      cuts_(memory),
      pieces_(memory),
      parts_(memory),
      shares_(memory),
      tied_(memory),
      lost_(memory),
      patches_(memory),
      closed_(memory),
      opened_(memory) {}

Cut TrialEdit::run(const Layer& layer, Position at, Tile tile) {
    layer_ = &layer;
    layer.terrain().list_changes(at, tile, changes_);
    const std::span<const Piece> pieces = cuts_.find(layer.regions(), changes_);
    pieces_.assign(pieces.begin(), pieces.end());
    std::ranges::sort(pieces_, {}, &Piece::chunk);
    patches_.clear();
    closed_.clear();
    opened_.clear();
    for (const Change& change : changes_) {
        if (change.was.open && !change.now.open) closed_.push_back(change.at);
    }
    if (needs_graph()) {
        follow_graph();
    } else {
        for (const Piece& piece : pieces_) add_patch(piece.chunk, piece.tiles);
    }
    std::ranges::sort(patches_, {}, [](const Patch& p) { return std::tie(p.corner, p.rows); });
    std::ranges::sort(opened_);
    return {patches_, closed_, opened_};
}

bool TrialEdit::needs_graph() const {
    const LinkEnds& links = layer_->terrain().links();
    const auto gains = [](const Change& change) { return change.now.exceeds(change.was); };
    const auto loses = [](const Change& change) { return change.was.exceeds(change.now); };
    const auto ends_a_link = [&](Position p) { return !links.at(p).empty(); };
    const auto is_linked = [&](const Piece& piece) { return !links.in_chunk(piece.chunk).empty(); };
    return (std::ranges::any_of(changes_, gains) && std::ranges::any_of(changes_, loses)) ||
           std::ranges::any_of(closed_, ends_a_link) || std::ranges::any_of(pieces_, is_linked);
}

void TrialEdit::follow_graph() {
    build_graph();
    list_shares();
    lost_.clear();
    for (std::span<const Share> left = shares_; !left.empty();) {
        const std::span<const Share> area =
            std::ranges::equal_range(left, left[0].area, {}, &Share::area);
        const Node largest = largest_part(area);
        for (const Share& share : area) {
            if (share.part != largest) lost_.push_back(share.node);
        }
        list_opened(area[0].area, largest);
        left = left.subspan(area.size());
    }
    std::ranges::sort(lost_);
    for (const Piece& piece : pieces_) {
        if (std::ranges::binary_search(lost_, first_side_ + piece.side)) {
            add_patch(piece.chunk, piece.tiles);
        }
    }
    if (lost_.empty() || lost_[0] >= first_change_) return;
    const Regions& regions = layer_->regions();
    for (Slot slot = 0; slot < regions.extent(); ++slot) {
        if (std::ranges::binary_search(lost_, static_cast<Node>(regions[slot].zone))) {
            add_patch(regions[slot].chunk, rest_of(slot));
        }
    }
}

void TrialEdit::list_opened(Area area, Node part) {
    const auto is_loss = [&](const Change& change) {
        return change.was.exceeds(change.now) && layer_->areas().area_at(change.at) == area;
    };
    if (std::ranges::none_of(changes_, is_loss)) return;
    for (const auto& member : members_) {
        if (member.part != part || member.node < first_change_ || member.node >= first_side_)
            continue;
        const Position p = changes_[member.node - first_change_].at;
        if (std::ranges::count(opened_, p) == 0) opened_.push_back(p);
    }
}

Footing TrialEdit::footing_after(Position p) const {
    const auto change = std::ranges::find(changes_, p, &Change::at);
    return change != changes_.end() ? change->now : layer_->terrain().footing(p);
}

TrialEdit::Node TrialEdit::node_at(Position p) const {
    if (!footing_after(p).open) return no_slot;
    const Regions& regions = layer_->regions();
    const Zone zone = regions.zone_at(p);
    if (zone == Zone::none) {
        const auto change = std::ranges::find(changes_, p, &Change::at);
        return first_change_ + static_cast<Node>(change - changes_.begin());
    }
    for (const Piece& piece :
         std::ranges::equal_range(pieces_, regions.layout().chunk_of(p), {}, &Piece::chunk)) {
        if (piece.tiles.contains(p)) return first_side_ + piece.side;
    }
    return static_cast<Node>(zone);
}

void TrialEdit::build_graph() {
    const Terrain& terrain = layer_->terrain();
    first_change_ = static_cast<Node>(layer_->regions().zone_extent());
    first_side_ = first_change_ + static_cast<Node>(changes_.size());
    parts_.clear();
    const auto add = [&](Node from, Node to) {
        if (from != no_slot && to != no_slot) parts_.add(from, to);
    };
    for (const LinkEnd& end : terrain.links().all()) {
        const Node here = node_at(end.here);
        add(here, end.leaves ? node_at(end.there) : here);
        add(here, here);
    }
    for (const Change& change : changes_) {
        if (change.was.open) {
            const auto zone = static_cast<Node>(layer_->regions().zone_at(change.at));
            add(zone, zone);
        }
        if (!change.now.exceeds(change.was)) continue;
        terrain.gait().for_each_joined([&](Position p) { return footing_after(p); }, change.at,
                                       [&](Position other) {
                                           add(node_at(change.at), node_at(other));
                                           add(node_at(other), node_at(change.at));
                                       });
    }
    for (const Piece& piece : pieces_) add(first_side_ + piece.side, first_side_ + piece.side);
}

void TrialEdit::list_shares() {
    const Regions& regions = layer_->regions();
    shares_.clear();
    members_ = parts_.find();
    for (const auto& [part, node] : members_) {
        const Zone zone = node < first_change_ ? Zone{node} : Zone::none;
        shares_.push_back({layer_->areas().area_of(zone), part, node, regions.tiles_in(zone)});
    }
    std::ranges::sort(shares_, {}, &Share::node);
    const auto share_of = [&](auto node) -> Share& {
        return *std::ranges::lower_bound(shares_, static_cast<Node>(node), {}, &Share::node);
    };
    for (const Change& change : changes_) {
        if (change.was.open && !change.now.open) --share_of(regions.zone_at(change.at)).tiles;
    }
    for (const Piece& piece : pieces_) {
        Share& side = share_of(first_side_ + piece.side);
        side.area = layer_->areas().area_of(piece.zone);
        side.tiles += piece.tiles.count();
        share_of(piece.zone).tiles -= piece.tiles.count();
    }
    std::erase_if(shares_, [](const Share& share) { return share.tiles == 0; });
    std::ranges::sort(shares_, {}, [](const Share& s) { return std::pair(s.area, s.part); });
}

TrialEdit::Node TrialEdit::largest_part(std::span<const Share> shares) {
    if (shares.front().part == shares.back().part) return shares.front().part;
    tied_.clear();
    std::int64_t most = 0;
    while (!shares.empty()) {
        const std::span<const Share> part =
            std::ranges::equal_range(shares, shares[0].part, {}, &Share::part);
        std::int64_t tiles = 0;
        for (const Share& share : part) tiles += share.tiles;
        if (tiles > most) tied_.clear();
        if (tiles >= most) tied_.insert(tied_.end(), part.begin(), part.end());
        most = std::max(most, tiles);
        shares = shares.subspan(part.size());
    }
    if (tied_.front().part == tied_.back().part) return tied_.front().part;

    // The numbers of zones depend on past edits, so a tie goes to the first that is met by place.
    std::ranges::sort(tied_, {}, &Share::node);
    Node largest = no_slot;
    const auto consider = [&](Position p) {
        if (largest != no_slot) return;
        for (const Share& share : std::ranges::equal_range(tied_, node_at(p), {}, &Share::node)) {
            largest = share.part;
        }
    };
    const Terrain& terrain = layer_->terrain();
    for (const Change& change : changes_) {
        consider(change.at);
        terrain.gait().for_each_joined([&](Position p) { return terrain.footing(p); }, change.at,
                                       consider);
    }
    for (const LinkEnd& end : terrain.links().all()) consider(end.here);
    return largest;
}

ChunkMask TrialEdit::rest_of(Slot region) const {
    const Regions& regions = layer_->regions();
    const std::uint32_t chunk = regions[region].chunk;
    ChunkMask tiles = regions[region].tiles;
    for (const Piece& piece : std::ranges::equal_range(pieces_, chunk, {}, &Piece::chunk)) {
        tiles = tiles - piece.tiles;
    }
    for (const Change& change : changes_) {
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
