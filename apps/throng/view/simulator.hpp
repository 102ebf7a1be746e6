// The viewer's simulation: it owns the game, does as it is asked, and makes frames.
#pragma once

#include <mutex>

#include "commands.hpp"
#include "frame.hpp"
#include "simulate.hpp"
#include "throng/io/replay.hpp"
#include "throng/tasks/task_options.hpp"

namespace throng::view {

enum class Effort : std::uint8_t {
    in_time,     ///< Fewer ticks are run if they are slow.
    every_tick,  ///< What takes long to find out may still be some ticks old.
    thorough,
};

class Simulator {
public:
    /// The executor must have a tracer.
    Simulator(const cli::ViewArguments& arguments, Executor& executor);

    /// For any thread. The latest wishes count, and every request.
    void ask(const Wishes& wishes, std::vector<Request> requests = {});

    /// Runs a 60th of a second's ticks.
    const Frame& advance(Effort effort);
    [[nodiscard]] const Frame& frame() const { return frame_; }
    /// Returns the selection for the name or "#ID" of a worker or a job, or for "X,Y[,Z]".
    [[nodiscard]] Selection find(const std::string& subject) const;
    void close();

private:
    static constexpr std::uint64_t no_command = UINT64_MAX;

    /// Keeps work that reads the whole world to a small share of the time.
    struct Pace {
        Duration least{};
        Time next{};
        bool is_stale = true;

        void run(bool is_urgent, FunctionRef<void()> work);
    };

    Wishes serve_requests();
    void serve(const Stroke& stroke);
    void serve(const Order& order);
    void serve(StepOnce step);
    void serve(const Save& save);
    void serve(const Load& load);
    void enter();
    void run_now(const std::vector<colony::Command>& commands);
    void apply_commands(std::uint64_t first_own = no_command);
    void tick();
    void follow_events(std::uint64_t first_own = no_command);
    void follow_owners();
    void keep_times();
    void probe(const Wishes& wishes, bool is_urgent);
    void say(std::string text, bool is_warning = true);

    Executor& executor_;
    std::unique_ptr<cli::Game> game_;
    std::vector<std::filesystem::path> in_use_;
    std::optional<io::Recorder> recorder_;
    Frame frame_;
    std::vector<std::uint64_t> own_commands_;  ///< The numbers of the player's, sorted.
    Wishes probed_;
    Pace inspection_{std::chrono::milliseconds(30)};
    Pace marks_{std::chrono::milliseconds(50)};
    Pace tint_{std::chrono::milliseconds(100)};
    Pace census_{std::chrono::milliseconds(250)};
    std::shared_ptr<const Timeline> slowest_;  ///< Of this second.

    std::mutex mutex_;  ///< Guards these two.
    Wishes wishes_;
    std::vector<Request> requests_;
};

}  // namespace throng::view
