// ThrongGrid: a nav::Grid with the manners of AStarGrid2D. Its other methods are free functions, in
// the files that register them.
#pragma once

#include "classes.hpp"
#include "grid_requests.hpp"
#include "map_stack.hpp"

namespace throng::godot {

struct GridListener;

class Grid final : public Instance {
public:
    static constexpr const char* name = "ThrongGrid";
    static constexpr std::int64_t never_diagonal = 1;  // As AStarGrid2D numbers them.
    static constexpr std::int64_t diagonal_if_clear = 3;

    /// All that is made anew when the region, the tiling or the settings change.
    struct Map {
        Map(nav::Grid made, const CellLayout& laid, const GridExtent& cells)
            : grid(std::move(made)), layout(laid), extent(cells) {}

        /// Refuses a cell that the grid does not have.
        [[nodiscard]] Position place_of(Vector2i id, std::int64_t level) const {
            extent.check_contains(id, level);
            return layout.place_of(id, narrow_level(level));
        }

        nav::Grid grid;
        CellLayout layout;  ///< For cells. `Grid::layout` has the points as they are now.
        GridExtent extent;
        nav::Pathfinder finder{grid};
    };

    struct CellEdit {
        Vector2i id{};
        std::int64_t level = 0;
        GridCell cell{};
    };

    /// Returns the nav grid, which is built only now, so that filling a new grid point by point
    /// repairs nothing.
    const std::shared_ptr<Map>& map();
    [[nodiscard]] CellLayout layout() const;
    [[nodiscard]] const GridExtent& extent() const { return extent_; }
    [[nodiscard]] const GridRules& rules() const { return rules_; }
    [[nodiscard]] std::vector<colony::Door> doors() const { return rules_.doors; }
    /// Returns them by `Mover`. The first is "walker".
    [[nodiscard]] std::vector<std::string> mover_names() const { return rules_.mover_names; }
    /// Returns them by `nav::Tile::surface`. The first is "ground".
    [[nodiscard]] std::vector<std::string> surface_names() const { return rules_.surfaces; }

    void set_extent(const GridExtent& wanted);
    void set_cell_shape(std::int64_t shape);
    void set_diagonal_mode(std::int64_t mode);
    void set_settings(const Object<"Resource">& wanted);
    [[nodiscard]] bool is_dirty() const { return is_dirty_; }
    void update();
    void clear();

    void fill_from_layers(const Array& layers);
    void fill_from_tile_map_layer(const Variant& layer, const std::string& solid_data,
                                  const std::string& weight_data);

    [[nodiscard]] GridCell cell(Vector2i id, std::int64_t level) const;
    /// Makes all the edits, or none if one is refused.
    void change(std::span<const CellEdit> edits);
    void add_link(const CellLink& link);
    /// Removes the links between the ends of this one, and returns whether there were any.
    bool remove_links(const CellLink& ends);

    /// Refuses a trip whose cells or mover the grid does not have.
    nav::PathQuery query_for(const Trip& trip);
    std::optional<Signal> take_signal() override { return requests.take_signal(); }

    Vector2 cell_size{1, 1};
    Vector2 offset{};
    std::int64_t cell_shape = 0;
    std::int64_t diagonal_mode = diagonal_if_clear;
    std::int64_t compute_heuristic = 0;
    std::int64_t estimate_heuristic = 0;
    bool jumping_enabled = false;
    bool fast = false;
    Object<"Resource"> settings;
    PathRequests requests{*this};
    std::vector<std::weak_ptr<GridListener>> listeners;

private:
    [[nodiscard]] Tiling tiling() const;
    [[nodiscard]] nav::Grid build() const;
    void take_rules(GridRules rules);
    void take_contents(MapStack::Contents contents, GridRules rules);
    void announce_edit(std::span<const Position> edited);
    void announce(const MapChange& change);
    void drop_map();

    GridExtent extent_;
    bool is_dirty_ = false;
    std::vector<GridCell> cells_;
    std::vector<CellLink> links_;  ///< Those that are not the settings'.
    GridRules rules_;
    std::optional<CellLayout> layout_of_layers_;
    std::vector<LayerSource> single_layers_;  ///< That `fill_from_tile_map_layer` has read.
    std::shared_ptr<Map> map_;
};

struct GridListener {
    GridListener() = default;
    GridListener(const GridListener&) = delete;
    GridListener& operator=(const GridListener&) = delete;
    virtual ~GridListener() = default;

    /// The boxes are in straight places: the map's positions plus its layout's origin.
    virtual void map_changed(const std::shared_ptr<Grid::Map>& map, const MapChange& change) = 0;
};

/// Returns a link between a grid's positions. Refuses one that makes no sense there.
nav::Link link_of(const CellLink& link, const GridExtent& extent, const CellLayout& layout,
                  const GridRules& rules);

// Each adds the members that its file is about.
void register_grid_shape(const Class<Grid>& type);
void register_grid_cells(const Class<Grid>& type);
void register_grid_paths(const Class<Grid>& type);

}  // namespace throng::godot
