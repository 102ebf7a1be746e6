#include "throng/nav/flow_field.hpp"

#include "layer/grid_state.hpp"
#include "map/checks.hpp"
#include "map/saved_size.hpp"
#include "search/flow_tree.hpp"

namespace throng::nav {
namespace {

constexpr std::uint32_t field_format = 1;

}  // namespace

struct FlowField::State {
    State(const GridState& state, Memory* memory)
        : grid(state), goals(memory), tree(state.tiles.size(), memory) {
        rebuild();
    }

    [[nodiscard]] const FlowTree::Node* node_at(Position at) const {
        return grid.tiles.size().contains(at) ? tree.find(at) : nullptr;
    }
    [[nodiscard]] const Terrain& terrain() const { return grid.layer(mover).terrain(); }

    Result<> set_options(const FlowOptions& options) {
        THRONG_TRY(grid.check(options.mover));
        THRONG_TRY(check_overlay(options.costs, grid.tiles.size()));
        for (const Position goal : options.goals)
            THRONG_TRY(check_on_map("goals", grid.tiles.size(), goal));
        goals.assign(options.goals.begin(), options.goals.end());
        std::ranges::sort(goals);
        max_length = options.max_length;
        mover = options.mover;
        costs = options.costs;
        return {};
    }
    void catch_up() {
        grid_edits = grid.revision();
        overlay_edits = revision_of(costs);
        has_lost_edits = false;
    }
    void rebuild() {
        tree.build({terrain(), costs}, goals, max_length * straight_step);
        catch_up();
    }

    const GridState& grid;
    std::pmr::vector<Position> goals;  ///< Sorted.
    std::uint32_t max_length = 0;
    Mover mover{};
    const CostOverlay* costs = nullptr;
    FlowTree tree;
    // How many the tree has taken into account.
    std::uint64_t grid_edits = 0;
    std::uint64_t overlay_edits = 0;
    bool has_lost_edits = false;  ///< It was saved when it was stale.
};

FlowField::FlowField(const Grid& grid, std::pmr::memory_resource* memory)
    : state_(detail::make_owned<State>(detail::or_default(memory), state_of(grid),
                                       detail::or_default(memory))) {}
FlowField::FlowField(FlowField&&) noexcept = default;
FlowField& FlowField::operator=(FlowField&&) noexcept = default;
FlowField::~FlowField() = default;

Result<> FlowField::build(const FlowOptions& options) {
    THRONG_TRY(state_->set_options(options));
    state_->rebuild();
    return {};
}

std::int64_t FlowField::repair() {
    State& state = *state_;
    const auto note = [&](Position at) { state.tree.note_edit(at); };
    if (!state.has_lost_edits && state.grid.edits.for_each_since(state.grid_edits, note) &&
        (state.costs == nullptr ||
         state_of(state.costs)->edits().for_each_since(state.overlay_edits, note))) {
        state.tree.repair();
        state.catch_up();
    } else {
        state.rebuild();
    }
    return state.tree.work();
}

std::optional<Position> FlowField::next(Position at) const {
    const FlowTree::Node* node = state_->node_at(at);
    if (node == nullptr) return std::nullopt;
    if (node->next == no_slot) return at;
    const Position next = state_->tree.position(node->next);
    if (is_stale() && state_->terrain().step(at, next).cost == 0) return std::nullopt;
    return next;
}

std::optional<double> FlowField::length(Position at) const {
    const FlowTree::Node* node = state_->node_at(at);
    if (node == nullptr) return std::nullopt;
    return static_cast<double>(node->cost) / straight_step;
}

bool FlowField::is_stale() const {
    return state_->has_lost_edits || state_->grid_edits != state_->grid.revision() ||
           state_->overlay_edits != revision_of(state_->costs);
}

/// A field that is not stale follows from its options.
std::string FlowField::save() const {
    const State& state = *state_;
    detail::Writer out("flow field", field_format, std::pmr::get_default_resource());
    write_size(out, state.grid.tiles.size());
    out(state.goals, state.max_length, state.mover, state.costs != nullptr, is_stale());
    if (is_stale()) state.tree.save(out);
    return out.seal();
}

Result<FlowField> FlowField::load(const Grid& grid, std::string_view saved,
                                  const CostOverlay* costs, std::pmr::memory_resource* memory) {
    detail::Reader in(saved);
    THRONG_TRY(in.open("flow field", field_format));
    THRONG_TRY(read_size(in, grid.size()));
    FlowField field(grid, memory);
    State& state = *field.state_;
    std::pmr::vector<Position> goals;
    FlowOptions options{.costs = costs};
    bool had_overlay = false;
    in(goals, options.max_length, options.mover, had_overlay, state.has_lost_edits);
    if (state.has_lost_edits) state.tree.load(in, grid.size());
    THRONG_TRY(in.close());
    THRONG_TRY(check_saved_overlay(had_overlay, costs, grid.size()));
    options.goals = goals;
    THRONG_TRY(state.set_options(options));
    if (!state.has_lost_edits) state.rebuild();
    return field;
}

}  // namespace throng::nav
