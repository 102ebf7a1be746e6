#include "tiled_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "tiled_cells.hpp"
#include "tiled_commands.hpp"

namespace throng::io::tiled {
namespace {

constexpr std::int64_t most_map_tiles = std::int64_t{1} << 26U;
constexpr std::int64_t most_layer_tiles = std::int64_t{1} << 28U;
constexpr std::int64_t farthest_chunk = 1'000'000'000;

/// A whole layer, or a chunk of one.
struct CellBlock {
    const Element* element = nullptr;
    Position corner{};
    nav::Size size{};
};

void check_area(nav::Size size, Location here) {
    here.require(nav::check_size(size));
    if (size.tiles() <= most_map_tiles) return;
    here.fail(fmt::format("{} by {} is over the limit of {} tiles for a Tiled map", size.width,
                          size.height, most_map_tiles),
              ErrorCode::limit);
}

nav::Size size_of(const Element& element) {
    const nav::Size size{static_cast<std::int32_t>(element.integer("width", 1, nav::max_side)),
                         static_cast<std::int32_t>(element.integer("height", 1, nav::max_side))};
    check_area(size, element.here);
    return size;
}

constexpr std::int64_t most_pixels = 1'000'000;

/// Whether an attribute has the second of its two values. It has the first if it is missing.
bool is_second(const Element& map, std::string_view key, std::string_view first,
               std::string_view second) {
    if (map.has(key) && map.text(key) != first && map.text(key) != second)
        map.reject(key, fmt::format("'{}' or '{}'", first, second));
    return map.text(key) == second;
}

nav::Stagger stagger_of(bool by_columns, bool is_even) {
    using enum nav::Stagger;
    if (by_columns) return is_even ? even_columns : odd_columns;
    return is_even ? even_rows : odd_rows;
}

void read_stagger(const Element& map, Projection& projection) {
    const bool by_columns = is_second(map, "staggeraxis", "y", "x");
    const bool is_even = is_second(map, "staggerindex", "odd", "even");
    projection.is_first_line_moved = is_even;
    projection.layout.stagger = stagger_of(by_columns, is_even);
    // Tiled draws such maps with even sizes.
    const auto even = [](double size) { return std::max(2 * std::floor(size / 2), 2.0); };
    projection.tile_size = {even(projection.tile_size.x), even(projection.tile_size.y)};
    const double across = by_columns ? projection.tile_size.x : projection.tile_size.y;
    const auto side = static_cast<double>(projection.layout.is_hex && map.has("hexsidelength")
                                              ? map.integer("hexsidelength", 0, most_pixels)
                                              : 0);
    projection.line_pitch = std::trunc((across - side) / 2) + side;
}

Projection projection_of(const Element& map) {
    const std::string_view orientation =
        map.has("orientation") ? map.text("orientation") : "orthogonal";
    const bool is_staggered = orientation == "staggered" || orientation == "hexagonal";
    if (orientation != "orthogonal" && orientation != "isometric" && !is_staggered) {
        map.here.fail(
            fmt::format("the orientation is {}, but only orthogonal, isometric, staggered and "
                        "hexagonal maps are read",
                        excerpt(orientation)));
    }
    Projection projection{
        .tile_size = {static_cast<double>(map.integer("tilewidth", 1, most_pixels)),
                      static_cast<double>(map.integer("tileheight", 1, most_pixels))},
        .is_isometric = orientation == "isometric",
        .layout = {.is_hex = orientation == "hexagonal"}};
    if (is_staggered) read_stagger(map, projection);
    return projection;
}

class MapBuilder {
public:
    MapBuilder(std::string_view text, const std::filesystem::path& file, const MapOptions& options)
        : files_(text, file, options, contents_.map.warnings),
          projection_(projection_of(files_.map())),
          layers_(list_layers(files_, options.walls)),
          is_infinite_(files_.map().flag("infinite")) {}

    MapContents build() && {
        measure();
        lay_out();
        for (const Layer& layer : layers_) {
            if (layer.has_tiles()) {
                paint_tiles(layer);
            } else {
                place_objects(layer);
            }
        }
        commands_.finish();
        files_.marks().warn({files_.map().here.file}, map().warnings);
        warn_of_unknown_classes();
        if (!marks_a_wall_) warn_of_no_walls();
        return std::move(contents_);
    }

private:
    Map& map() { return contents_.map; }

    void warn(std::string_view text, std::int64_t line = 0) {
        map().warnings.push_back(Location{files_.map().here.file, line}.say(text));
    }

    void warn_of_unknown_classes() {
        std::vector<std::string> names;
        for (const std::string& name : files_.unknown_classes()) names.push_back(excerpt(name));
        if (names.empty()) return;
        warn(fmt::format(
            "no Tiled project file was found, so any walls or costs that the class{} {} would give "
            "are missing; name the file with --project ('project' in a scenario)",
            names.size() == 1 ? "" : "es", fmt::join(names, ", ")));
    }

    void warn_of_no_walls() {
        constexpr std::size_t most_listed = 4;  // Of layers, and of properties.
        std::vector<std::string> likely = files_.marks().likely_walls();
        likely.resize(std::min(likely.size(), most_listed));
        std::vector<std::string> layers;
        for (const Layer& layer : layers_) {
            if (layers.size() < most_listed && !layer.is_named && sounds_like_a_wall(layer.path))
                layers.push_back("--walls " + excerpt(layer.path));
        }
        likely.insert(likely.begin(), layers.begin(), layers.end());
        warn(fmt::format(
            "nothing marks a wall, so every tile is open; give tiles or a layer the property "
            "'collides', or name a layer with --walls or a property with --wall-property ('walls' "
            "and 'wall_properties' in a scenario); {}{}",
            likely.empty() ? "" : fmt::format("likely ones are {}; ", fmt::join(likely, ", ")),
            describe_layers(layers_)));
    }

    [[nodiscard]] std::vector<CellBlock> blocks_of(const Layer& layer) const {
        if (!layer.has_tiles()) return {};
        const Element& element = *layer.element;
        std::vector<CellBlock> blocks;
        for (const Element& chunk : element.children) {
            if (chunk.name != "chunk") continue;
            const auto coordinate = [&](std::string_view key) {
                return static_cast<std::int32_t>(
                    chunk.integer(key, -farthest_chunk, farthest_chunk));
            };
            blocks.push_back({&chunk, {coordinate("x"), coordinate("y")}, size_of(chunk)});
        }
        if (blocks.empty() && (!is_infinite_ || element.has("data"))) {
            blocks.push_back(
                {&element, {}, size_of(element.has("width") ? element : files_.map())});
        }
        return blocks;
    }

    /// Calls `visit(position, id)` for each cell that has a tile, in Tiled's coordinates.
    template <class Visit>
    void for_each_tile(const Layer& layer, Visit visit) const {
        for (const auto& [element, corner, size] : blocks_of(layer)) {
            const std::vector<std::uint32_t> cells =
                read_cells(*layer.element, *element, static_cast<std::size_t>(size.tiles()));
            auto cell = cells.begin();
            for (std::int32_t y = 0; y < size.height; ++y) {
                for (std::int32_t x = 0; x < size.width; ++x, ++cell) {
                    if (*cell != 0) visit(Position{corner.x + x, corner.y + y}, *cell);
                }
            }
        }
    }

    void measure() {
        if (!is_infinite_) map().size = size_of(files_.map());
        Allowance cells(most_layer_tiles, "tiles in all its layers");
        for (const Layer& layer : layers_) {
            for (const CellBlock& block : blocks_of(layer)) {
                cells.spend(block.size.tiles(), block.element->here);
            }
        }
        if (is_infinite_) crop();
    }

    /// Turns the size in cells into that of the grid, and fills it with ground.
    void lay_out() {
        nav::Layout& layout = projection_.layout;
        layout.cells = map().size;
        if (projection_.is_staggered()) {
            const bool by_columns = projection_.has_staggered_columns();
            const bool starts_odd =
                (by_columns ? projection_.origin.x : projection_.origin.y) % 2 != 0;
            layout.stagger = stagger_of(by_columns, projection_.is_first_line_moved != starts_odd);
        }
        map().layout = layout;
        map().size = layout.grid_size();
        check_area(map().size, files_.map().here);
        map().tiles = layout.tiles_of({}).value();
    }

    /// To what is drawn, since chunks are padded.
    void crop() {
        constexpr std::int32_t beyond = std::numeric_limits<std::int32_t>::max();
        Position first{beyond, beyond};
        Position last{-beyond, -beyond};
        for (const Layer& layer : layers_) {
            for_each_tile(layer, [&](Position at, std::uint32_t /*id*/) {
                first = {std::min(first.x, at.x), std::min(first.y, at.y)};
                last = {std::max(last.x, at.x), std::max(last.y, at.y)};
            });
        }
        const Location here = files_.map().here;
        if (first.x > last.x) here.fail("this infinite map has no tiles, and so no size");
        map().size = {last.x - first.x + 1, last.y - first.y + 1};
        check_area(map().size, here);
        projection_.origin = first;
        if (first == Position{}) return;
        warn(fmt::format("this infinite map starts at Tiled's tile {}, which is [0, 0] here",
                         to_string(first)));
    }

    /// What a tile or an object with these marks does to the ground, in that layer.
    static Marks effect_of(Marks own, const Layer& layer) {
        Marks marks = own.over(layer.marks);
        // A layer that says no is a canopy or a roof, whatever its tiles are elsewhere.
        if (layer.marks.collides == false) marks.collides = false;
        if (layer.is_named) marks.collides = true;
        return marks;
    }

    /// A wall stays one, whatever lies over it.
    void paint(Position at, Marks marks) {
        nav::Tile& tile = map().tiles[map().size.index_of(at)];
        if (marks.collides.value_or(false)) {
            tile = nav::wall;
            marks_a_wall_ = true;
        } else if (marks.cost && tile.is_open()) {
            tile = *marks.cost;
        }
    }

    void paint_tiles(const Layer& layer) {
        std::uint32_t last_id = 0;
        Marks marks;
        bool has_effect = false;
        for_each_tile(layer, [&](Position in_tiled, std::uint32_t id) {
            if (std::exchange(last_id, id) != id) {
                marks = effect_of(files_.marks_of_tile(id), layer);
                has_effect = has_effect || marks.collides.value_or(false) || marks.cost;
            }
            if (projection_.layout.cells.contains(in_tiled - projection_.origin))
                paint(projection_.tile_of(in_tiled), marks);
        });
        if (has_effect && (std::abs(layer.offset.x) * 2 >= projection_.tile_size.x ||
                           std::abs(layer.offset.y) * 2 >= projection_.tile_size.y)) {
            warn(fmt::format("the layer '{}' is drawn with an offset, which does not move its "
                             "walls and costs",
                             layer.path),
                 layer.element->here.line);
        }
    }

    void place_objects(const Layer& layer) {
        for (const Element& element : layer.element->children) {
            if (element.name != "object") continue;
            const Object object = files_.resolve(element);
            const bool is_label = element.child("text") != nullptr && !object.marks.collides &&
                                  object.element.class_name().empty();
            if (is_label || commands_.take(object, layer, projection_)) continue;
            const Marks marks = effect_of(object.marks, layer);
            if (marks.collides.value_or(false) || marks.cost) {
                Shape(object, layer.offset, projection_)
                    .cover(map().size, shape_work_, [&](Position at) { paint(at, marks); });
            }
        }
    }

    MapContents contents_;
    MapFiles files_;
    Projection projection_;
    std::vector<Layer> layers_;
    CommandCollector commands_{files_, contents_};
    bool is_infinite_;
    bool marks_a_wall_ = false;
    Allowance shape_work_{most_layer_tiles, "tiles under its shapes"};
};

}  // namespace

MapContents read_map(std::string_view text, const std::filesystem::path& file,
                     const MapOptions& options) {
    return MapBuilder(text, file, options).build();
}

}  // namespace throng::io::tiled
