#include "throng/io/save.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "game_bytes.hpp"
#include "output_file.hpp"
#include "packed_file.hpp"
#include "text/source.hpp"

namespace throng::io {
namespace {

Result<> write_game(const std::filesystem::path& file, std::string_view game) {
    return catching([&] { replace_file(file, label_for("save") + pack_frame(game, file)); });
}

}  // namespace

Result<> write_save(const colony::Colony& colony, const std::filesystem::path& file,
                    const SaveOptions& options) {
    return write_game(file, game_to_bytes(colony, options));
}

Result<SavedGame> read_save(const std::filesystem::path& file, const colony::LoadOptions& options,
                            ScriptFiles* scripts) {
    const Result<Frames> frames = catching([&] { return read_frames(file, "save"); });
    if (!frames) return frames.error();
    if (frames->whole.size() > 1 || frames->is_cut_short) {
        return in_file(
            file, {ErrorCode::invalid_argument, "the save is damaged: it goes on after its end"});
    }
    ScriptFiles without_lua;
    Result<SavedGame> game = game_from_bytes(frames->whole.front(), options,
                                             scripts != nullptr ? *scripts : without_lua, false);
    if (!game) return in_file(file, game.error());
    return game;
}

bool is_save(const std::filesystem::path& file) {
    return extension_of(file) == ".save" || has_label(file, "save") || has_label(file, "replay");
}

class Autosaver::Writer {
public:
    Writer() = default;
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    ~Writer() {
        change([&] { is_closing_ = true; });
        thread_.join();
    }

    void add(const std::filesystem::path& file, const colony::Colony& colony,
             const SaveOptions& options) {
        // First, or else beginning the new save would have to complete the old one's copy.
        change([&] {
            std::erase_if(queue_, [&](const Pending& pending) { return pending.file == file; });
        });
        Pending next{file, begin_game_bytes(colony, options)};
        change([&] { queue_.push_back(std::move(next)); });
    }

    Result<> take_failure(bool waits) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !waits || (queue_.empty() && !is_writing_); });
        return std::exchange(outcome_, {});
    }

private:
    struct Pending {
        std::filesystem::path file;
        PendingSave game;
    };

    template <class Change>
    void change(Change apply) {
        const std::lock_guard lock(mutex_);
        apply();
        changed_.notify_all();
    }

    std::optional<Pending> take_next() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_closing_ || !queue_.empty(); });
        if (queue_.empty()) return std::nullopt;
        Pending next = std::move(queue_.front());
        queue_.pop_front();
        is_writing_ = true;
        return next;
    }

    void run() {
        while (std::optional<Pending> next = take_next()) {
            Result<> written;
            try {
                written = write_game(next->file, next->game.finish());
            } catch (const std::bad_alloc&) {
                written = in_file(next->file,
                                  {ErrorCode::limit, "there is not enough memory to write it"});
            }
            change([&] {
                is_writing_ = false;
                if (outcome_) outcome_ = std::move(written);
            });
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Pending> queue_;
    bool is_writing_ = false;
    bool is_closing_ = false;
    Result<> outcome_;
    std::thread thread_{[this] { run(); }};
};

Autosaver::Autosaver() = default;
Autosaver::Autosaver(Autosaver&&) noexcept = default;
Autosaver& Autosaver::operator=(Autosaver&&) noexcept = default;
Autosaver::~Autosaver() = default;

void Autosaver::save(const colony::Colony& colony, const std::filesystem::path& file,
                     const SaveOptions& options) {
    if (!writer_) writer_ = std::make_unique<Writer>();
    writer_->add(file, colony, options);
}

Result<> Autosaver::poll() {
    return writer_ ? writer_->take_failure(false) : Result<>();
}

Result<> Autosaver::wait() {
    return writer_ ? writer_->take_failure(true) : Result<>();
}

}  // namespace throng::io
