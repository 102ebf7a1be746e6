// What one instruction may cost beyond a unit of work. No hook runs inside an instruction, so these
// judge by what a script holds.
#pragma once

#include "machine.hpp"

namespace throng::lua {

/// One instruction copies all of a function's `...`.
std::size_t strain_of_varargs(lua_State* lua, lua_Debug* frame);

/// One instruction follows a whole chain of metatables. `index` may hold any value.
std::size_t strain_of_metatable(lua_State* lua, int index);

/// Returns the most of that among a function's local variables and upvalues.
std::size_t strain_of_variables(lua_State* lua, lua_Debug* frame);

}  // namespace throng::lua
