// ThrongColony: a node that ticks a colony, and fills a MultiMesh with it.
#include <deque>

#include "commands.hpp"
#include "grid.hpp"
#include "records.hpp"

namespace throng::godot {
namespace {

using World = colony::Snapshot;

enum Things : std::int64_t { workers, items, jobs, stockpiles };

struct Sprite {
    float x = 0;
    float y = 0;
    std::size_t colour = 0;
    std::array<float, 4> custom{};
};

class ColonyNode final : public Instance {
public:
    static constexpr const char* name = "ThrongColony";

    bool start(const Reference<Grid>& grid, const Dictionary& settings) {
        const Grid::Map& map = *(*grid).map();
        bindings::Record record = record_of(settings);
        colony_ =
            bindings::found_colony(map.grid, record, {.publish = true, .executor = executor()});
        untold_.clear();
        origin_ = map.origin;
        cell_size = (*grid).cell_size;
        offset = (*grid).offset;
        return true;
    }

    bool submit(const std::string& table, const Dictionary& fields) {
        const bindings::Record record = record_of(fields, origin_);
        bindings::submit(colony(), table, record);
        return true;
    }

    void tick() {
        colony().tick();
        for (const colony::Warning& warning : colony().warnings()) warn(warning.message);
        for (const colony::Event& event : colony().events()) {
            if (event.kind == colony::EventKind::tile || event.kind == colony::EventKind::done)
                untold_.push_back(event);
        }
    }

    std::optional<Signal> take_signal() override {
        if (untold_.empty()) return std::nullopt;
        const colony::Event event = untold_.front();
        untold_.pop_front();
        if (event.kind == colony::EventKind::tile)
            return Signal{"tile_changed", id_of(event.at), !event.tile.is_open()};
        return Signal{"job_done", static_cast<std::int64_t>(event.worker), id_of(event.at)};
    }

    void notify(std::int32_t what) override {
        constexpr std::int32_t ready = 13;
        constexpr std::int32_t physics_process = 16;
        if (what == ready) self().call("set_physics_process", true);
        if (what == physics_process && running && colony_) tick();
    }

    Dictionary get_totals() {
        const colony::Totals totals = colony().totals();
        Dictionary all;
        all.set("tick", colony().now());
        all.set("workers", totals.workers);
        all.set("jobs_open", totals.jobs_open);
        all.set("jobs_done", totals.jobs_done);
        all.set("units_hauled", totals.units_hauled);
        return all;
    }

    bool is_point_solid(Vector2i id) { return !colony().grid().tile(place_of(id)).is_open(); }
    std::int64_t get_hash() { return static_cast<std::int64_t>(colony().hash()); }

    std::string explain(const Variant& subject) {
        return bindings::to_text(check(subject.type() == GDEXTENSION_VARIANT_TYPE_VECTOR2I
                                           ? colony().explain(place_of(subject.as<Vector2i>()))
                                           : colony().explain(subject.text())));
    }

    std::int64_t fill_multimesh(const Variant& target, std::int64_t things) {
        if (target.object() == nullptr || !target.call("is_class", "MultiMesh").as<bool>())
            refuse("it needs a MultiMesh");
        list_sprites(things);
        const auto count = std::ssize(sprites_);
        Variant mesh = target;
        if (mesh["instance_count"].as<std::int64_t>() < count) {
            if (mesh["instance_count"].as<std::int64_t>() == 0) mesh.set("use_colors", true);
            mesh.set("instance_count", count + count / 4);
        }
        const auto room = static_cast<std::size_t>(mesh["instance_count"].as<std::int64_t>());
        if (room < sprites_.size()) refuse("the MultiMesh cannot hold them all");
        if (room == 0) return 0;
        const bool is_3d = mesh["transform_format"].as<std::int64_t>() == 1;
        const bool has_colours = mesh["use_colors"].as<bool>();
        const bool has_custom = mesh["use_custom_data"].as<bool>();
        Floats buffer;
        const std::size_t stride = (is_3d ? 12 : 8) + (has_colours ? 4 : 0) + (has_custom ? 4 : 0);
        const std::span floats = resize<float>(buffer, room * stride);
        auto next = floats.begin();
        const auto put = [&](const std::array<float, 4>& row) {
            next = std::ranges::copy(row, next).out;
        };
        for (const Sprite& sprite : sprites_) {
            const float y = offset.y + (sprite.y + static_cast<float>(origin_.y)) * cell_size.y;
            put({1, 0, 0, offset.x + (sprite.x + static_cast<float>(origin_.x)) * cell_size.x});
            put({0, 1, 0, is_3d ? 0 : y});
            if (is_3d) put({0, 0, 1, y});
            if (has_colours) put(palette.at(sprite.colour % palette.size()));
            if (has_custom) put(sprite.custom);
        }
        std::fill(next, floats.end(), 0.0F);
        mesh.set("buffer", buffer);
        mesh.set("visible_instance_count", count);
        return count;
    }

    Dictionary save_state() {
        Dictionary state;
        state.set("colony", to_bytes(colony().save()));
        state.set("origin", Vector2i{origin_.x, origin_.y});
        state.set("cell_size", cell_size);
        state.set("offset", offset);
        return state;
    }

    bool load_state(const Dictionary& state) {
        const Bytes bytes(state["colony"].to(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY));
        const auto origin = state["origin"].as<Vector2i>();
        const std::pair layout{state["cell_size"].as<Vector2>(), state["offset"].as<Vector2>()};
        if (manhattan({origin.x, origin.y}, {}) > 1 << 26) refuse("the origin is damaged");
        colony_ =
            check(colony::Colony::load(view_of(bytes), {.publish = true, .executor = executor()}));
        untold_.clear();
        origin_ = {origin.x, origin.y};
        std::tie(cell_size, offset) = layout;
        return true;
    }

    bool running = true;
    Vector2 cell_size{1, 1};
    Vector2 offset{};

private:
    static constexpr std::array<std::array<float, 4>, 7> palette{{{1, 1, 1, 1},
                                                                  {0.34F, 0.71F, 0.98F, 1},
                                                                  {0.37F, 0.88F, 0.54F, 1},
                                                                  {1, 0.82F, 0.25F, 1},
                                                                  {1, 0.42F, 0.34F, 1},
                                                                  {0.85F, 0.55F, 1, 1},
                                                                  {0.24F, 0.9F, 0.85F, 1}}};

    colony::Colony& colony() {
        if (!colony_) refuse("call start() first");
        return *colony_;
    }
    Executor* executor() { return (executor_ = shared_executor()).get(); }
    [[nodiscard]] Vector2i id_of(Position at) const { return {at.x + origin_.x, at.y + origin_.y}; }
    [[nodiscard]] Position place_of(Vector2i id) const {
        constexpr std::int32_t far = 1 << 28;
        return Position{std::clamp(id.x, -far, far), std::clamp(id.y, -far, far)} - origin_;
    }

    void list_sprites(std::int64_t things) {
        const World world = colony().snapshot();
        const auto real = [](auto number) { return static_cast<float>(number); };
        const auto add = [&](Position at, std::size_t colour, std::array<float, 4> custom) {
            sprites_.push_back({real(at.x), real(at.y), colour, custom});
        };
        sprites_.clear();
        if (things == Things::workers) {
            const bool moves = running && self().call("is_inside_tree").as<bool>() &&
                               self().call("can_process").as<bool>();
            const double blend =
                moves ? singleton("Engine").call("get_physics_interpolation_fraction").as<double>()
                      : 1;
            for (const World::Worker& worker : world.workers) {
                const auto [x, y] = worker.place_at(static_cast<double>(world.tick - 1) + blend);
                const std::size_t trade = worker.profession ? *worker.profession + 1U : 0;
                sprites_.push_back({x,
                                    y,
                                    trade,
                                    {real(worker.id), real(trade),
                                     real(static_cast<int>(worker.activity)), real(worker.cargo)}});
            }
        } else if (things == Things::items) {
            for (const auto* stacks : {&world.stacks, &world.deliveries}) {
                for (const World::Stack& stack : *stacks)
                    add(stack.at, 0, {real(stack.kind), real(stack.quantity)});
            }
        } else if (things == Things::jobs) {
            for (const World::Job& job : world.jobs)
                add(job.at, 0, {real(job.taken), real(job.reshapes)});
        } else if (things == Things::stockpiles) {
            for (const Position at : world.stockpiles) add(at, 0, {});
        } else {
            refuse("'things' must be WORKERS, ITEMS, JOBS or STOCKPILES");
        }
    }

    std::shared_ptr<Executor> executor_;
    std::optional<colony::Colony> colony_;
    Position origin_{};
    std::deque<colony::Event> untold_;
    std::vector<Sprite> sprites_;
};

}  // namespace

void register_colony() {
    const Class<ColonyNode> type("Node");
    const Dictionary none;
    none.call("make_read_only");
    for (std::int64_t i = 0; const char* things : {"WORKERS", "ITEMS", "JOBS", "STOCKPILES"})
        type.constant("Things", things, i++);
    type.property<&ColonyNode::running>("running");
    type.method<&ColonyNode::start>("start", {"grid", "settings"}, {none});
    type.method<&ColonyNode::submit>("submit", {"table", "fields"});
    type.method<&ColonyNode::tick>("tick");
    type.method<&ColonyNode::get_totals>("get_totals");
    type.method<&ColonyNode::is_point_solid>("is_point_solid", {"id"});
    type.method<&ColonyNode::get_hash>("get_hash");
    type.method<&ColonyNode::explain>("explain", {"name_or_id"});
    type.method<&ColonyNode::fill_multimesh>("fill_multimesh", {"multimesh", "things"}, {0});
    type.method<&ColonyNode::save_state>("save_state");
    type.method<&ColonyNode::load_state>("load_state", {"state"});
    type.signal("tile_changed",
                {{"id", declaration_of<Vector2i>}, {"solid", declaration_of<bool>}});
    type.signal("job_done",
                {{"worker", declaration_of<std::int64_t>}, {"id", declaration_of<Vector2i>}});
}

}  // namespace throng::godot
