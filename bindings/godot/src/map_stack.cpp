#include "map_stack.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "classes.hpp"

namespace throng::godot {
namespace {

TileFacts laid_over(TileFacts under, const TileFacts& over) {
    if (over.weight || over.surface) {
        under.weight = over.weight;
        under.surface = over.surface;
        under.is_solid = false;
    }
    if (over.is_ladder) {
        under.is_ladder = true;
        under.is_solid = false;
    }
    under.is_solid |= over.is_solid;
    return under;
}

}  // namespace

MapStack::MapStack(const Array& layers, const Variant& settings)
    : rules_(std::make_unique<GridRules>(GridRules::of(settings))) {
    for (std::int64_t i = 0; i < layers.size(); ++i) add({layers[i], rules_->data});
}

MapStack::MapStack(std::span<const LayerSource> sources, GridRules rules)
    : rules_(std::make_unique<GridRules>(std::move(rules))) {
    for (const LayerSource& source : sources) add(source);
}

void MapStack::add(const LayerSource& source) {
    const bool is_3d = source.node.is_a("GridMap");
    if (!is_3d && !source.node.is_a("TileMapLayer"))
        refuse("layer " + std::to_string(layers_.size()) + " is no TileMapLayer or GridMap");
    if (std::exchange(is_3d_, is_3d) != is_3d && !layers_.empty())
        refuse("TileMapLayers and GridMaps cannot be mixed");
    layers_.push_back(is_3d ? open_grid_map(source.node, *rules_)
                            : open_tile_map_layer(source.node, *rules_, source.names));
}

void MapStack::lay_tile(MapLayer& layer, Position cell, std::optional<TileFacts>& under) const {
    try {
        if (const std::optional<TileFacts> over = layer.facts_at({cell.x, cell.y}, cell.z)) {
            check(nav::check_tile(to_cell(over, {}).ground, rules_->movers));
            under = laid_over(under.value_or(TileFacts{}), *over);
        }
    } catch (const bindings::Refusal& refusal) {
        refuse("the tile at " + text_of({cell.x, cell.y}, cell.z) + " of " + layer.title() + ": " +
               refusal.error.message);
    }
}

std::optional<TileFacts> MapStack::facts_at(Position cell) {
    std::optional<TileFacts> facts;
    for (const auto& layer : layers_) lay_tile(*layer, cell, facts);
    return facts;
}

/// An empty cell is solid in 2D, and air in 3D.
GridCell MapStack::to_cell(const std::optional<TileFacts>& own,
                           const std::optional<TileFacts>& below) const {
    TileFacts facts = own.value_or(TileFacts{.is_solid = !is_3d_});
    if (below && below->is_solid)
        facts = laid_over({.weight = below->weight, .surface = below->surface}, facts);
    nav::Tile ground = facts.weight.value_or(nav::ground);
    ground.ladder = facts.is_ladder;
    ground.surface = facts.surface.value_or(0);
    return {ground, facts.is_solid};
}

nav::Tile MapStack::read_tile(Vector2i cell, std::int32_t level) {
    const Position at{cell.x, cell.y, narrow_level(level)};
    return to_cell(facts_at(at), is_3d_ ? facts_at(at - Position{0, 0, 1}) : std::nullopt).tile();
}

/// The floors of a building may be drawn one over another, each as far from the one before.
CellLayout MapStack::line_up() const {
    const MapLayer& first = *layers_.front();
    CellLayout layout = first.layout();
    const auto other_level = std::ranges::find_if(
        layers_, [&](const auto& layer) { return layer->level() != first.level(); });
    const auto levels_up = [&](const MapLayer& layer) {
        return static_cast<float>(layer.level() - first.level());
    };
    if (other_level != layers_.end()) {
        const auto [x, y] = (*other_level)->shift_from(first);
        layout.level_shift = {x / levels_up(**other_level), y / levels_up(**other_level)};
    }
    for (const auto& layer : std::span(layers_).subspan(1)) {
        const Vector2 shift = layer->shift_from(first);
        const float error = std::hypot(shift.x - layout.level_shift.x * levels_up(*layer),
                                       shift.y - layout.level_shift.y * levels_up(*layer));
        if (error < layout.cell_size().x / 64) continue;
        layer->refuse_to_line_up(first, layer->level() == first.level()
                                            ? "their positions differ"
                                            : "each level must lie as far from the one below");
    }
    layout.offset.x -= layout.level_shift.x * static_cast<float>(first.level());
    layout.offset.y -= layout.level_shift.y * static_cast<float>(first.level());
    return layout;
}

GridExtent MapStack::extent_of(std::span<const std::vector<Position>> used) const {
    std::optional<Box> box;
    for (const std::vector<Position>& cells : used) {
        for (const Position at : cells) box = united(box.value_or(Box{at, at}), {at, at});
    }
    if (!box) refuse("the layers have no tiles");
    for (const auto& layer : layers_) {  // An empty floor may be built on later.
        const Position corner{box->min.x, box->min.y, is_3d_ ? box->min.z : layer->level()};
        box = united(*box, {corner, corner});
    }
    if (is_3d_)
        box = Box{box->min - Position{0, 0, 1}, box->max + Position{0, 0, rules_->headroom}};
    const auto count = [](std::int64_t first, std::int64_t last) {
        return static_cast<std::int32_t>(std::min<std::int64_t>(last - first + 1, INT32_MAX));
    };
    const auto [low, high] = *box;
    return {{{low.x, low.y}, {count(low.x, high.x), count(low.y, high.y)}},
            low.z,
            count(low.z, high.z)};
}

void MapStack::warn_of_mistakes() const {
    if (std::ranges::none_of(layers_, &MapLayer::can_be_solid))
        warn("the tile set has neither solid data nor physics, so only empty cells are solid");
    std::set<std::string> names;
    for (const auto& layer : layers_) {
        for (const std::string& name : layer->names()) names.insert(name);
    }
    const auto warn_of_unknown = [&](const auto& table, const char* what) {
        for (const auto& entry : table) {
            if (!names.contains(entry.first))
                warn("the grid's settings name '" + entry.first + "', but there is no such " +
                     what);
        }
    };
    if (is_3d_) warn_of_unknown(rules_->items, "item");
    if (!is_3d_) warn_of_unknown(rules_->layer_levels, "layer");
}

MapStack::Contents MapStack::read_all() {
    if (layers_.empty()) refuse("it needs a TileMapLayer or a GridMap");
    std::vector<std::vector<Position>> used;
    used.reserve(layers_.size());
    for (const auto& layer : layers_) used.push_back(layer->used_cells());
    Contents all{extent_of(used), line_up(), {}};
    all.extent.check_limits(all.layout.tiling);
    warn_of_mistakes();

    const nav::Size size = all.extent.size();
    std::vector<std::optional<TileFacts>> facts(static_cast<std::size_t>(size.tiles()));
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        for (const Position at : used[i])
            lay_tile(*layers_[i], at, facts[all.extent.index_of({at.x, at.y}, at.z)]);
    }
    const std::size_t per_level = static_cast<std::size_t>(size.width) * size.height;
    if (is_3d_) all.cells.assign(per_level, {.ground = {.surface = GridRules::abyss}});
    all.cells.reserve(facts.size());
    for (std::size_t i = all.cells.size(); i < facts.size(); ++i)
        all.cells.push_back(to_cell(facts[i], is_3d_ ? facts[i - per_level] : std::nullopt));
    return all;
}

}  // namespace throng::godot
