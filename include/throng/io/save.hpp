// Save files: a colony, with the scripts and the names that it needs. docs/saves.md has the format.
//
//     io::write_save(colony, "town.save").value();
//     io::SavedGame game = io::read_save("town.save", {.executor = &scheduler}).value();
//
//     io::Autosaver autosaver;
//     if (colony.now() % 3600 == 0) autosaver.save(colony, "auto.save");  // Between two ticks.
//
// A kill, a power cut or a full disk leaves the old file whole.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/colony/colony.hpp"
#include "throng/io/script_files.hpp"
#include "throng/io/surface.hpp"

namespace throng::io {

/// What goes into the file beside the colony.
struct SaveOptions {
    const ScriptFiles* scripts = nullptr;  ///< Their texts, so that the file needs no other.
    std::span<const Surface> surfaces{};
    colony::Tick ticks = 0;    ///< The length of its scenario.
    std::string_view extra{};  ///< The game's own bytes.
};

struct SavedGame {
    colony::Colony colony;
    std::vector<Surface> surfaces{};
    colony::Tick ticks = 0;
    std::string extra{};
};

Result<> write_save(const colony::Colony& colony, const std::filesystem::path& file,
                    const SaveOptions& options = {});

/// The save's scripts are added to `scripts`, but for those that it has already: an updated mod
/// replaces the saved one. It is needed only for Lua. `options.programs` is asked before it.
Result<SavedGame> read_save(const std::filesystem::path& file,
                            const colony::LoadOptions& options = {},
                            ScriptFiles* scripts = nullptr);

/// Whether its name ends in .save or it starts as a save or a replay does. It may be damaged.
[[nodiscard]] bool is_save(const std::filesystem::path& file);

/// Copies, encodes, compresses and writes saves on a thread of its own. One thread at a time may
/// call it.
class Autosaver {
public:
    Autosaver();
    Autosaver(Autosaver&&) noexcept;
    Autosaver& operator=(Autosaver&&) noexcept;
    /// Waits for what it has been given.
    ~Autosaver();

    /// Returns as soon as `Colony::begin_save` does, and never waits for the disk. It replaces a
    /// save to the same file whose writing has not begun.
    void save(const colony::Colony& colony, const std::filesystem::path& file,
              const SaveOptions& options = {});
    /// The first failure since it last gave one. It does not wait.
    Result<> poll();
    /// The same, once all is written.
    Result<> wait();

private:
    class Writer;
    std::unique_ptr<Writer> writer_;
};

}  // namespace throng::io
