#include "throng/io/replay.hpp"

#include <fmt/format.h>

#include "packed_file.hpp"
#include "replay_entry.hpp"
#include "text/source.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::io {

struct ReplayData {
    std::filesystem::path file;
    std::vector<std::string> frames;
    std::uint32_t rules = 0;
    std::string_view game;  ///< In the first frame.
    colony::Tick first_tick = 0;
    colony::Tick last_tick = 0;
    bool is_whole = false;
};

namespace {

/// The entries of a replay, one at a time, since they take far more room than their bytes.
class ReplayCursor {
public:
    explicit ReplayCursor(const ReplayData& replay) : replay_(replay) {}

    std::optional<ReplayEntry> next() {
        while (left_ == 0) {
            require(in_.close());
            if (++frame_ >= replay_.frames.size()) return std::nullopt;
            in_ = detail::Reader(replay_.frames[frame_]);
            require(in_.open("entries", entries_format));
            left_ = in_.count();
        }
        --left_;
        auto entry = in_.get<ReplayEntry>();
        if (!in_.expect(entry.tick >= std::exchange(tick_, entry.tick) &&
                        entry.tick <= colony::max_tick && in_.ok())) {
            require(in_.close());
        }
        return entry;
    }

    std::optional<std::pair<colony::Tick, PartHashes>> next_hashes() {
        while (const std::optional<ReplayEntry> entry = next()) {
            if (const auto* hashes = std::get_if<PartHashes>(&entry->what))
                return {{entry->tick, *hashes}};
        }
        return std::nullopt;
    }

private:
    void require(const Result<>& result) const { Location{&replay_.file}.require(result); }

    const ReplayData& replay_;
    std::size_t frame_ = 0;
    detail::Reader in_{std::string_view()};
    std::size_t left_ = 0;
    colony::Tick tick_ = 0;
};

/// Notes when each part first differs.
class Comparison {
public:
    void add(colony::Tick tick, const PartHashes& a, const PartHashes& b) {
        for (std::size_t i = 0; i < a.size(); ++i) {
            if (a[i] == b[i] || std::exchange(has_differed_[i], true)) continue;
            differences.push_back({std::string(hashed_parts[i]), tick, last_tick});
        }
        last_tick = tick;
    }

    std::vector<Difference> differences;
    std::optional<colony::Tick> last_tick;

private:
    std::array<bool, hashed_parts.size()> has_differed_{};
};

std::shared_ptr<const ReplayData> read_replay(const std::filesystem::path& file) {
    const auto replay = std::make_shared<ReplayData>();
    replay->file = file;
    replay->frames = read_frames(file, "replay").whole;
    detail::Reader start(replay->frames.front());
    Location{&file}.require(start.open("replay", replay_format));
    start(replay->rules);
    replay->game = start.take_text();
    Location{&file}.require(start.close());

    ReplayCursor cursor(*replay);
    std::optional<ReplayEntry> entry = cursor.next();
    if (!entry) Location{&file}.fail("the replay is damaged: it is cut short");
    for (replay->first_tick = entry->tick; entry; entry = cursor.next()) {
        const auto* signal = std::get_if<Signal>(&entry->what);
        replay->last_tick = entry->tick;
        replay->is_whole = signal != nullptr && *signal == Signal::end;
    }
    return replay;
}

/// Under rules version 2 a command could lay a tile that is too dear for a mover.
void bring_cost_within_limit(colony::Command& command, const nav::Grid& grid) {
    if (auto* edit = std::get_if<colony::Edit>(&command))
        edit->tile = nav::within_cost_limit(edit->tile, grid.movers());
    if (auto* jobs = std::get_if<colony::Jobs>(&command); jobs != nullptr && jobs->becomes)
        jobs->becomes = nav::within_cost_limit(*jobs->becomes, grid.movers());
}

Result<> play_entry(const ReplayEntry& entry, colony::Colony& colony,
                    const colony::LoadOptions& options, ScriptFiles& scripts) {
    if (const auto* packed = std::get_if<PackedDefinitions>(&entry.what)) {
        const auto definitions =
            colony::unpack_definitions(packed->bytes, with_scripts(options, scripts));
        return definitions ? colony.define(*definitions) : definitions.error();
    }
    if (const auto* script = std::get_if<ScriptText>(&entry.what))
        return StoredScripts::put(scripts, *script, true);
    if (const auto* packed = std::get_if<std::string>(&entry.what)) {
        auto command = colony::unpack(*packed);
        if (!command) return command.error();
        bring_cost_within_limit(command->first, colony.grid());
        THRONG_TRY(colony.submit(command->first, command->second));
    }
    const auto* signal = std::get_if<Signal>(&entry.what);
    if (signal != nullptr && *signal == Signal::reconsider) colony.reconsider();
    if (signal != nullptr && *signal == Signal::apply_commands) colony.apply_commands();
    return {};
}

}  // namespace

Result<Replay> Replay::read(const std::filesystem::path& file) {
    return catching([&] { return Replay(read_replay(file)); });
}

std::uint32_t Replay::rules_version() const {
    return data_->rules;
}

colony::Tick Replay::first_tick() const {
    return data_->first_tick;
}

colony::Tick Replay::last_tick() const {
    return data_->last_tick;
}

bool Replay::is_whole() const {
    return data_->is_whole;
}

Result<Playback> Replay::play(const colony::LoadOptions& options, ScriptFiles* scripts,
                              const std::function<bool(const colony::Colony&)>& after_tick) const {
    ScriptFiles without_lua;
    ScriptFiles& files = scripts != nullptr ? *scripts : without_lua;
    Result<SavedGame> game = game_from_bytes(data_->game, options, files, true);
    if (!game) return in_file(data_->file, game.error());
    colony::Colony& colony = game->colony;
    const bool compares = data_->rules == colony::rules_version;
    bool goes_on = true;
    Comparison comparison;
    ReplayCursor cursor(*data_);  // `read` has been through it, so it throws nothing.
    while (const std::optional<ReplayEntry> entry = cursor.next()) {
        while (goes_on && colony.now() < entry->tick) {
            colony.tick();
            goes_on = !after_tick || after_tick(colony);
        }
        if (colony.now() < entry->tick) break;
        const Result<> played = play_entry(*entry, colony, options, files);
        // Under other rules the game takes another course, in which a command may make no sense.
        if (!played && compares) return in_file(data_->file, played.error());
        const auto* recorded = std::get_if<PartHashes>(&entry->what);
        if (recorded != nullptr && compares)
            comparison.add(entry->tick, *recorded, hashes_of(colony));
        if (!comparison.differences.empty()) break;
    }
    return Playback{*std::move(game), std::move(comparison.differences)};
}

Result<std::vector<Difference>> Replay::compare(const Replay& other) const {
    const auto refuse = [&](std::string_view why) {
        return Error{ErrorCode::invalid_argument, fmt::format("{} and {} {}", data_->file.string(),
                                                              other.data_->file.string(), why)};
    };
    if (rules_version() != other.rules_version()) {
        return refuse(fmt::format("have rules versions {} and {}, whose hashes do not compare",
                                  rules_version(), other.rules_version()));
    }
    ReplayCursor ours(*data_);
    ReplayCursor theirs(*other.data_);
    Comparison comparison;
    auto a = ours.next_hashes();
    auto b = theirs.next_hashes();
    while (a && b) {
        if (a->first == b->first) comparison.add(a->first, a->second, b->second);
        if (a->first <= b->first) {
            a = ours.next_hashes();
        } else {
            b = theirs.next_hashes();
        }
    }
    if (!comparison.last_tick) return refuse("have hashes of no common tick");
    return std::move(comparison.differences);
}

}  // namespace throng::io
