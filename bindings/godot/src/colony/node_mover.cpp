#include "node_mover.hpp"

#include <atomic>

namespace throng::godot {
namespace {

/// Relaxed, since a node in the scene tree is freed on the thread that moves it.
std::atomic<std::uint64_t> freed_count{0};

/// Starts to fetch so many bytes into the cache.
void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
    for (std::size_t offset = 0; offset < bytes; offset += 64)
        __builtin_prefetch(static_cast<const char*>(address) + offset);
#endif
}

/// Much of a move is Godot waiting for the node's memory. It reads the object's head, and members
/// of Node and of Node2D or Node3D that lie in about this range, in the editor and in an export.
void prefetch_node(const void* node) {
    constexpr std::size_t first = 640;
    constexpr std::size_t last = 1152;
    prefetch(node, 64);
    prefetch(static_cast<const char*>(node) + first, last - first);
}

DirectMethod position_setter(bool is_3d, const char* method) {
    return is_3d ? DirectMethod("Node3D", method, 3460891852)
                 : DirectMethod("Node2D", method, 743155724);
}

}  // namespace

void watch_node(GDExtensionObjectPtr node) {
    static constexpr GDExtensionInstanceBindingCallbacks callbacks{
        [](void* token, void* /*node*/) { return token; },
        [](void* /*token*/, void* /*node*/, void* /*binding*/) {
            freed_count.fetch_add(1, std::memory_order_relaxed);
        },
        nullptr};
    THRONG_ENGINE(ObjectGetInstanceBinding, "object_get_instance_binding")(node, &freed_count,
                                                                           &callbacks);
}

std::uint64_t freed_nodes() {
    return freed_count.load(std::memory_order_relaxed);
}

NodeMover::NodeMover(bool is_3d)
    : is_3d_(is_3d),
      set_position_(position_setter(is_3d, "set_position")),
      set_global_position_(position_setter(is_3d, "set_global_position")) {}

bool NodeMover::is_at_origin(GDExtensionObjectPtr parent) {
    constexpr std::size_t most_parents = 8;
    const auto known = std::ranges::find(parents_, parent, &Parent::node);
    if (known != parents_.end()) return known->is_at_origin;
    if (parents_.size() == most_parents) return false;
    const Variant node(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&parent));
    bool is_plain = !node.is_a(is_3d_ ? "Node3D" : "CanvasItem");
    if (!is_plain && node.call("is_inside_tree").as<bool>()) {
        const Variant transform = node.call("get_global_transform");
        is_plain = is_3d_ ? transform.as<Transform3D>() == Transform3D()
                          : transform.as<Transform2D>() == Transform2D();
    }
    return parents_.emplace_back(Parent{parent, is_plain}).is_at_origin;
}

void NodeMover::move(std::span<const NodeMove> moves) {
    constexpr std::size_t ahead = 3;
    const std::uint64_t freed = freed_nodes();
    parents_.clear();
    Parent last;
    for (std::size_t i = 0; i < moves.size() && freed_nodes() == freed; ++i) {
        if (i + ahead < moves.size()) prefetch_node(moves[i + ahead].node);
        GDExtensionObjectPtr node = moves[i].node;
        const Vector3& point = moves[i].point;
        GDExtensionObjectPtr parent = nullptr;
        get_parent_(node, {}, static_cast<void*>(&parent));
        if (i == 0 || parent != last.node) last = {parent, is_at_origin(parent)};
        if (last.is_at_origin) {
            set_position_(node, {&point});
            continue;
        }
        GDExtensionBool can_be_global = 1;  // A Node3D has no global position outside the tree.
        if (is_3d_) is_inside_tree_(node, {}, &can_be_global);
        if (can_be_global != 0) set_global_position_(node, {&point});
    }
}

}  // namespace throng::godot
