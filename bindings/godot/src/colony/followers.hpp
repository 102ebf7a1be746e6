// Keeps track of which scene node follows which worker.
#pragma once

#include <unordered_map>

#include "classes.hpp"
#include "connections.hpp"
#include "frame.hpp"
#include "node_mover.hpp"

namespace throng::godot {

class Followers {
public:
    explicit Followers(bool is_3d) : is_3d_(is_3d), mover_(is_3d) {}

    /// Makes a Node2D or a Node3D follow the worker, and puts it there at once, since a new worker
    /// is in no snapshot yet. With null, no node follows it.
    void set(const colony::Snapshot::Worker& worker, const Variant& node, const Variant& handle,
             const Frame& frame);
    void erase(std::uint64_t worker);
    [[nodiscard]] bool has(std::uint64_t worker) const { return places_.contains(worker); }
    [[nodiscard]] bool empty() const { return all_.empty(); }

    /// Moves all nodes. Returns the signals of the workers that have turned.
    std::vector<Signal> move(const Frame& frame);

private:
    static constexpr std::uint32_t no_row = UINT32_MAX;

    /// What each frame reads.
    struct Follower {
        std::uint64_t worker = 0;
        GDExtensionObjectPtr node = nullptr;  ///< As of `freed_nodes_`. Null if it has been freed.
        std::uint32_t row = no_row;           ///< In the snapshot.
        Position at{};
        std::int32_t z_before = 0;
        std::array<std::int8_t, 2> facing{};
    };
    struct Objects {
        Variant node;
        Variant handle;
    };

    void find_rows(const colony::Snapshot& world);

    bool is_3d_;
    NodeMover mover_;
    Connections is_connected_;
    std::vector<Follower> all_;
    std::vector<Objects> objects_;                           ///< Beside `all_`.
    std::unordered_map<std::uint64_t, std::size_t> places_;  ///< In those two, by worker.
    std::vector<NodeMove> moves_;
    std::uint64_t freed_nodes_ = 0;
    bool lacks_rows_ = false;
};

}  // namespace throng::godot
