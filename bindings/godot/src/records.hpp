// A Dictionary as a Record.
#pragma once

#include "engine.hpp"
#include "record.hpp"

namespace throng::godot {

bindings::Record record_of(const Dictionary& dictionary, Position origin = {});

}  // namespace throng::godot
