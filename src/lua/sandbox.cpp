// The globals that every script has.
#include <algorithm>

#include "machine.hpp"
#include "strain.hpp"

namespace throng::lua {
namespace {

/// What is left out reads files or the clock, runs bytecode, shows when the collector runs, or
/// differs between platforms.
constexpr std::string_view kept_globals =
    " assert error getmetatable ipairs rawequal rawget rawlen rawset select setmetatable tonumber "
    "type _VERSION math string table utf8 ";
constexpr std::string_view kept_math =
    " abs ceil floor fmod huge max maxinteger min mininteger modf pi sqrt tointeger type ult ";
constexpr std::string_view kept_string =
    " byte char find format gmatch gsub len lower match rep reverse sub upper ";

/// Of the table on the top.
void keep_only(lua_State* lua, std::string_view names) {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        const bool is_kept = names.find(lua_pushfstring(lua, " %s ", lua_tostring(lua, -2))) !=
                             std::string_view::npos;
        lua_pop(lua, 1);
        if (is_kept) continue;
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, -5);
    }
}

/// Below the results lies the slack that the call began with.
int report_protected_call(lua_State* lua, int status, lua_KContext /*context*/) {
    Machine& machine = Machine::of(lua);
    luaL_checkstack(lua, 1, nullptr);
    if (status == LUA_ERRMEM) return doom(lua, out_of_memory);
    if (machine.caller->doom != nullptr) return doom(lua, machine.caller->doom);
    const bool has_failed = status != LUA_OK && status != LUA_YIELD;
    machine.heap.slack = static_cast<std::size_t>(lua_tointeger(lua, 1));
    lua_pushboolean(lua, int{!has_failed});
    lua_replace(lua, 1);
    return lua_gettop(lua);
}

int protected_call(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(Machine::of(lua).heap.slack));
    lua_insert(lua, 1);
    return report_protected_call(
        lua, lua_pcallk(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0, 0, report_protected_call), 0);
}

int to_text(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_text(lua, 1);
    return 1;
}

/// Its upvalue is the standard one.
int set_metatable(lua_State* lua) {
    for (const char* field : {"__gc", "__mode"}) {
        lua_pushstring(lua, field);
        if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL) {
            return luaL_error(lua, "'%s' is not allowed, since it shows when garbage is collected",
                              field);
        }
        lua_pop(lua, 1);
    }
    std::size_t& strain = Machine::of(lua).heap.payer->strain;
    strain = std::max(strain, strain_of_metatable(lua, 2));
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int draw(lua_State* lua) {
    Random& random = Machine::of(lua).caller->slice->random();
    const int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, static_cast<lua_Number>(random.next() >> 11U) * 0x1p-53);
        return 1;
    }
    const lua_Integer low = count == 1 ? 1 : luaL_checkinteger(lua, 1);
    const lua_Integer high = luaL_checkinteger(lua, std::min(count, 2));
    const lua_Unsigned span = static_cast<lua_Unsigned>(high) - static_cast<lua_Unsigned>(low);
    luaL_argcheck(lua, low <= high, count, "the interval is empty");
    luaL_argcheck(lua, span < 0xffffffff, count, "the interval has over 4294967295 numbers");
    lua_pushinteger(lua, low + random.below(static_cast<std::uint32_t>(span + 1)));
    return 1;
}

int wait_ticks(lua_State* lua) {
    const lua_Integer ticks = luaL_optinteger(lua, 1, 1);
    luaL_argcheck(lua, ticks >= 0, 1, "it is negative");
    if (lua_isyieldable(lua) == 0)
        return luaL_error(lua, "it cannot wait inside a library function");
    Machine::of(lua).caller->slice->sleep(ticks);
    return lua_yield(lua, 0);
}

/// Gives an object with this `__index` and `__newindex`, which `rawset` cannot get round.
int make_proxy(lua_State* lua) {
    lua_newuserdatauv(lua, 0, 0);
    lua_createtable(lua, 0, 3);
    lua_pushvalue(lua, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, 2);
    lua_setfield(lua, -2, "__newindex");
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    return 1;
}

int find_module(lua_State* lua) {
    Machine& machine = Machine::of(lua);
    luaL_checkstring(lua, 1);
    const std::string_view own = machine.library.files[machine.caller->file].name;
    const std::size_t folder = own.rfind('/') + 1;
    std::pmr::string& name = machine.texts;
    name.assign(own.substr(0, folder)).append(text_at(lua, 1));
    std::replace(name.begin() + static_cast<std::ptrdiff_t>(folder), name.end(), '.', '/');
    const auto found = machine.library.indices.find(name.append(".lua"));
    if (found == machine.library.indices.end()) {
        return luaL_error(lua, "'%s' is not among the scripts that were loaded", name.c_str());
    }
    machine.push_file(lua, found->second, *machine.heap.payer);
    return 1;
}

/// The standard `next`.
int entries(lua_State* lua) {
    lua_settop(lua, 2);
    return lua_next(lua, 1) != 0 ? 2 : 0;
}

}  // namespace

void push_text(lua_State* lua, int index) {
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
    } else if (lua_type(lua, index) > LUA_TSTRING) {
        lua_pushstring(lua, luaL_typename(lua, index));
        return;
    }
    luaL_tolstring(lua, index, nullptr);
}

int pay_then(lua_State* lua, minds::Work work, std::string_view piece, lua_KFunction then) {
    Caller& caller = *Machine::of(lua).caller;
    const bool goes_on = caller.slice->spend(work, piece);
    if (lua_isyieldable(lua) == 0) {
        count_unyielding(lua, work);
    } else {
        caller.unyielding = 0;
        if (!goes_on) return lua_yieldk(lua, 0, 0, then);
    }
    return then(lua, LUA_OK, 0);
}

void count_unyielding(lua_State* lua, minds::Work work) {
    constexpr minds::Work longest = 1'000'000;
    const minds::Work total = Machine::of(lua).caller->unyielding += work;
    if (total <= longest) return;
    doom(lua, "it seems to be in an endless loop, inside a library function");
}

int doom(lua_State* lua, const char* cause) {
    Machine::of(lua).caller->doom = cause;
    lua_pushboolean(lua, 0);
    return lua_error(lua);
}

void open_sandbox(lua_State* lua) {
    luaopen_base(lua);
    for (const auto& [name, open] : std::array<luaL_Reg, 4>{{{"math", luaopen_math},
                                                             {"string", luaopen_string},
                                                             {"table", luaopen_table},
                                                             {"utf8", luaopen_utf8}}}) {
        lua_pushcfunction(lua, open);
        lua_call(lua, 0, 1);
        if (open == luaopen_string) keep_only(lua, kept_string);
        if (open == luaopen_math) {
            keep_only(lua, kept_math);
            lua_pushcfunction(lua, draw);
            lua_setfield(lua, -2, "random");
        }
        lua_setfield(lua, -2, name);
    }
    keep_only(lua, kept_globals);
    constexpr std::array<luaL_Reg, 6> replaced{{{"next", ordered_next},
                                                {"pairs", ordered_pairs},
                                                {"pcall", protected_call},
                                                {"tostring", to_text},
                                                {"wait", wait_ticks}}};
    luaL_setfuncs(lua, replaced.data(), 0);
    lua_getfield(lua, -1, "setmetatable");
    lua_pushcclosure(lua, set_metatable, 1);
    lua_setfield(lua, -2, "setmetatable");
    guard_libraries(lua);

    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 3);

    constexpr std::array<luaL_Reg, 4> natives{
        {{"proxy", make_proxy}, {"find_module", find_module}, {"entries", entries}}};
    lua_newtable(lua);
    luaL_setfuncs(lua, natives.data(), 0);
}

}  // namespace throng::lua
