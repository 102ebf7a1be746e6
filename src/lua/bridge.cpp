// A script's calls of the game's functions.
#include "machine.hpp"

namespace throng::lua {
namespace {

using minds::Value;

constexpr std::size_t most_arguments = 64;
constexpr std::size_t most_table_text = 4096;
constexpr int deepest_table = 3;
constexpr minds::Work work_per_call = 20;

std::size_t called_index(lua_State* lua) {
    return static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(1)));
}

const minds::Function& called_function(lua_State* lua) {
    return Machine::of(lua).caller->slice->functions()[called_index(lua)];
}

/// A table counts as its elements, and then its keys each with its value. Those of an inner table
/// have the outer key and a dot before them.
class Arguments {
public:
    explicit Arguments(lua_State* lua) : lua_(lua), texts_(Machine::of(lua).texts) {
        texts_.clear();
        texts_.reserve(most_table_text);
        for (int i = 1, count = lua_gettop(lua); i <= count; ++i) {
            lua_istable(lua, i) ? add_table(i, {}, 1) : add(value_at(i));
        }
    }

    [[nodiscard]] std::span<const Value> values() const { return {values_.data(), count_}; }

private:
    void refuse(const char* why) const {
        luaL_error(lua_, "%s: %s", called_function(lua_).name.c_str(), why);
    }

    [[nodiscard]] Value value_at(int index) const {
        switch (lua_type(lua_, index)) {
            case LUA_TNIL:
                break;
            case LUA_TBOOLEAN:
                return lua_toboolean(lua_, index) != 0;
            case LUA_TSTRING:
                return text_at(lua_, index);
            case LUA_TNUMBER: {
                int is_whole = 0;
                const std::int64_t number = lua_tointegerx(lua_, index, &is_whole);
                if (is_whole == 0)
                    refuse("numbers must be whole; round with math.floor, or use //");
                return number;
            }
            default:
                refuse("it takes only numbers, strings, booleans and tables of them");
        }
        return {};
    }

    void add(Value value) {
        if (count_ == most_arguments) refuse("it has more than 64 arguments");
        values_[count_++] = value;
    }

    /// A copy of both, with a dot between, which stays where it is.
    std::string_view keep(std::string_view outer, std::string_view text) {
        const std::size_t start = texts_.size();
        if (start + outer.size() + 1 + text.size() > most_table_text)
            refuse("its tables hold too much text");
        texts_.append(outer).append(outer.empty() ? "" : ".").append(text);
        return std::string_view(texts_).substr(start);
    }

    void add_table(int table, std::string_view outer, int depth) {
        if (depth > deepest_table) refuse("its tables are nested too deeply");
        luaL_checkstack(lua_, 2, nullptr);
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
            if (++entries_ > most_arguments) refuse("it has more than 64 arguments");
        }
        const lua_Integer count = push_sorted_keys(lua_, table);
        if (count == 0 && !outer.empty() && called_function(lua_).takes_empty_tables) {
            add(outer);
            add({});
        }
        for (lua_Integer i = 1; i <= count; ++i, lua_pop(lua_, 1)) {
            const bool is_named = lua_rawgeti(lua_, -1, i) == LUA_TSTRING;
            const std::string_view name = is_named ? keep(outer, text_at(lua_, -1)) : outer;
            if (lua_rawget(lua_, table) == LUA_TTABLE) {
                add_table(lua_gettop(lua_), name, depth + 1);
                continue;
            }
            if (!name.empty()) add(name);
            add(lua_type(lua_, -1) == LUA_TSTRING ? keep({}, text_at(lua_, -1)) : value_at(-1));
        }
        lua_pop(lua_, 1);
    }

    lua_State* lua_;
    std::pmr::string& texts_;
    std::array<Value, most_arguments> values_;
    std::size_t count_ = 0;
    std::size_t entries_ = 0;  ///< Of all its tables. One that is an empty table gives no value.
};
static_assert(std::is_trivially_destructible_v<Arguments>);

int give_answer(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
    const minds::Reply& reply = Machine::of(lua).caller->slice->answer();
    if (!reply.error.empty()) {
        return luaL_error(lua, "%s: %s", called_function(lua).name.c_str(), reply.error.c_str());
    }
    lua_settop(lua, 0);
    for (const Value& value : std::span(reply.values).first(reply.count)) {
        if (const auto* number = std::get_if<std::int64_t>(&value)) {
            lua_pushinteger(lua, *number);
        } else if (const auto* text = std::get_if<std::string_view>(&value)) {
            lua_pushlstring(lua, text->data(), text->size());
        } else if (const auto* flag = std::get_if<bool>(&value)) {
            lua_pushboolean(lua, int{*flag});
        } else {
            lua_pushnil(lua);
        }
    }
    return lua_gettop(lua);
}

int make_call(lua_State* lua, int status, lua_KContext context) {
    const minds::Function& function = called_function(lua);
    if (!function.answer && lua_isyieldable(lua) == 0) {
        return luaL_error(lua, "%s: it cannot wait inside a library function",
                          function.name.c_str());
    }
    minds::Slice& slice = *Machine::of(lua).caller->slice;
    if (slice.call(called_index(lua), Arguments(lua).values()) == nullptr) {
        return lua_yieldk(lua, 0, 0, give_answer);
    }
    return give_answer(lua, status, context);
}

/// Its upvalue is the number of the function.
int call_game(lua_State* lua) {
    return pay_then(lua, work_per_call, called_function(lua).name, make_call);
}

}  // namespace

void push_game_function(lua_State* lua, std::size_t index) {
    lua_pushinteger(lua, static_cast<lua_Integer>(index));
    lua_pushcclosure(lua, call_game, 1);
}

}  // namespace throng::lua
