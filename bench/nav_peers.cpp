#include "nav_peers.hpp"

#include <libtcod/path.h>

#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <limits>
#include <memory>
#include <numbers>

namespace throng::bench {
namespace {

int cost_at(const io::Map& map, Position p) {
    return map.size.contains(p) ? map.tiles[map.size.index_of(p)].cost : 0;
}

/// The cost of the entered tile, or 0 for a wall or a cut corner.
int step_cost(const io::Map& map, Position from, Position to) {
    const bool is_free = cost_at(map, {from.x, to.y}) != 0 && cost_at(map, {to.x, from.y}) != 0;
    return is_free ? cost_at(map, to) : 0;
}

double length_of(const io::Map& map, const std::vector<Position>& tiles) {
    double length = 0;
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        const bool is_diagonal = manhattan(tiles[i - 1], tiles[i]) == 2;
        length += cost_at(map, tiles[i]) * (is_diagonal ? std::numbers::sqrt2 : 1);
    }
    return length;
}

class BoostAStar {
public:
    BoostAStar(const io::Map& map, bool resets_all) : map_(map), resets_all_(resets_all) {
        std::vector<Vertex> vertex_of(map.tiles.size(), none);
        for (std::uint32_t i = 0; i < map.tiles.size(); ++i) {
            if (!map.tiles[i].is_open()) continue;
            vertex_of[i] = static_cast<Vertex>(places_.size());
            places_.push_back(map.size.position_of(i));
        }
        std::vector<std::pair<Vertex, Vertex>> edges;
        std::vector<Edge> weights;
        for (Vertex from = 0; from < places_.size(); ++from) {
            for (int i = 0; i < 9; ++i) {
                const Position to = places_[from] + Position{i % 3 - 1, i / 3 - 1};
                const int cost = i == 4 ? 0 : step_cost(map, places_[from], to);
                if (cost == 0) continue;
                edges.emplace_back(from, vertex_of[map.size.index_of(to)]);
                weights.push_back({cost * (i % 2 == 0 ? std::numbers::sqrt2 : 1)});
            }
        }
        const auto count = static_cast<Vertex>(places_.size());
        graph_ = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(), count);
        vertex_of_ = std::move(vertex_of);
        parents_.resize(count);
        distances_.assign(count, far);
        totals_.assign(count, far);
        colours_.assign(count, boost::white_color);
    }

    double find(const nav::PathQuery& query) {
        const Vertex start = vertex_of_[map_.size.index_of(query.from)];
        Vertex end = vertex_of_[map_.size.index_of(query.to)];
        if (!search(start, end, query.to)) end = query.closest ? closest_to(query.to) : start;
        tiles_.assign(1, places_[end]);
        for (; end != start; end = parents_[end]) tiles_.push_back(places_[parents_[end]]);
        std::ranges::reverse(tiles_);
        return length_of(map_, tiles_);
    }

private:
    using Vertex = std::uint32_t;
    struct Edge {
        double weight = 0;
    };
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                     boost::no_property, Vertex, Vertex>;
    static constexpr Vertex none = std::numeric_limits<Vertex>::max();
    static constexpr double far = std::numeric_limits<double>::max();

    struct Found {};

    /// Throwing is how Boost.Graph's documentation ends a search.
    struct Visitor : boost::default_astar_visitor {
        void discover_vertex(Vertex vertex, const Graph& /*graph*/) const {
            touched->push_back(vertex);
        }
        void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
            if (vertex == goal) throw Found{};
        }
        Vertex goal = none;
        std::vector<Vertex>* touched = nullptr;
    };

    bool search(Vertex start, Vertex goal, Position target) {
        const auto octile = [&](Vertex vertex) {
            const int dx = std::abs(places_[vertex].x - target.x);
            const int dy = std::abs(places_[vertex].y - target.y);
            return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
        };
        for (const Vertex vertex : touched_) {
            distances_[vertex] = totals_[vertex] = far;
            colours_[vertex] = boost::white_color;
        }
        touched_.clear();
        distances_[start] = 0;
        totals_[start] = octile(start);
        const auto options = boost::visitor(Visitor{{}, goal, &touched_})
                                 .weight_map(get(&Edge::weight, graph_))
                                 .predecessor_map(parents_.data())
                                 .distance_map(distances_.data())
                                 .rank_map(totals_.data())
                                 .color_map(colours_.data());
        try {
            resets_all_ ? boost::astar_search(graph_, start, octile, options)
                        : boost::astar_search_no_init(graph_, start, octile, options);
        } catch (const Found&) {
            return true;
        }
        return false;
    }

    [[nodiscard]] Vertex closest_to(Position target) const {
        return std::ranges::min(touched_, {}, [&](Vertex vertex) {
            const Position d = places_[vertex] - target;
            return std::pair(d.x * d.x + d.y * d.y, distances_[vertex]);
        });
    }

    const io::Map& map_;
    bool resets_all_;
    Graph graph_;
    std::vector<Vertex> vertex_of_;
    std::vector<Position> places_;
    std::vector<Vertex> parents_;
    std::vector<double> distances_;
    std::vector<double> totals_;
    std::vector<boost::default_color_type> colours_;
    std::vector<Vertex> touched_;
    std::vector<Position> tiles_;
};

}  // namespace

FindPath make_boost(const io::Map& map, bool resets_all) {
    return [search = std::make_shared<BoostAStar>(map, resets_all)](const nav::PathQuery& query) {
        return search->find(query);
    };
}

FindPath make_libtcod(const io::Map& map) {
    const auto cost = [](int x, int y, int to_x, int to_y, void* data) {
        return static_cast<float>(
            step_cost(*static_cast<const io::Map*>(data), {x, y}, {to_x, to_y}));
    };
    const std::shared_ptr<TCOD_Path> path(
        TCOD_path_new_using_function(map.size.width, map.size.height, cost,
                                     const_cast<io::Map*>(&map), std::numbers::sqrt2_v<float>),
        TCOD_path_delete);
    return [&map, path, tiles = std::vector<Position>()](const nav::PathQuery& query) mutable {
        tiles.assign(1, query.from);
        if (TCOD_path_compute(path.get(), query.from.x, query.from.y, query.to.x, query.to.y)) {
            for (Position p; TCOD_path_walk(path.get(), &p.x, &p.y, false);) tiles.push_back(p);
        }
        return length_of(map, tiles);
    };
}

std::int64_t relabel(const io::Map& map, std::vector<std::uint32_t>& labels) {
    const auto width = static_cast<std::uint32_t>(map.size.width);
    labels.assign(map.tiles.size(), 0);
    std::vector<std::uint32_t> frontier;
    std::uint32_t areas = 0;
    const auto reach = [&](std::uint32_t tile) {
        if (labels[tile] != 0 || !map.tiles[tile].is_open()) return;
        labels[tile] = areas;
        frontier.push_back(tile);
    };
    for (std::uint32_t first = 0; first < labels.size(); ++first) {
        if (labels[first] != 0 || !map.tiles[first].is_open()) continue;
        ++areas;
        for (reach(first); !frontier.empty();) {
            const std::uint32_t tile = frontier.back();
            frontier.pop_back();
            if (tile >= width) reach(tile - width);
            if (tile + width < labels.size()) reach(tile + width);
            if (tile % width != 0) reach(tile - 1);
            if (tile % width != width - 1) reach(tile + 1);
        }
    }
    return areas;
}

}  // namespace throng::bench
