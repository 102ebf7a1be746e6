// A colony and what goes with it, as bytes: all of a save, and the start of a replay.
#pragma once

#include "throng/io/save.hpp"

namespace throng::io {

using ScriptText = std::pair<std::string, std::string>;  ///< The name first.

/// Without the blanks that editors leave at the ends of lines and files, which would change a hash.
std::string tidy_script(std::string_view text);

/// What saves and replays do with script files.
struct StoredScripts {
    static std::vector<ScriptText> texts(const ScriptFiles* files);
    /// Rises whenever a text changes.
    static std::size_t changes(const ScriptFiles* files) {
        return files != nullptr ? files->changes_ : 0;
    }
    static Result<> put(ScriptFiles& files, const ScriptText& script, bool replaces);
    /// Null if there is none of that name.
    static std::shared_ptr<const minds::Program> find(ScriptFiles& files, std::string_view program);
};

std::string game_to_bytes(const colony::Colony& colony, const SaveOptions& options);
PendingSave begin_game_bytes(const colony::Colony& colony, const SaveOptions& options);
/// Returns options that look among the scripts for the programs that they lack.
colony::LoadOptions with_scripts(colony::LoadOptions options, ScriptFiles& scripts);
Result<SavedGame> game_from_bytes(std::string_view bytes, const colony::LoadOptions& options,
                                  ScriptFiles& scripts, bool replaces_scripts);

inline Error in_file(const std::filesystem::path& file, Error error) {
    error.message.insert(0, file.string() + ": ");
    return error;
}

}  // namespace throng::io
