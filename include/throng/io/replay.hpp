// Replays: a save, and then all that the game told the colony, with its hashes. docs/saves.md has
// the format.
//
//     io::Recorder recorder = io::Recorder::start(colony, "match.replay").value();
//     recorder.submit(Jobs{.type = "dig"}).value();  // In place of the colony's own calls.
//     recorder.tick().value();
//     recorder.close().value();
//
//     const io::Replay replay = io::Replay::read("match.replay").value();
//     for (const io::Difference& difference : replay.play().value().differences) show(difference);
#pragma once

#include <functional>
#include <optional>

#include "throng/io/save.hpp"

namespace throng::io {

struct RecordOptions {
    /// Its `scripts` must outlive the recorder, which notes when they are reloaded.
    SaveOptions save{};
    /// A hash reads the whole world. With more than 1, a difference is placed less exactly. 0 is
    /// every 300 ticks, and every tick while the colony has at most 16 workers and jobs on 1,024
    /// tiles.
    colony::Tick hash_every = 0;
};

/// It writes once a second of game time, so a crash loses no more than that.
class Recorder {
public:
    /// Until `close`, the colony must stay where it is, and be changed only through the recorder or
    /// by `Colony::define`.
    static Result<Recorder> start(colony::Colony& colony, const std::filesystem::path& file,
                                  const RecordOptions& options = {});
    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    /// Closes it.
    ~Recorder();

    // Each of these calls the colony's own, and records that.
    Result<std::uint64_t> submit(const colony::Command& command, colony::Schedule schedule = {});
    /// It stands in for `Colony::add` too, since the result has the ids.
    Result<colony::CommandResult> apply(const colony::Command& command);
    std::size_t apply_commands();
    void reconsider();
    /// The tick is run even if the file cannot be written.
    Result<> tick();
    /// After this, the calls above only pass on to the colony.
    Result<> close();

private:
    class Log;
    explicit Recorder(std::unique_ptr<Log> log);

    std::unique_ptr<Log> log_;
};

/// Where one part of the state first differs. Ticks are as `Colony::now` gives them.
struct Difference {
    std::string part{};  ///< A member of `colony::Hashes`.
    colony::Tick tick = 0;
    std::optional<colony::Tick> last_alike{};
};

struct Playback {
    SavedGame game;  ///< As it is at the end, or at the first tick that differs.
    std::vector<Difference> differences{};
};

struct ReplayData;

/// Immutable, and cheap to copy.
class Replay {
public:
    static Result<Replay> read(const std::filesystem::path& file);

    /// Unless it is `colony::rules_version`, `play` gives the commands but compares no hashes.
    [[nodiscard]] std::uint32_t rules_version() const;
    [[nodiscard]] colony::Tick first_tick() const;
    [[nodiscard]] colony::Tick last_tick() const;
    /// False if the file ends before the recorder was closed. What it has can be played.
    [[nodiscard]] bool is_whole() const;

    /// Simulates it again. The first two are as for `read_save`, but the recorded scripts replace
    /// any others. `after_tick` may end it early by giving false.
    [[nodiscard]] Result<Playback> play(
        const colony::LoadOptions& options = {}, ScriptFiles* scripts = nullptr,
        const std::function<bool(const colony::Colony&)>& after_tick = {}) const;
    /// Of two recorded runs, the earliest first. Fails if they have other rules versions, or hashes
    /// of no common tick.
    [[nodiscard]] Result<std::vector<Difference>> compare(const Replay& other) const;

private:
    explicit Replay(std::shared_ptr<const ReplayData> data) : data_(std::move(data)) {}

    std::shared_ptr<const ReplayData> data_;
};

}  // namespace throng::io
