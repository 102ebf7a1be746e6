// Moves scene nodes with their workers.
#pragma once

#include <unordered_map>

#include "cell_map.hpp"
#include "classes.hpp"
#include "throng/colony/views.hpp"

namespace throng::godot {

/// What a frame draws: the colony between two ticks, and where the map lies in the scene.
struct Frame {
    /// Returns the point of a worker's centre, in the first layer's space.
    [[nodiscard]] Vector3 point_of(const colony::Snapshot::Worker& worker, float z) const;

    colony::Snapshot world{};
    double time = 0;  ///< In ticks.
    const CellMap* map = nullptr;
    Transform3D to_global{};  ///< For a 2D map too, which lies in the plane of x and y.
};

class Followers {
public:
    /// Makes a Node2D or a Node3D follow the worker. With null, none does.
    void set(std::uint64_t worker, const Variant& node, const Variant& handle, const CellMap& map);
    void erase(std::uint64_t worker);
    [[nodiscard]] bool has(std::uint64_t worker) const { return places_.contains(worker); }
    [[nodiscard]] bool empty() const { return all_.empty(); }

    /// Puts one node on a position at once, since a new worker is not yet in a snapshot.
    void put(const Variant& node, Position at, std::int32_t size, const Frame& frame) const;
    /// Moves all nodes. Returns the signals of the workers that have turned.
    std::vector<Signal> move(const Frame& frame);

private:
    static constexpr std::uint32_t no_row = UINT32_MAX;

    struct Follower {
        std::uint64_t worker = 0;
        Variant node;
        Variant handle;
        const void* address = nullptr;  ///< Of the node, which may be freed. Only for prefetching.
        std::uint32_t row = no_row;     ///< In the snapshot.
        std::array<std::int8_t, 2> facing{};
        /// A snapshot has no level for the start of a step, so that is remembered here.
        Position at{};
        std::int32_t z_before = 0;
    };

    void find_rows(const colony::Snapshot& world);
    void place(GDExtensionObjectPtr node, Vector3 point, const Frame& frame) const;

    std::vector<Follower> all_;
    std::unordered_map<std::uint64_t, std::size_t> places_;  ///< In `all_`, by worker.
    bool lacks_rows_ = false;
    DirectMethod place_in_2d_{"Node2D", "set_global_position", 743155724};
    DirectMethod place_in_3d_{"Node3D", "set_global_position", 3460891852};
    DirectMethod is_inside_tree_{"Node", "is_inside_tree", 36873697};
};

}  // namespace throng::godot
