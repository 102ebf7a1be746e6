#include "output_file.hpp"
#include "packed_file.hpp"
#include "replay_entry.hpp"
#include "text/source.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/io/replay.hpp"

namespace throng::io {

class Recorder::Log {
public:
    Log(colony::Colony& recorded, const std::filesystem::path& file, const RecordOptions& options)
        : colony(recorded),
          file_(file),
          scripts_(options.save.scripts),
          hash_every_(options.hash_every) {
        detail::Writer start("replay", replay_format, std::pmr::new_delete_resource());
        start(colony::rules_version, game_to_bytes(colony, options.save));
        const std::string bytes = label_for("replay") + pack_frame(start.seal(), file);
        out_.emplace(file, file).write(bytes);
        add_hashes();
        flush();
    }
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;
    ~Log() { static_cast<void>(close()); }

    void add(decltype(ReplayEntry::what) what) {
        add_new_definitions();
        if (out_) entries_.push_back({colony.now(), std::move(what)});
    }

    Result<> tick() {
        constexpr colony::Tick ticks_per_frame = 60;
        add_new_definitions();
        add_changed_scripts();
        colony.tick();
        if (is_hash_due()) add_hashes();
        return colony.now() % ticks_per_frame == 0 ? writing([&] { flush(); }) : Result<>();
    }

    Result<> close() {
        if (hashed_at_ != colony.now()) add_hashes();
        add(Signal::end);
        THRONG_TRY(writing([&] {
            flush();
            out_->close();
        }));
        out_.reset();
        return {};
    }

    colony::Colony& colony;

private:
    /// A failure is given once, and ends the recording.
    template <class Write>
    Result<> writing(Write write) {
        Result<> written = out_ ? catching(write) : Result<>();
        if (!written) out_.reset();
        return written;
    }

    /// It goes by the colony alone, so two players' recordings have hashes of the same ticks.
    [[nodiscard]] bool is_hash_due() const {
        if (hash_every_ != 0) return colony.now() % hash_every_ == 0;
        constexpr colony::Tick usual_interval = 300;
        const colony::Totals totals = colony.totals();
        const bool is_tiny =
            totals.workers + totals.jobs_open <= 16 && colony.grid().size().tiles() <= 1024;
        return is_tiny || colony.now() % usual_interval == 0;
    }

    void add_hashes() {
        if (out_) add(hashes_of(colony));
        hashed_at_ = colony.now();
    }

    void add_changed_scripts() {
        if (!out_ || script_changes_ == StoredScripts::changes(scripts_)) return;
        script_changes_ = StoredScripts::changes(scripts_);
        for (ScriptText& script : StoredScripts::texts(scripts_)) add(std::move(script));
    }

    /// The game calls `Colony::define` itself, so this goes before all that may depend on that.
    void add_new_definitions() {
        const std::span<const colony::Definitions> all = colony.definitions();
        const auto fresh = all.subspan(std::exchange(definitions_, all.size()));
        if (fresh.empty()) return;
        add_changed_scripts();
        for (const colony::Definitions& each : fresh)
            add(PackedDefinitions{colony::pack_definitions(each)});
    }

    void flush() {
        if (entries_.empty() || !out_) return;
        detail::Writer frame("entries", entries_format, std::pmr::new_delete_resource());
        frame(std::exchange(entries_, {}));
        out_->write(pack_frame(frame.seal(), file_));
    }

    std::filesystem::path file_;
    const ScriptFiles* scripts_;
    std::size_t script_changes_ = StoredScripts::changes(scripts_);
    std::size_t definitions_ = colony.definitions().size();  ///< How many are recorded.
    colony::Tick hash_every_;
    colony::Tick hashed_at_ = 0;
    std::optional<OutputFile> out_;
    std::vector<ReplayEntry> entries_;
};

Result<Recorder> Recorder::start(colony::Colony& colony, const std::filesystem::path& file,
                                 const RecordOptions& options) {
    THRONG_TRY(detail::check_range("hash_every", options.hash_every, 0, colony::max_tick));
    return catching([&] { return Recorder(std::make_unique<Log>(colony, file, options)); });
}

Recorder::Recorder(std::unique_ptr<Log> log) : log_(std::move(log)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

Result<std::uint64_t> Recorder::submit(const colony::Command& command, colony::Schedule schedule) {
    Result<std::uint64_t> number = log_->colony.submit(command, schedule);
    if (number) log_->add(colony::pack(command, schedule));
    return number;
}

Result<colony::CommandResult> Recorder::apply(const colony::Command& command) {
    const Result<std::uint64_t> number = submit(command, {.at_once = true});
    return number ? log_->colony.result(*number) : number.error();
}

std::size_t Recorder::apply_commands() {
    const std::size_t count = log_->colony.apply_commands();
    if (count != 0) log_->add(Signal::apply_commands);
    return count;
}

void Recorder::reconsider() {
    log_->colony.reconsider();
    log_->add(Signal::reconsider);
}

Result<> Recorder::tick() {
    return log_->tick();
}

Result<> Recorder::close() {
    return log_->close();
}

}  // namespace throng::io
