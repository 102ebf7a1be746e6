// Fills a ThrongGrid from layers.
#include <algorithm>

#include "grid.hpp"

namespace throng::godot {
namespace {

/// Whether two layers are parts of one map, and not two maps that a game shows in turn.
bool is_part_of_same_map(const Variant& earlier, const Variant& later) {
    if (earlier.object() == nullptr || earlier.call("is_queued_for_deletion").as<bool>())
        return false;
    if (!earlier["enabled"].as<bool>() || !earlier["visible"].as<bool>()) return false;
    const void* parent = earlier.call("get_parent").object();
    return (parent != nullptr && parent == later.call("get_parent").object()) ||
           earlier.call("is_ancestor_of", later).as<bool>() ||
           later.call("is_ancestor_of", earlier).as<bool>();
}

}  // namespace

void Grid::fill_from_layers(const Array& layers) {
    take_contents(MapStack(layers, settings).read_all(), GridRules::of(settings));
    single_layers_.clear();
}

void Grid::fill_from_tile_map_layer(const Variant& layer, const std::string& solid_data,
                                    const std::string& weight_data) {
    if (!layer.is_a("TileMapLayer")) refuse("it needs a TileMapLayer");
    GridRules rules = GridRules::of(settings);
    // Without settings it reads only the data that the call names.
    LayerSource added{layer,
                      settings.object() != nullptr ? rules.data : DataNames{"", "", "", "", ""}};
    added.names.solid = solid_data;
    added.names.weight = weight_data;

    std::vector<LayerSource> sources;
    bool is_new = true;
    bool drops_a_layer = false;
    for (const LayerSource& earlier : single_layers_) {
        if (earlier.node.object() == layer.object()) {
            sources.push_back(added);
            is_new = false;
        } else if (is_part_of_same_map(earlier.node, layer)) {
            sources.push_back(earlier);
        } else {
            drops_a_layer |= earlier.node.object() != nullptr;
        }
    }
    if (is_new) sources.push_back(added);

    const Variant before = extent_.region;
    MapStack::Contents contents = MapStack(sources, rules).read_all();
    take_contents(std::move(contents), std::move(rules));
    single_layers_ = std::move(sources);
    if (drops_a_layer && !Variant(extent_.region).call("encloses", before).as<bool>())
        warn(
            "fill_from_tile_map_layer() has replaced an earlier layer, and the region has lost "
            "cells. Use fill_from_layers() to combine layers, or clear() before a new map");
}

void Grid::take_contents(MapStack::Contents contents, GridRules rules) {
    // All that could keep the nav grid from being built is refused while the old one is whole.
    for (const CellLink& link : rules.links) link_of(link, contents.extent, contents.layout, rules);
    for (const GridCell& cell : contents.cells) {
        if (cell.ground.surface != 0) check(nav::check_tile(cell.ground, rules.movers));
    }
    const auto is_large = [](const nav::MoverClass& mover) { return mover.size > 1; };
    if (contents.layout.is_hexagonal() && std::ranges::any_of(rules.movers, is_large))
        refuse("on hexagons, every mover must have a size of 1");

    extent_ = contents.extent;
    cells_ = std::move(contents.cells);
    links_.clear();
    layout_of_layers_ = contents.layout;
    cell_shape = 0;
    cell_size = contents.layout.cell_size();
    offset = contents.layout.offset;
    is_dirty_ = false;
    take_rules(std::move(rules));
}

}  // namespace throng::godot
