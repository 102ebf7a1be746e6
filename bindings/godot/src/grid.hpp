// ThrongGrid: a nav::Grid with the manners of AStarGrid2D.
#pragma once

#include <deque>
#include <map>

#include "classes.hpp"
#include "throng/nav/path_service.hpp"

namespace throng::godot {

using IdPath = ArrayOf<GDEXTENSION_VARIANT_TYPE_VECTOR2I>;

struct GridListener;

class Grid final : public Instance {
public:
    static constexpr const char* name = "ThrongGrid";
    static constexpr std::int64_t never_diagonal = 1;  // As AStarGrid2D numbers them.
    static constexpr std::int64_t diagonal_if_clear = 3;

    /// All that is made anew by `update`.
    struct Map {
        Map(nav::Grid made, Position corner) : grid(std::move(made)), origin(corner) {}

        [[nodiscard]] Position place_of(Vector2i id) const;
        [[nodiscard]] Vector2i id_of(Position at) const {
            return {at.x + origin.x, at.y + origin.y};
        }

        nav::Grid grid;
        Position origin;
        nav::Pathfinder finder{grid};
    };

    /// It is built only now, so that filling a new grid point by point repairs nothing.
    const std::shared_ptr<Map>& map();

    void set_region(Rect2i wanted);
    void set_diagonal_mode(std::int64_t mode);
    [[nodiscard]] bool is_dirty() const { return is_dirty_; }
    void update();
    void fill_from_tile_map_layer(const Variant& layer, const std::string& solid_data,
                                  const std::string& weight_data);

    [[nodiscard]] bool is_in_boundsv(Vector2i id) const;
    void set_point_solid(Vector2i id, bool solid);
    [[nodiscard]] bool is_point_solid(Vector2i id) const { return cells_[index_of(id)].is_solid; }
    void set_point_weight_scale(Vector2i id, double weight_scale);
    [[nodiscard]] double get_point_weight_scale(Vector2i id) const {
        return cells_[index_of(id)].weight.percent() / 100.0;
    }
    void fill_solid_region(Rect2i part, bool solid);
    void fill_weight_scale_region(Rect2i part, double weight_scale);
    [[nodiscard]] Vector2 get_point_position(Vector2i id) const;

    IdPath get_id_path(Vector2i from_id, Vector2i to_id, bool allow_partial_path);
    Points get_point_path(Vector2i from_id, Vector2i to_id, bool allow_partial_path);
    bool is_reachable(Vector2i from_id, Vector2i to_id);
    Vector2i get_closest_reachable(Vector2i from_id, Vector2i to_id);
    bool has_line_of_sight(Vector2i from_id, Vector2i to_id);

    std::int64_t request_id_path(Vector2i from_id, Vector2i to_id, bool allow_partial_path);
    void cancel_request(std::int64_t request);
    void serve_requests();
    std::optional<Signal> take_signal() override;

    Rect2i region{};
    Vector2 cell_size{1, 1};
    Vector2 offset{};
    std::int64_t diagonal_mode = diagonal_if_clear;
    bool fast = false;
    std::vector<std::weak_ptr<GridListener>> listeners;

private:
    struct Cell {
        nav::Tile weight = nav::ground;
        bool is_solid = false;

        [[nodiscard]] nav::Tile tile() const { return is_solid ? nav::wall : weight; }
    };
    struct Request {
        Vector2i from{};
        Vector2i to{};
        bool allows_partial = false;
        nav::PathTicket ticket{};
    };

    [[nodiscard]] std::size_t index_of(Vector2i id) const;
    void change(Vector2i id, Cell cell);
    void announce(const MapChange& change);
    void for_each_in(Rect2i part, FunctionRef<void(Vector2i)> visit) const;
    nav::PathQuery query_for(Vector2i from_id, Vector2i to_id, bool allows_partial);
    [[nodiscard]] std::span<const Position> usable(const nav::Path& path,
                                                   bool allows_partial) const;
    [[nodiscard]] IdPath to_ids(std::span<const Position> tiles) const;
    void drop_map();
    void serve_next_frame();
    void search();

    bool is_dirty_ = false;
    std::vector<Cell> cells_;
    std::shared_ptr<Map> map_;
    std::shared_ptr<Executor> executor_;
    std::optional<nav::PathService> service_;
    std::map<std::int64_t, Request> requests_;
    std::vector<std::int64_t> unasked_;  ///< Of the service, which starts anew with the map.
    std::map<nav::PathTicket, std::int64_t> searched_;
    std::deque<std::pair<std::int64_t, IdPath>> answers_;
    std::int64_t last_request_ = 0;
    bool is_scheduled_ = false;
};

struct GridListener {
    GridListener() = default;
    GridListener(const GridListener&) = delete;
    GridListener& operator=(const GridListener&) = delete;
    virtual ~GridListener() = default;

    /// The boxes are in ids.
    virtual void map_changed(const std::shared_ptr<Grid::Map>& map, const MapChange& change) = 0;
};

}  // namespace throng::godot
