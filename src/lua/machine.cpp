#include "machine.hpp"

namespace throng::lua {
namespace {

constexpr std::string_view prelude =
#include "prelude.inc"
    ;

/// Has the state itself pay, for as long as it lives.
class OnTheHouse {
public:
    explicit OnTheHouse(Heap& heap) : heap_(heap), payer_(std::exchange(heap.payer, nullptr)) {}
    OnTheHouse(const OnTheHouse&) = delete;
    OnTheHouse& operator=(const OnTheHouse&) = delete;
    ~OnTheHouse() { heap_.payer = payer_; }

private:
    Heap& heap_;
    Account* payer_;
};

}  // namespace

// Nothing here can fail unless the memory resource does, and Lua then aborts.
Machine::Machine(const Library& files)
    : library(files),
      heap(files.options.memory_limit, files.options.memory),
      main(lua_newstate(Heap::reallocate, &heap)),
      keys(files.options.memory),
      texts(files.options.memory),
      compiled_(files.options.memory) {
    constexpr int pause_percent = 300;  // `collect` counts each byte twice.
    if (main == nullptr) detail::misuse("there is no memory for a Lua state");
    owner_of(main) = this;
    lua_gc(main, LUA_GCINC, pause_percent, 0, 0);
    lua_gc(main, LUA_GCSTOP);
    luaL_loadbufferx(main, prelude.data(), prelude.size(), "=[throng]", "t");
    open_sandbox(main);
    lua_call(main, 1, 2);
    adapt_ = luaL_ref(main, LUA_REGISTRYINDEX);
    run_ = luaL_ref(main, LUA_REGISTRYINDEX);
}

Machine::~Machine() {
    lua_close(main);
}

bool Machine::compile(lua_State* lua, const File& file) {
    const std::string name = "@" + file.name;  // Loading raises no error.
    return luaL_loadbufferx(lua, file.text.data(), file.text.size(), name.c_str(), "t") == LUA_OK;
}

void Machine::push_file(lua_State* lua, std::size_t index, Account& account) {
    const File& file = library.files[index];
    if (index >= compiled_.size()) compiled_.resize(index + 1);
    Compiled& compiled = compiled_[index];
    if (compiled.reference == LUA_NOREF || compiled.hash != file.hash) {
        // On the main thread, whose depth of calls is always the same.
        const OnTheHouse free(heap);
        heap.weigh_last_string();
        heap.own_strain = 0;
        if (!compile(main, file)) detail::misuse(lua_tostring(main, -1));
        luaL_unref(main, LUA_REGISTRYINDEX, compiled.reference);
        heap.weigh_last_string();
        compiled = {file.hash, luaL_ref(main, LUA_REGISTRYINDEX), heap.own_strain};
    }
    account.strain = std::max(account.strain, compiled.strain);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled.reference);
}

void Machine::push_entry(lua_State* lua, minds::Slice& slice) {
    if (signature_ != slice.signature()) {
        const OnTheHouse free(heap);
        signature_ = slice.signature();
        lua_rawgeti(main, LUA_REGISTRYINDEX, adapt_);
        lua_newtable(main);
        for (std::size_t i = 0; i < slice.functions().size(); ++i) {
            push_game_function(main, i);
            lua_setfield(main, -2, slice.functions()[i].name.c_str());
        }
        lua_call(main, 1, 0);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, run_);
}

void Machine::collect() {
    constexpr std::size_t least_bytes = 8192;
    if (heap.allocated < least_bytes) return;
    lua_gc(main, LUA_GCSTEP, static_cast<int>(std::exchange(heap.allocated, 0) / 1024));
}

}  // namespace throng::lua
