// Trees that tests define through the C API.
#pragma once

#include <algorithm>
#include <array>

#include "c_colony.hpp"

using Steps = std::vector<throng_tree_step>;
using Nodes = std::vector<throng_tree_node>;
using Values = std::vector<throng_value>;

inline std::uint32_t count_of(const auto& list) {
    return static_cast<std::uint32_t>(list.size());
}

inline throng_tree_step step_of(std::uint8_t type, const char* action = nullptr) {
    throng_tree_step step{};
    step.type = type;
    step.action = action;
    return step;
}

/// The node points into `steps`.
inline throng_tree_node action_of(const char* name, std::int32_t priority, const Steps& steps) {
    throng_tree_node node{};
    node.name = name;
    node.priority = priority;
    node.steps = steps.data();
    node.step_count = count_of(steps);
    return node;
}

/// The node points into `children`.
inline throng_tree_node branch_of(const char* name, const Nodes& children) {
    throng_tree_node node{};
    node.name = name;
    node.children = children.data();
    node.child_count = count_of(children);
    return node;
}

inline throng_status define_tree(throng_colony* colony, const throng_tree_node& tree) {
    auto definitions = defaults<throng_definitions>();
    definitions.trees = &tree;
    definitions.tree_count = 1;
    return throng_colony_define(colony, &definitions);
}

inline std::string save_of(throng_colony* colony) {
    const void* bytes = nullptr;
    size_t size = 0;
    EXPECT_EQ(throng_colony_save(colony, &bytes, &size), THRONG_OK);
    return {static_cast<const char*>(bytes), size};
}
