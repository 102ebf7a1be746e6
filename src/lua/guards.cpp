// No hook runs inside a standard function, so each whose time depends on its arguments is priced
// before it starts, and refused if it could take too long.
#include <algorithm>

#include "machine.hpp"

namespace throng::lua {
namespace {

using minds::Work;

constexpr Work dearest_call = 1'000'000;
constexpr Work refused = dearest_call + 1;
constexpr Work bytes_per_work = 8;
constexpr Work match_steps_per_work = 64;

Work size_at(lua_State* lua, int index) {
    return lua_isstring(lua, index) != 0 ? std::ssize(text_at(lua, index)) : 0;
}

Work price_texts(lua_State* lua) {
    Work bytes = 0;
    for (int i = lua_gettop(lua); i > 0; --i) {
        bytes += lua_type(lua, i) == LUA_TSTRING ? size_at(lua, i) : bytes_per_work;
    }
    return bytes / bytes_per_work;
}

Work price_rep(lua_State* lua) {
    const lua_Integer times = luaL_checkinteger(lua, 2);
    const auto longest = static_cast<Work>(longest_string);
    if (times > longest || std::max<Work>(times, 0) * size_at(lua, 1) > longest) {
        luaL_error(lua, "a string has at most %d bytes", static_cast<int>(longest));
    }
    return times > 0 ? times : 0;
}

/// Also replaces the arguments that `%s` would show as an address.
Work price_format(lua_State* lua) {
    luaL_checkstring(lua, 1);
    const std::string_view format = text_at(lua, 1);
    for (std::size_t i = format.find('%'); i < format.size(); i = format.find('%', i + 1)) {
        i = format.find_first_not_of("-+ #.0123456789", i + 1);
        if (i == std::string_view::npos) break;
        if (format[i] == 'p') luaL_error(lua, "'%%p' is not allowed, since addresses vary");
    }
    for (int i = lua_gettop(lua); i > 1; --i) {
        if (lua_type(lua, i) <= LUA_TSTRING) continue;
        push_text(lua, i);
        lua_replace(lua, i);
    }
    return price_texts(lua) + Work{16} * lua_gettop(lua);
}

/// The worst case: every way to cut the text among the choices, each as long as the pattern.
Work price_cuts(lua_State* lua, Work choices) {
    const Work text = size_at(lua, 1);
    const Work length = 1 + size_at(lua, 2) + size_at(lua, 3);
    Work ways = 1;
    for (Work i = 1; i <= choices; ++i) {
        ways = ways * (text + i) / i;
        if (ways > dearest_call * match_steps_per_work) return refused;
    }
    return ways * length / match_steps_per_work + text / bytes_per_work;
}

template <bool may_anchor = true>
Work price_match(lua_State* lua) {
    constexpr Work longest_pattern = 1000;
    luaL_checkstring(lua, 2);
    if (size_at(lua, 2) > longest_pattern) return refused;
    return 4 * size_at(lua, 2) + price_cuts(lua, count_choices(text_at(lua, 2), may_anchor));
}

Work price_find(lua_State* lua) {
    return lua_toboolean(lua, 4) != 0 ? price_cuts(lua, 1) : price_match(lua);
}

/// Since a metamethod could give one length here and another to the function, it may have none.
lua_Integer length_of(lua_State* lua) {
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL) {
        luaL_argerror(lua, 1, "a table with '__len' is not allowed here");
    }
    return static_cast<lua_Integer>(lua_rawlen(lua, 1));
}

Work price_range(lua_Integer first, lua_Integer last) {
    if (last < first) return 0;
    const lua_Unsigned span = static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
    return static_cast<Work>(std::min<lua_Unsigned>(span, dearest_call)) * 2;
}

/// Of the elements from the argument `first` to the one after it, or to the end.
template <int first>
Work price_elements(lua_State* lua) {
    return price_range(luaL_optinteger(lua, first, 1),
                       luaL_optinteger(lua, first + 1, length_of(lua)));
}

/// Of the elements that move, if there are at least that many arguments.
template <int arguments>
Work price_shift(lua_State* lua) {
    const lua_Integer length = length_of(lua);
    return lua_gettop(lua) < arguments ? 0 : price_range(luaL_optinteger(lua, 2, length), length);
}

struct Guard {
    const char* library;  ///< Null for a global.
    const char* function;
    Work (*price)(lua_State*);
};

constexpr std::array<Guard, 21> guards{{
    {nullptr, "tonumber", price_texts},
    {"string", "byte", price_texts},
    {"string", "char", price_texts},
    {"string", "lower", price_texts},
    {"string", "upper", price_texts},
    {"string", "reverse", price_texts},
    {"string", "rep", price_rep},
    {"string", "format", price_format},
    {"string", "find", price_find},
    {"string", "match", price_match},
    {"string", "gmatch", price_match<false>},
    {"string", "gsub", price_match},
    {"table", "concat", price_elements<3>},
    {"table", "unpack", price_elements<2>},
    {"table", "move", price_elements<2>},
    {"table", "insert", price_shift<3>},
    {"table", "remove", price_shift<2>},
    {"utf8", "char", price_texts},
    {"utf8", "codepoint", price_texts},
    {"utf8", "len", price_texts},
    {"utf8", "offset", price_texts},
}};

int call_standard(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
    constexpr std::size_t buffer_room = 4 * longest_string;
    Machine& machine = Machine::of(lua);
    Heap& heap = machine.heap;
    if (Account* payer = heap.payer; payer->bytes > heap.limit && heap.slack == 0) {
        heap.payer = nullptr;
        lua_gc(machine.main, LUA_GCCOLLECT);
        heap.payer = payer;
        if (payer->bytes > heap.limit) return doom(lua, out_of_memory);
    }
    const std::size_t slack = std::exchange(heap.slack, buffer_room);
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    heap.slack = slack;
    return results;
}

/// Its upvalues are the standard function and the number of its guard.
int call_guarded(lua_State* lua) {
    const Guard& guard = guards[static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2)))];
    const Work price = guard.price(lua);
    if (price > dearest_call) {
        return luaL_error(lua, "'%s' could take too long with these arguments", guard.function);
    }
    return pay_then(lua, price + 4, guard.function, call_standard);
}

}  // namespace

void guard_libraries(lua_State* lua) {
    for (std::size_t i = 0; i < guards.size(); ++i) {
        lua_pushglobaltable(lua);
        if (guards[i].library != nullptr) {
            lua_getfield(lua, -1, guards[i].library);
            lua_remove(lua, -2);
        }
        lua_getfield(lua, -1, guards[i].function);
        lua_pushinteger(lua, static_cast<lua_Integer>(i));
        lua_pushcclosure(lua, call_guarded, 2);
        lua_setfield(lua, -2, guards[i].function);
        lua_pop(lua, 1);
    }
}

}  // namespace throng::lua
