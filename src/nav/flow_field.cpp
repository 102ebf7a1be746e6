#include "throng/nav/flow_field.hpp"

#include "layer/grid_state.hpp"
#include "map/checks.hpp"
#include "search/node_store.hpp"

namespace throng::nav {

/// Dijkstra's search, backwards from the goals. A node's parent is its next step.
struct FlowField::State {
    State(const GridState& state, Memory* memory)
        : grid(state), nodes(state.tiles.size(), memory), revision(state.revision) {
        nodes.start();
    }

    [[nodiscard]] const NodeStore::Node* node_at(Position at) const {
        return grid.tiles.size().contains(at) ? nodes.find(at) : nullptr;
    }

    const GridState& grid;
    NodeStore nodes;
    std::uint64_t revision;
    Mover mover{};
};

FlowField::FlowField(const Grid& grid, std::pmr::memory_resource* memory)
    : state_(detail::make_owned<State>(detail::or_default(memory), state_of(grid),
                                       detail::or_default(memory))) {}
FlowField::FlowField(FlowField&&) noexcept = default;
FlowField& FlowField::operator=(FlowField&&) noexcept = default;
FlowField::~FlowField() = default;

Result<> FlowField::build(const FlowOptions& options) {
    THRONG_TRY(state_->grid.check(options.mover));
    const Terrain& terrain = state_->grid.layer(options.mover).terrain();
    for (const Position goal : options.goals)
        THRONG_TRY(check_on_map("goals", terrain.size(), goal));
    state_->mover = options.mover;
    state_->revision = state_->grid.revision;
    NodeStore& nodes = state_->nodes;
    nodes.start();
    const auto no_estimate = [](Position) { return Cost{0}; };
    for (const Position goal : options.goals) {
        if (terrain.is_open(goal)) nodes.offer(goal, 0, no_slot, no_estimate);
    }
    const Cost most = options.max_length * straight_step;
    for (NodeStore::NodeId id = nodes.take_best(); id != no_slot; id = nodes.take_best()) {
        const Cost here = nodes[id].cost;
        terrain.for_each_step(nodes.position(id), true, [&](Position from, Cost step) {
            if (here + step <= most) nodes.offer(from, here + step, id, no_estimate);
        });
    }
    return {};
}

std::optional<Position> FlowField::next(Position at) const {
    const NodeStore::Node* node = state_->node_at(at);
    if (node == nullptr) return std::nullopt;
    if (node->parent == no_slot) return at;
    const Position next = state_->nodes.position(node->parent);
    if (is_stale() && state_->grid.layer(state_->mover).terrain().step(at, next).cost == 0) {
        return std::nullopt;
    }
    return next;
}

std::optional<double> FlowField::length(Position at) const {
    const NodeStore::Node* node = state_->node_at(at);
    if (node == nullptr) return std::nullopt;
    return static_cast<double>(node->cost) / straight_step;
}

bool FlowField::is_stale() const {
    return state_->revision != state_->grid.revision;
}

}  // namespace throng::nav
