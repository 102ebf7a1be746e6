// The files of a `Scripts`, and the states that run them.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <string>

#include "throng/lua/scripts.hpp"

namespace throng::lua {

struct File {
    std::string name;
    std::string text;  ///< As it is compiled.
    std::uint64_t hash = 0;
    bool may_require = false;
};

class Machine;

struct Library {
    explicit Library(const ScriptsOptions& given)
        : options(given), files(given.memory), indices(given.memory) {}

    ScriptsOptions options;
    std::pmr::deque<File> files;
    std::pmr::map<std::string_view, std::size_t> indices;  ///< By name.
    std::uint64_t hash = 0;                                ///< Of all files.
    /// Each is made when it is first needed, by the one thread that may then use it.
    std::array<std::shared_ptr<Machine>, minds::groups> machines{};
};

}  // namespace throng::lua
