#include "followers.hpp"

namespace throng::godot {
namespace {

/// Returns how far the centre of a mover of this size is from that of its top left tile.
float centre_of(std::int32_t size) {
    return static_cast<float>(size - 1) / 2;
}

constexpr std::size_t nodes_ahead = 2;

/// Most of what a move costs is Godot waiting for the node's memory.
void prefetch_node([[maybe_unused]] const void* node) {
#if defined(__GNUC__)
    constexpr std::size_t node_size = 1280;  // About that of a Node2D or a Node3D.
    for (std::size_t offset = 0; offset < node_size; offset += 64)
        __builtin_prefetch(static_cast<const char*>(node) + offset);
#endif
}

float level_between(const colony::Snapshot::Worker& worker, std::int32_t z_before, double time) {
    const double left =
        (static_cast<double>(worker.arrives) - time) / std::max(worker.step_ticks, 1U);
    return static_cast<float>(worker.at.z + std::clamp(left, 0.0, 1.0) * (z_before - worker.at.z));
}

}  // namespace

Vector3 Frame::point_of(const colony::Snapshot::Worker& worker, float z) const {
    const auto [x, y] = worker.place_at(time);
    const float centre = centre_of(world.movers[static_cast<std::uint32_t>(worker.mover)].size);
    return map->layout.point_at(x + centre, y + centre, z);
}

void Followers::set(std::uint64_t worker, const Variant& node, const Variant& handle,
                    const CellMap& map) {
    const char* wanted = map.layout.is_3d ? "Node3D" : "Node2D";
    if (node.object() != nullptr && !node.is_a(wanted))
        refuse(std::string("on this map a worker's node must be a ") + wanted);
    erase(worker);
    if (node.object() == nullptr) return;
    // The colony has interpolated already, and Godot's own interpolation would lag behind that.
    constexpr int interpolation_off = 2;
    node.call("set_physics_interpolation_mode", interpolation_off);
    places_[worker] = all_.size();
    all_.push_back({worker, node, handle, node.object()});
    lacks_rows_ = true;
}

void Followers::erase(std::uint64_t worker) {
    const auto erased = places_.extract(worker);
    if (!erased) return;
    const std::size_t place = erased.mapped();
    std::swap(all_[place], all_.back());
    all_.pop_back();
    if (place < all_.size()) places_[all_[place].worker] = place;
}

void Followers::place(GDExtensionObjectPtr node, Vector3 point, const Frame& frame) const {
    const auto& [rows, origin] = frame.to_global;
    const auto dot = [&](Vector3 row) {
        return row.x * point.x + row.y * point.y + row.z * point.z;
    };
    if (!frame.map->layout.is_3d) {
        const Vector2 global{dot(rows[0]) + origin.x, dot(rows[1]) + origin.y};
        return place_in_2d_(node, {&global});
    }
    const Vector3 global{dot(rows[0]) + origin.x, dot(rows[1]) + origin.y, dot(rows[2]) + origin.z};
    GDExtensionBool is_inside = 0;
    is_inside_tree_(node, {}, &is_inside);
    if (is_inside != 0) place_in_3d_(node, {&global});
}

void Followers::put(const Variant& node, Position at, std::int32_t size, const Frame& frame) const {
    if (node.object() == nullptr) return;
    place(node.object(),
          frame.map->layout.point_at(static_cast<float>(at.x) + centre_of(size),
                                     static_cast<float>(at.y) + centre_of(size),
                                     static_cast<float>(at.z)),
          frame);
}

void Followers::find_rows(const colony::Snapshot& world) {
    for (auto worker = world.workers.begin(); worker != world.workers.end(); ++worker) {
        const auto place = places_.find(worker->id);
        if (place == places_.end() || all_[place->second].row != no_row) continue;
        Follower& follower = all_[place->second];
        follower.row = worker.row();
        follower.at = worker->at;
        follower.z_before = worker->at.z;
    }
    lacks_rows_ = false;
}

std::vector<Signal> Followers::move(const Frame& frame) {
    if (lacks_rows_) find_rows(frame.world);
    std::vector<Signal> turns;
    // By index, since a node that is told of its move may call the colony.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t i = 0; i < all_.size(); ++i) {
        if (i + nodes_ahead < all_.size()) prefetch_node(all_[i + nodes_ahead].address);
        Follower& follower = all_[i];
        const colony::Snapshot::Worker* worker =
            follower.row != no_row ? frame.world.workers.find(follower.row) : nullptr;
        void* node = follower.node.object();
        if (worker == nullptr || worker->id != follower.worker || node == nullptr) continue;
        if (worker->at != follower.at) follower.z_before = std::exchange(follower.at, worker->at).z;
        if (std::exchange(follower.facing, worker->facing) != worker->facing) {
            const Vector2 facing = frame.map->direction_of(worker->facing[0], worker->facing[1]);
            turns.push_back({"turned", {facing}, follower.handle});
        }
        const float z = level_between(*worker, follower.z_before, frame.time);
        place(node, frame.point_of(*worker, z), frame);
    }
    return turns;
}

}  // namespace throng::godot
