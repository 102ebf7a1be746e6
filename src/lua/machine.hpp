// One Lua state, and the C functions in it.
//
// Lua leaves a function by longjmp when it raises an error or yields. So in any function that takes
// a `lua_State*`, nothing with a destructor may be alive across a call into Lua. What needs memory
// uses the machine's scratch.
#pragma once

#include <lua.hpp>
#include <vector>

#include "heap.hpp"
#include "library.hpp"

namespace throng::lua {

/// What the C functions know of the run that is calling them.
struct Caller {
    minds::Slice* slice = nullptr;
    std::size_t file = 0;
    const char* doom = nullptr;  ///< Why it must end, whatever `pcall` it is in.
    minds::Work unyielding = 0;  ///< Done since it could last have been paused.
    int paused_line = 0;         ///< If the hook has paused it, when Lua gives the line before.
};

/// A key of a table, as `pairs` orders it.
struct SortKey {
    int rank = 0;
    lua_Integer integer = 0;
    lua_Number real = 0;
    std::string_view text{};
    lua_Integer index = 0;
};

class Machine {
public:
    explicit Machine(const Library& files);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    static Machine*& owner_of(lua_State* lua) {
        void* space = lua_getextraspace(lua);
        return *static_cast<Machine**>(space);
    }
    static Machine& of(lua_State* lua) { return *owner_of(lua); }

    /// Pushes the compiled file and gives true, or else the message and false.
    static bool compile(lua_State* lua, const File& file);
    /// Pushes a file of the library, as a function of its globals, for the run with that account.
    void push_file(lua_State* lua, std::size_t file, Account& account);
    /// Pushes the prelude's `run`, with the functions of this slice as globals.
    void push_entry(lua_State* lua, minds::Slice& slice);
    /// Does the collector's share for what has been allocated. It runs only here, between turns, so
    /// that no run pays for what it does to another's stack.
    void collect();

    const Library& library;  ///< There only while a script runs.
    Heap heap;
    lua_State* main;
    Caller* caller = nullptr;

    // Scratch.
    std::pmr::vector<SortKey> keys;
    std::pmr::string texts;

private:
    struct Compiled {
        std::uint64_t hash = 0;
        int reference = LUA_NOREF;
        std::size_t strain = 0;  ///< Of the strings in its source.
    };

    std::pmr::vector<Compiled> compiled_;  ///< By file.
    std::optional<std::uint64_t> signature_;
    int run_ = LUA_NOREF;
    int adapt_ = LUA_NOREF;
};

/// Leaves in the globals only what is safe and deterministic, and pushes the table of C functions
/// that the prelude needs.
void open_sandbox(lua_State* lua);
/// Has the standard functions whose time depends on their arguments pay for it.
void guard_libraries(lua_State* lua);
/// How many of a pattern's parts multiply the ways in which it can be tried on a text.
int count_choices(std::string_view pattern, bool may_anchor);
/// Pushes the global for one of the runner's functions.
void push_game_function(lua_State* lua, std::size_t index);

/// Pushes an array of the table's keys in order, and gives their number.
lua_Integer push_sorted_keys(lua_State* lua, int table);
int ordered_pairs(lua_State* lua);
int ordered_next(lua_State* lua);

/// As `tostring`, but with no address. Pushes the text.
void push_text(lua_State* lua, int index);
/// Charges the caller, pauses it if its turn is over and it can be paused, and goes on with `then`.
int pay_then(lua_State* lua, minds::Work work, std::string_view piece, lua_KFunction then);
/// Counts work that is done where the caller cannot be paused, and dooms it after too much.
void count_unyielding(lua_State* lua, minds::Work work);
/// Raises an error that no `pcall` catches.
int doom(lua_State* lua, const char* cause);

inline constexpr const char* out_of_memory = "it holds too much memory";

inline std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return {text, size};
}

}  // namespace throng::lua
