#include "strain.hpp"

#include <algorithm>

namespace throng::lua {
namespace {

/// Returns through how many tables a field of a metatable leads.
std::size_t chain_length(lua_State* lua, int metatable, const char* field) {
    constexpr std::size_t longest = 2000;  // Lua follows no more.
    const int top = lua_gettop(lua);
    std::size_t length = 0;
    for (lua_pushvalue(lua, metatable); length < longest; ++length) {
        lua_pushstring(lua, field);
        if (lua_rawget(lua, -2) != LUA_TTABLE || lua_getmetatable(lua, -1) == 0 ||
            lua_rawequal(lua, -1, top + 1) != 0)
            break;
        lua_replace(lua, top + 1);
        lua_settop(lua, top + 1);
    }
    lua_settop(lua, top);
    return length;
}

}  // namespace

std::size_t strain_of_varargs(lua_State* lua, lua_Debug* frame) {
    std::size_t strain = 0;
    for (int count = 256; lua_getlocal(lua, frame, -count) != nullptr; count *= 2) {
        lua_pop(lua, 1);
        strain = static_cast<std::size_t>(count / 32);
    }
    return strain;
}

std::size_t strain_of_metatable(lua_State* lua, int index) {
    if (!lua_istable(lua, index)) return 0;
    std::size_t longest = 0;
    for (const char* field : {"__index", "__newindex", "__call"})
        longest = std::max(longest, chain_length(lua, index, field));
    return longest / 16;
}

std::size_t strain_of_variables(lua_State* lua, lua_Debug* frame) {
    const int top = lua_gettop(lua);
    std::size_t strain = 0;
    const auto weigh_and_pop = [&](int down_to) {
        if (lua_getmetatable(lua, -1) != 0)
            strain = std::max(strain, strain_of_metatable(lua, lua_gettop(lua)));
        lua_settop(lua, down_to);
    };
    // What a nameless register holds depends on when garbage was collected.
    const char* name = nullptr;
    for (int i = 1; (name = lua_getlocal(lua, frame, i)) != nullptr; ++i)
        name[0] != '(' ? weigh_and_pop(top) : lua_settop(lua, top);
    lua_getinfo(lua, "f", frame);
    for (int i = 1; lua_getupvalue(lua, top + 1, i) != nullptr; ++i) weigh_and_pop(top + 1);
    lua_settop(lua, top);
    return strain;
}

}  // namespace throng::lua
