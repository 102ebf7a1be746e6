// Programs from files: block scripts in JSON, and Lua. docs/minds.md describes the first.
//
//     lua::Scripts lua;
//     io::ScriptFiles files(&lua);
//     colony::Colony colony = scenario.start({.scripts = &files}).value();
//     ...
//     // Between two ticks:
//     if (const auto changed = files.reload(); !changed) show(changed.error());
//
// The programs may outlive it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "throng/minds/script.hpp"

namespace throng::io {

class ScriptFiles {
public:
    /// Without `lua`, which must outlive it, it refuses Lua files.
    explicit ScriptFiles(minds::Language* lua = nullptr) : lua_(lua) {}

    /// Reads `folder / name`, which ends in .json or .lua. Messages and hashes know it by `name`.
    Result<> load(const std::filesystem::path& folder, const std::string& name);
    /// Of a loaded file. Only Lua has functions.
    Result<std::shared_ptr<const minds::Program>> program(const std::string& name,
                                                          std::string_view function = {});

    /// Reads every file again, and gives how many have changed. One that is wrong keeps its old
    /// code, and the others are still reloaded; the error has a line for each.
    Result<std::size_t> reload();
    /// Loads from `folder` those of its scripts that are there, such as mended copies of a save's,
    /// and gives the names of the ones that have changed. It stops at the first that is wrong.
    Result<std::vector<std::string>> update_from(const std::filesystem::path& folder);

private:
    friend struct StoredScripts;

    struct File {
        std::filesystem::path path;  ///< Empty if it is from a save.
        std::string text;
        std::shared_ptr<minds::Script> blocks;  ///< Null for Lua.
    };

    /// Gives whether it has changed.
    Result<bool> put(const std::string& name, std::string text);
    Result<bool> put_file(const std::string& name, const std::filesystem::path& path);

    minds::Language* lua_;
    std::map<std::string, File> files_;
    std::size_t changes_ = 0;
};

}  // namespace throng::io
