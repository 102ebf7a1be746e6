#include "followers.hpp"

namespace throng::godot {

void Followers::set(const colony::Snapshot::Worker& worker, const Variant& node,
                    const Variant& handle, const Frame& frame) {
    const char* wanted = is_3d_ ? "Node3D" : "Node2D";
    if (node.object() != nullptr && !node.is_a(wanted))
        refuse(std::string("on this map a worker's node must be a ") + wanted);
    erase(worker.id);
    if (node.object() == nullptr) return;
    // The colony has interpolated already, and Godot's own interpolation would lag behind that.
    constexpr int interpolation_off = 2;
    node.call("set_physics_interpolation_mode", interpolation_off);
    watch_node(node.object());
    places_[worker.id] = all_.size();
    all_.push_back({worker.id, node.object()});
    objects_.push_back({node, handle});
    lacks_rows_ = true;
    mover_.move(
        std::array{NodeMove{node.object(), frame.to_global * frame.point_of(worker, worker.at.z)}});
}

void Followers::erase(std::uint64_t worker) {
    const auto erased = places_.extract(worker);
    if (!erased) return;
    const std::size_t place = erased.mapped();
    std::swap(all_[place], all_.back());
    std::swap(objects_[place], objects_.back());
    all_.pop_back();
    objects_.pop_back();
    if (place < all_.size()) places_[all_[place].worker] = place;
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
    if (std::exchange(freed_nodes_, freed_nodes()) != freed_nodes()) {
        for (std::size_t i = 0; i < all_.size(); ++i) all_[i].node = objects_[i].node.object();
    }
    std::vector<Signal> turns;
    // Taken out, since a node that is told of its move may call the colony.
    std::vector<NodeMove> moves = std::exchange(moves_, {});
    moves.clear();
    const bool is_map_moved = frame.to_global != Transform3D();
    // Workers mostly get their nodes in the order of their rows, and the next row is quick to find.
    const auto end = frame.world.workers.end();
    auto next = frame.world.workers.begin();
    for (Follower& follower : all_) {
        const bool is_next = next != end && next.row() == follower.row;
        const colony::Snapshot::Worker* worker =
            is_next ? &*next : frame.world.workers.find(follower.row);
        if (is_next) ++next;
        if (worker == nullptr || worker->id != follower.worker || follower.node == nullptr)
            continue;
        if (worker->at != follower.at) follower.z_before = std::exchange(follower.at, worker->at).z;
        const Variant& handle = objects_[&follower - all_.data()].handle;
        if (std::exchange(follower.facing, worker->facing) != worker->facing &&
            is_connected_(handle, "turned")) {
            const Vector2 facing = frame.map->direction_of(worker->facing[0], worker->facing[1]);
            turns.push_back({"turned", {facing}, handle});
        }
        const Vector3 point = frame.point_of(*worker, follower.z_before);
        moves.push_back({follower.node, is_map_moved ? frame.to_global * point : point});
    }
    mover_.move(moves);
    moves_ = std::move(moves);
    return turns;
}

}  // namespace throng::godot
