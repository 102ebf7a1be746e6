// `pairs` and `next` in the order of the keys. Lua's own order depends on addresses and on the
// time.
#include <algorithm>
#include <tuple>

#include "machine.hpp"

namespace throng::lua {
namespace {

constexpr minds::Work work_per_key = 16;

bool is_before(const SortKey& a, const SortKey& b) {
    return std::tie(a.rank, a.integer, a.real, a.text) <
           std::tie(b.rank, b.integer, b.real, b.text);
}

/// Whole numbers, then fractions, then strings by their bytes, then false and true.
SortKey key_at(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
        case LUA_TNUMBER:
            if (lua_isinteger(lua, index) != 0)
                return {.rank = 1, .integer = lua_tointeger(lua, index)};
            return {.rank = 2, .real = lua_tonumber(lua, index)};
        case LUA_TSTRING:
            return {.rank = 3, .text = text_at(lua, index)};
        case LUA_TBOOLEAN:
            return {.rank = 4, .integer = lua_toboolean(lua, index)};
        default:
            // Not by type, since which of several such keys comes first is chance.
            luaL_error(
                lua,
                "a key that is a table or a function has no fixed order; use a number or a string");
            return {};
    }
}

/// Its upvalues are the table, its keys, and how many of those are done.
int give_next_pair(lua_State* lua) {
    for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++done) {
        lua_settop(lua, 0);
        lua_pushinteger(lua, done);
        lua_replace(lua, lua_upvalueindex(3));
        if (lua_rawgeti(lua, lua_upvalueindex(2), done) == LUA_TNIL) return 1;
        lua_pushvalue(lua, 1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    }
}

int give_all(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
    return lua_gettop(lua) - 1;
}

/// A table that has lost its keys takes as long to search as when it had them.
int pay_for_search(lua_State* lua, minds::Work work, const char* name) {
    constexpr minds::Work least = 128;
    if (work < least) Machine::of(lua).caller->slice->strain(least - work);
    return pay_then(lua, work, name, give_all);
}

}  // namespace

lua_Integer push_sorted_keys(lua_State* lua, int table) {
    std::pmr::vector<SortKey>& keys = Machine::of(lua).keys;
    keys.clear();
    luaL_checkstack(lua, 5, nullptr);
    lua_newtable(lua);  // Holds the keys, and so their texts, meanwhile.
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        lua_pop(lua, 1);
        const SortKey key = key_at(lua, -1);
        keys.push_back(key);
        keys.back().index = std::ssize(keys);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, std::ssize(keys));
    }
    std::ranges::sort(keys, is_before);
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        lua_rawgeti(lua, -2, keys[i].index);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
    }
    lua_remove(lua, -2);
    return std::ssize(keys);
}

int ordered_pairs(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_callk(lua, 1, 3, 0, give_all);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    const lua_Integer count = push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, give_next_pair, 3);
    lua_pushvalue(lua, 1);
    return pay_for_search(lua, work_per_key * (count + 1), "pairs");
}

int ordered_next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    const SortKey after = lua_isnil(lua, 2) ? SortKey{} : key_at(lua, 2);
    SortKey best{.rank = 5};
    minds::Work count = 1;
    lua_settop(lua, 4);  // The best key so far, and its value.
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1), ++count) {
        const SortKey key = key_at(lua, -2);
        if (!is_before(after, key) || !is_before(key, best)) continue;
        best = key;
        lua_copy(lua, -2, 3);
        lua_copy(lua, -1, 4);
    }
    lua_remove(lua, 2);
    return pay_for_search(lua, work_per_key / 4 * count, "next");
}

}  // namespace throng::lua
