// Minds written in Lua 5.4, by people whom the game need not trust.
//
//     lua::Scripts scripts;
//     scripts.load("guard.lua", "walk_to(12, 3)  wait(60)  walk_to(2, 3)").value();
//     const auto guard = scripts.program("guard.lua").value();  // For a colony or a minds::Runner.
//     ...
//     scripts.load("guard.lua", edited);  // Between two ticks of the running game.
//
// The runner's functions are the script's globals. Each run of a program starts from a fresh copy
// of its file, and shares nothing with any other. There is one Lua state for each of
// `minds::groups`, whatever the number of threads. docs/lua.md says what a script can use and rely
// on.
//
// The programs may outlive this. Those of one `Scripts` serve one running runner or colony at a
// time.
#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <string_view>

#include "throng/minds/program.hpp"

namespace throng::lua {

struct ScriptsOptions {
    /// The bytes that one run of a program may hold, at least 65,536. Garbage does not count.
    std::size_t memory_limit = 1U << 20U;
    /// Must be safe to use from the runner's threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

struct Library;

class Scripts final : public minds::Language {
public:
    explicit Scripts(const ScriptsOptions& options = {});

    /// Source text of at most 1 MB, never bytecode. `file` is the name in messages, and what
    /// `require` looks for: from "minds/cook.lua", "lib.food" is "minds/lib/food.lua".
    Result<> load(std::string_view file, std::string_view source) override;
    /// The function is a global of the file, or a member of the table that it returns. With none
    /// named, the file itself is the action, and then any function that it returns. An action that
    /// returns `false`, or `nil` and a reason, has failed.
    Result<std::shared_ptr<const minds::Program>> program(std::string_view file,
                                                          std::string_view function = {}) override;

private:
    std::shared_ptr<Library> library_;
};

}  // namespace throng::lua
