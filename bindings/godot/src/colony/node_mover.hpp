// Sets the global positions of thousands of nodes, with as few calls into Godot as it can.
#pragma once

#include <vector>

#include "engine.hpp"

namespace throng::godot {

struct NodeMove {
    GDExtensionObjectPtr node = nullptr;
    Vector3 point{};  ///< For a Node2D, its x and y.
};

/// Has `freed_nodes` count the freeing of this node.
void watch_node(GDExtensionObjectPtr node);
/// While this stays the same, the address of a watched node is good. Asking Godot for each node in
/// each frame would take a lock.
std::uint64_t freed_nodes();

class NodeMover {
public:
    explicit NodeMover(bool is_3d);

    /// The nodes must be watched. If a script that hears of a move frees one, the rest stay put.
    void move(std::span<const NodeMove> moves);

private:
    struct Parent {
        GDExtensionObjectPtr node = nullptr;
        bool is_at_origin = false;
    };

    /// Says whether the position of a child of this node is its global position too.
    bool is_at_origin(GDExtensionObjectPtr parent);

    bool is_3d_;
    std::vector<Parent> parents_;  ///< The first few of this frame.
    DirectMethod get_parent_{"Node", "get_parent", 3160264692};
    DirectMethod is_inside_tree_{"Node", "is_inside_tree", 36873697};
    DirectMethod set_position_;
    DirectMethod set_global_position_;
};

}  // namespace throng::godot
