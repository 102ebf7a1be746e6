// A ThrongGridSettings resource, read and checked.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "cell_layout.hpp"
#include "throng/colony/colony.hpp"

namespace throng::godot {

/// A nav::Link between cells, for movers by name. No names stand for all.
struct CellLink {
    Vector2i from{};
    Vector2i to{};
    std::int64_t cost = 1;
    bool one_way = false;
    std::vector<std::string> movers{};
    std::int64_t from_level = 0;
    std::int64_t to_level = 0;
};

/// The names of a tile's custom data, which are also those of a scene's metadata or properties.
struct DataNames {
    std::string solid = "solid";
    std::string weight = "weight";
    std::string ladder = "ladder";
    std::string surface = "surface";
    std::string level = "level";  ///< Of a layer's metadata.
};

/// What the settings say of one item of a MeshLibrary.
struct ItemRule {
    std::optional<bool> is_solid{};
    bool is_ladder = false;
    double weight = 0;
    std::string surface{};
};

struct GridRules {
    /// Lies under a GridMap, where nav would otherwise see a floor. No mover enters it.
    static constexpr std::uint8_t abyss = nav::max_surfaces - 1;

    /// Reads a ThrongGridSettings. Null gives the defaults.
    static GridRules of(const Variant& settings);

    /// These two refuse an unknown name. An empty one is the ground, or the walker.
    [[nodiscard]] std::uint8_t surface_of(const std::string& name) const;
    [[nodiscard]] Mover mover_of(const std::string& name) const;
    /// Returns the bits of `nav::Link::movers`.
    [[nodiscard]] std::uint32_t mask_of(const std::vector<std::string>& names) const;

    DataNames data{};
    bool diagonals = true;
    std::vector<std::string> surfaces{"ground"};
    std::vector<colony::Door> doors{};
    std::vector<std::string> mover_names{"walker"};
    std::vector<nav::MoverClass> movers{nav::MoverClass{}};
    std::vector<CellLink> links{};
    std::map<std::string, std::int32_t> layer_levels{};
    std::map<std::string, ItemRule> items{};
    std::int32_t headroom = 4;
};

/// Whether a value's script is, or extends, the one with this `class_name`.
bool has_script_class(const Variant& value, const std::string& name);
/// Returns the open ground of an AStarGrid2D weight, and refuses one that no tile can have.
nav::Tile ground_of_weight(double weight);
/// Returns a level of 32 bits. One that is off every grid stays so.
std::int32_t narrow_level(std::int64_t level);
/// Returns the texts of an Array or a PackedStringArray.
std::vector<std::string> texts_of(const Variant& list);
/// Returns the index of a name, or refuses it as no such `what`.
std::size_t index_of_name(const std::vector<std::string>& names, const std::string& name,
                          const char* what);

}  // namespace throng::godot
