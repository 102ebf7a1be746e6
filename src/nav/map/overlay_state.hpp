// What a CostOverlay owns, and how a search reads it.
#pragma once

#include "map/chunk_pages.hpp"
#include "map/edit_log.hpp"
#include "map/terrain.hpp"
#include "throng/nav/cost_overlay.hpp"

namespace throng::nav {

/// Checks no argument.
class OverlayState {
public:
    OverlayState(Size map, bool is_hex, Memory* memory)
        : map_(map), is_hex_(is_hex), extras_(map, memory), edits_(map, memory) {}

    [[nodiscard]] Size size() const { return map_; }
    [[nodiscard]] bool is_hex() const { return is_hex_; }
    [[nodiscard]] const EditLog& edits() const { return edits_; }
    /// Whether every tile has 0.
    [[nodiscard]] bool is_empty() const { return count_ == 0; }

    [[nodiscard]] int at(Position p) const {
        const std::uint16_t* extra = extras_.find(p);
        return extra != nullptr ? *extra : 0;
    }
    /// The most that a tile has in the square that a mover at `p` covers.
    [[nodiscard]] int under(Position p, int side) const {
        int most = at(p);
        if (side == 1) return most;
        for_each_in(map_, {p, p + Position{side - 1, side - 1}},
                    [&](Position covered) { most = std::max(most, at(covered)); });
        return most;
    }
    /// Whether the chunk of `p` may hold a cost.
    [[nodiscard]] bool has_page(Position p) const { return extras_.find(p) != nullptr; }
    /// Calls `visit(tile, percent)` for each tile that has a cost, in no fixed order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t id = 0; id < extras_.extent(); ++id) {
            if (extras_[id] != 0) visit(extras_.position(id), extras_[id]);
        }
    }

    void set(Position p, int percent) {
        const int was = at(p);
        if (was == percent) return;
        extras_[extras_.id_of(p)] = static_cast<std::uint16_t>(percent);
        count_ += int{was == 0} - int{percent == 0};
        edits_.add(p);
    }
    void clear() {
        for_each([&](Position p, int /*percent*/) { edits_.add(p); });
        extras_.clear();
        count_ = 0;
    }

private:
    Size map_;
    bool is_hex_;
    ChunkPages<std::uint16_t> extras_;
    std::int64_t count_ = 0;  ///< Of the tiles that have a cost.
    EditLog edits_;
};

/// Null for null.
const OverlayState* state_of(const CostOverlay* overlay);

/// How often an overlay has changed. 0 for null.
inline std::uint64_t revision_of(const CostOverlay* overlay) {
    return overlay != nullptr ? state_of(overlay)->edits().count() : 0;
}

/// An error if the overlay, which may be null, is not for a map of this size.
Result<> check_overlay(const CostOverlay* overlay, Size map);
/// Likewise for a load, which also needs an overlay exactly if what was saved had one.
Result<> check_saved_overlay(bool had_overlay, const CostOverlay* overlay, Size map);

/// The ground of one mover with an overlay on it.
class CostedMap {
public:
    CostedMap() = default;
    CostedMap(const Terrain& terrain, const CostOverlay* overlay)
        : terrain_(&terrain), overlay_(state_of(overlay)) {}

    [[nodiscard]] const Terrain& terrain() const { return *terrain_; }
    /// Null unless there is one that has a cost.
    [[nodiscard]] const OverlayState* overlay() const {
        return overlay_ != nullptr && !overlay_->is_empty() ? overlay_ : nullptr;
    }
    /// What the overlay adds to the percent of a step onto `p`.
    [[nodiscard]] int extra(Position p) const {
        return overlay_ != nullptr ? overlay_->under(p, terrain_->rules().mover.size) : 0;
    }

    /// The cost of `Terrain::step` with the overlay's, or 0 if there is no such step.
    [[nodiscard]] Cost cost(Position from, Position to) const {
        const Step step = terrain_->step(from, to);
        return step.cost != 0 ? cost_of(step.percent() + extra(to), step.diagonal) : 0;
    }

    /// As `Terrain::for_each_step`, with the overlay's costs.
    template <class Visit>
    void for_each_step(Position p, bool inwards, Visit visit) const {
        terrain_->for_each_step(p, inwards, [&](Position other, Cost step) {
            // Where a link and a diagonal step join two tiles, the map's own costs choose.
            if (extra(inwards ? p : other) != 0) step = inwards ? cost(other, p) : cost(p, other);
            visit(other, step);
        });
    }

private:
    const Terrain* terrain_ = nullptr;
    const OverlayState* overlay_ = nullptr;
};

}  // namespace throng::nav
