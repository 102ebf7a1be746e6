#include "thread.hpp"

#include "strain.hpp"

namespace throng::lua {
namespace {

using minds::Work;

constexpr int instructions_per_hook = 100;
constexpr std::size_t hooks_per_inspection = 128;
constexpr Work work_to_start = 200;
constexpr std::string_view prelude_name = "[throng]";

void count_instructions(lua_State* lua, lua_Debug* event) {
    constexpr std::size_t string_bytes_per_work = 16;
    Machine& machine = Machine::of(lua);
    Caller& caller = *machine.caller;
    machine.heap.weigh_last_string();
    // A chain may have grown at its far end since `setmetatable` saw it.
    if (Account& account = *machine.heap.payer; ++account.hooks % hooks_per_inspection == 0)
        account.strain = std::max(account.strain, strain_of_variables(lua, event));
    const Work strain = instructions_per_hook * static_cast<Work>(machine.heap.payer->strain +
                                                                  strain_of_varargs(lua, event));
    if (strain != 0) caller.slice->strain(strain);
    const std::size_t string_bytes = std::exchange(machine.heap.payer->string_bytes, 0);
    const Work work =
        instructions_per_hook + static_cast<Work>(string_bytes / string_bytes_per_work);
    const bool goes_on = caller.slice->spend(
        work, work > Work{2} * instructions_per_hook ? "making strings" : "its own code");
    if (lua_isyieldable(lua) == 0) return count_unyielding(lua, work + strain);
    caller.unyielding = 0;
    if (goes_on && caller.doom == nullptr) return;
    lua_getinfo(lua, "l", event);
    caller.paused_line = event->currentline;
    lua_yield(lua, 0);
}

/// Calls `visit(frame)` for each call of a script's own functions, the latest first, while that
/// gives true. Allocates nothing in Lua.
template <class Visit>
void for_each_frame(lua_State* lua, const Caller& caller, Visit visit) {
    constexpr int deepest_level = 200;  // Finding a level takes as many steps.
    lua_Debug frame{};
    for (int level = 0; level < deepest_level && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sln", &frame);
        if (level == 0 && caller.paused_line != 0) frame.currentline = caller.paused_line;
        if (frame.source[0] == '@' && !visit(frame)) return;
    }
}

std::string place_of(const lua_Debug& frame) {
    return std::string(frame.source + 1) + ":" + std::to_string(frame.currentline);
}

/// Where the text after a leading "file:line: " starts, or 0.
std::size_t end_of_place(std::string_view message) {
    const std::size_t end = message.find(": ");
    if (end == std::string_view::npos) return 0;
    const std::size_t colon = message.find_last_not_of("0123456789", end - 1);
    return colon < end - 1 && message[colon] == ':' ? end + 2 : 0;
}

}  // namespace

Thread::Thread(std::shared_ptr<Machine> machine, std::size_t file, std::string_view function)
    : machine_(std::move(machine)),
      function_(function),
      account_(machine_->heap.open_account()),
      caller_{.file = file} {}

Thread::~Thread() {
    luaL_unref(machine_->main, LUA_REGISTRYINDEX, reference_);
    machine_->heap.close(account_);
}

/// Gives the number of arguments.
int Thread::push_action(minds::Slice& slice) {
    Machine& machine = *machine_;
    machine.heap.payer = account_;
    lua_ = lua_newthread(machine.main);
    machine.heap.payer = nullptr;
    reference_ = luaL_ref(machine.main, LUA_REGISTRYINDEX);
    lua_sethook(lua_, count_instructions, LUA_MASKCOUNT, instructions_per_hook);
    machine.push_entry(lua_, slice);
    machine.push_file(lua_, caller_.file, *account_);
    slice.spend(work_to_start);
    if (function_.empty()) return 1;
    lua_pushstring(lua_, machine.library.files[caller_.file].name.c_str());
    lua_pushlstring(lua_, function_.data(), function_.size());
    return 3;
}

minds::Status Thread::resume(minds::Slice& slice) {
    Machine& machine = *machine_;
    const int arguments = lua_ == nullptr ? push_action(slice) : 0;
    caller_.slice = &slice;
    caller_.paused_line = 0;
    machine.caller = &caller_;
    machine.heap.payer = account_;
    int results = 0;
    const int status = lua_resume(lua_, nullptr, arguments, &results);
    machine.heap.payer = nullptr;
    machine.heap.slack = 0;
    machine.collect();

    if ((status != LUA_OK && status != LUA_YIELD) || caller_.doom != nullptr) {
        slice.fault(describe_error(status));
        return minds::Status::failed;
    }
    if (status == LUA_YIELD) return minds::Status::paused;
    const bool is_false = lua_isboolean(lua_, -1) && lua_toboolean(lua_, -1) == 0;
    return is_false ? minds::Status::failed : minds::Status::succeeded;
}

std::string Thread::describe_error(int status) const {
    constexpr std::size_t longest_message = 1000;
    std::string cause;
    if (status == LUA_ERRMEM || caller_.doom == out_of_memory) {
        lua_Debug frame{};
        const bool is_deep = lua_getstack(lua_, 200, &frame) != 0;
        cause = account_->wanted_long_string
                    ? "a string has at most " + std::to_string(longest_string) + " bytes"
                    : std::string(is_deep ? "its calls are nested so deeply that " : "") +
                          "it needs more than " + std::to_string(machine_->heap.limit) +
                          " bytes of memory";
    } else if (caller_.doom != nullptr) {
        cause = caller_.doom;
    } else if (lua_type(lua_, -1) != LUA_TSTRING) {
        cause = std::string("it raised an error that is a ") + luaL_typename(lua_, -1);
    } else {
        cause = text_at(lua_, -1).substr(0, longest_message);
        const std::size_t end = end_of_place(cause);
        if (end != 0 && !cause.starts_with(prelude_name)) return cause;
        cause.erase(0, end);
    }
    return place() + ": " + cause;
}

std::string Thread::place() const {
    std::string found = machine_->library.files[caller_.file].name;
    for_each_frame(lua_, caller_, [&](const lua_Debug& frame) {
        found = place_of(frame);
        return false;
    });
    return found;
}

std::string Thread::trace() const {
    constexpr int most_lines = 12;
    std::string lines;
    int count = 0;
    for_each_frame(lua_, caller_, [&](const lua_Debug& frame) {
        if (count != 0) lines += '\n';
        if (++count > most_lines) {
            lines += "  and more";
            return false;
        }
        // The prelude calls the action by a name of its own.
        const bool has_name = frame.name != nullptr && std::string_view(frame.name) != "result";
        lines += "  " + place_of(frame) + ": in ";
        if (frame.linedefined == 0) {
            lines += "the file itself";
        } else if (has_name) {
            lines += std::string("function '") + frame.name + "'";
        } else {
            lines += "the function at line " + std::to_string(frame.linedefined);
        }
        return true;
    });
    return lines;
}

}  // namespace throng::lua
