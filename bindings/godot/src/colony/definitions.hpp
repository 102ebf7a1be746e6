// Reads the resources for kinds, needs and trees into a colony.
#pragma once

#include "node.hpp"

namespace throng::godot {

/// Returns a resource's `name`, or if that is empty the name of its file.
std::string name_of_resource(const Variant& resource, const char* property = "name");

/// Reads a ThrongKind.
colony::Kind kind_of(const Variant& resource);
/// Reads a ThrongBias, which on slanted cells is several.
std::vector<colony::Bias> biases_of(const Variant& resource, const CellMap& map);

/// Defines a ThrongKind, a ThrongNeed or a ThrongBehavior, or what a ThrongWorkerType uses, unless
/// this game has read it before. Returns its name. A tree's actions go into `node.actions`.
std::string define(ColonyNode& node, Game& game, const Variant& resource);

/// Notes the names that a loaded colony has, since the project's resources may have changed since.
void note_saved_definitions(Game& game);

}  // namespace throng::godot
