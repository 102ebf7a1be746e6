#include "simulator.hpp"

#include <cmath>
#include <numeric>

#include "orders.hpp"
#include "outputs.hpp"
#include "probes.hpp"
#include "strokes.hpp"

namespace throng::view {

using Clock = std::chrono::steady_clock;

void Simulator::Pace::run(bool is_urgent, FunctionRef<void()> work) {
    const Time start = Clock::now();
    if (!is_stale || (start < next && !is_urgent)) return;
    work();
    is_stale = false;
    next = start + std::max<Duration>(least, 20 * (Clock::now() - start));
}

Simulator::Simulator(const cli::ViewArguments& arguments, Executor& executor)
    : executor_(executor),
      game_(std::make_unique<cli::Game>(arguments.scenario,
                                        io::StartOptions{.executor = &executor, .publish = true})) {
    if (const std::optional<io::Scenario>& scenario = game_->scenario()) {
        in_use_.assign(scenario->files().begin(), scenario->files().end());
        for (const std::string& warning : scenario->warnings(colony::max_tick)) say(warning);
    }
    game_->update_scripts(std::nullopt);
    std::vector<std::filesystem::path> taken = in_use_;
    taken.insert(taken.end(), {arguments.scenario, arguments.save});
    cli::check_outputs(
        {{io::FileKind::picture, arguments.screenshot}, {io::FileKind::replay, arguments.record}},
        taken);
    if (arguments.record) {
        in_use_.emplace_back(*arguments.record);
        recorder_ = cli::or_throw(io::Recorder::start(game_->colony(), *arguments.record,
                                                      {game_->setting(), arguments.hash_every}));
    }
    enter();
}

void Simulator::enter() {
    colony::Colony& colony = game_->colony();
    const std::span<const io::Surface> surfaces = game_->setting().surfaces;
    frame_ = {.clock = static_cast<double>(colony.now()),
              .loads = frame_.loads + 1,
              .surfaces = {surfaces.begin(), surfaces.end()},
              .log = std::move(frame_.log)};
    own_commands_.clear();
    colony.subscribe({colony::EventKind::tile, colony::EventKind::order_ended});
    inspection_.is_stale = marks_.is_stale = tint_.is_stale = census_.is_stale = true;
    if (colony.now() == 0) apply_commands();  // Until then a scenario has only its map.
    frame_.world = colony.snapshot();
}

Selection Simulator::find(const std::string& subject) const {
    const colony::Colony& colony = game_->colony();
    const auto named = colony.explain(subject);
    if (const std::optional<Position> at = cli::parse_position(subject); at && !named) {
        cli::or_throw(nav::check_position(colony.grid().size(), *at));
        return {*at};
    }
    if (!named) throw cli::BadInput("--select: " + named.error().message);
    const colony::Explanation& said = named->front();
    if (!said.at) throw cli::BadInput("--select: " + said.subject + ": " + said.sentence);
    if (said.about != colony::Explanation::About::worker) return {*said.at};
    return {*said.at, {said.id}};
}

void Simulator::ask(const Wishes& wishes, std::vector<Request> requests) {
    const std::lock_guard lock(mutex_);
    wishes_ = wishes;
    std::ranges::move(requests, std::back_inserter(requests_));
}

Wishes Simulator::serve_requests() {
    std::unique_lock lock(mutex_);
    const Wishes wishes = wishes_;
    const std::vector<Request> requests = std::exchange(requests_, {});
    lock.unlock();
    for (const Request& request : requests) {
        try {
            std::visit([&](const auto& what) { serve(what); }, request);
        } catch (const cli::BadInput& refusal) {
            say(refusal.what());
        }
    }
    return wishes;
}

const Frame& Simulator::advance(Effort effort) {
    executor_.tracer()->end_frame();  // In a pause, the loop's own spans would pile up.
    const Wishes wishes = serve_requests();
    const colony::Colony& colony = game_->colony();
    const Time deadline = Clock::now() + std::chrono::milliseconds(14);
    frame_.clock += wishes.speed;
    while (static_cast<double>(colony.now()) < frame_.clock) {
        tick();
        if (effort == Effort::in_time && Clock::now() > deadline) break;
    }
    frame_.clock = std::min(frame_.clock, static_cast<double>(colony.now()));
    frame_.world = colony.snapshot();
    frame_.totals = colony.totals();
    follow_owners();
    probe(wishes, effort == Effort::thorough);
    return frame_;
}

void Simulator::serve(const Stroke& stroke) {
    run_now(cli::or_throw(commands_for(stroke, game_->colony())));
}

void Simulator::serve(const Order& order) {
    if (order.loads != frame_.loads) return;
    run_now(cli::or_throw(commands_for(order, game_->colony())));
}

void Simulator::serve(StepOnce /*step*/) {
    tick();
    frame_.clock = static_cast<double>(game_->colony().now());
}

void Simulator::serve(const Save& save) {
    cli::check_outputs({{io::FileKind::save, save.file}}, in_use_);
    cli::or_throw(io::write_save(game_->colony(), save.file, game_->setting()));
    say("saved tick " + std::to_string(game_->colony().now()) + " to " + save.file, false);
}

void Simulator::serve(const Load& load) {
    auto game = std::make_unique<cli::Game>(
        load.file, io::StartOptions{.executor = &executor_, .publish = true});
    game->update_scripts(std::nullopt);
    if (recorder_) {
        const Result<> closed = recorder_->close();
        say(closed ? "the recording ends here" : closed.error().message);
        recorder_.reset();
    }
    game_ = std::move(game);
    enter();
    say("loaded " + load.file, false);
}

/// Runs the player's commands without a tick, so that they show at once, in a pause too.
void Simulator::run_now(const std::vector<colony::Command>& commands) {
    std::uint64_t first = no_command;
    for (const colony::Command& command : commands) {
        const Result<std::uint64_t> number =
            recorder_ ? recorder_->submit(command) : game_->colony().submit(command);
        if (!number) {
            say(number.error().message);
            break;
        }
        first = std::min(first, *number);
        own_commands_.push_back(*number);
    }
    apply_commands(first);
    inspection_.next = marks_.next = {};
}

void Simulator::apply_commands(std::uint64_t first_own) {
    recorder_ ? recorder_->apply_commands() : game_->colony().apply_commands();
    executor_.tracer()->end_frame();  // These spans are no part of the next tick's times.
    follow_events(first_own);
}

void Simulator::tick() {
    colony::Colony& colony = game_->colony();
    if (!recorder_) {
        colony.tick();
    } else if (const Result<> recorded = recorder_->tick(); !recorded) {
        say(recorded.error().message);
    }
    keep_times();
    follow_events();
}

/// The commands from the number `first_own` on are the player's. Their results have all their
/// warnings, whereas `Colony::warnings` has one for each command.
void Simulator::follow_events(std::uint64_t first_own) {
    const colony::Colony& colony = game_->colony();
    frame_.map_edits +=
        std::ranges::count(colony.events(), colony::EventKind::tile, &colony::Event::kind);
    for (const colony::Warning& warning : colony.warnings()) {
        if (warning.command < first_own) say(game_->describe(warning));
    }
    for (const colony::CommandResult& result : colony.results()) {
        if (result.command < first_own) continue;
        for (const std::string& warning : result.warnings) say(warning);
        if (const std::optional<Error>& error = result.error) say(error->message);
    }
    for (const colony::Event& event : colony.events()) {
        std::optional<std::string> failure = describe_failure(event);
        if (failure && std::ranges::binary_search(own_commands_, event.number))
            say(*std::move(failure));
    }
    for (const colony::Notice& notice : colony.notices())
        say(notice.subject + ": " + notice.text, notice.kind != colony::Notice::Kind::printed);
    inspection_.is_stale = marks_.is_stale = tint_.is_stale = census_.is_stale = true;
}

void Simulator::follow_owners() {
    for (std::size_t next = frame_.owners.size() + 1; next <= UINT8_MAX; ++next) {
        const std::string_view name = game_->colony().owner_name(static_cast<std::uint8_t>(next));
        if (name.empty()) return;
        frame_.owners.emplace_back(name);
    }
}

/// The timeline is that of the slowest tick of this second of game time and the last.
void Simulator::keep_times() {
    const FrameTrace trace = executor_.tracer()->end_frame();
    const auto times = time_phases(trace);
    frame_.phases.add(times);
    if (game_->colony().now() % 60 == 0 && slowest_) frame_.timeline = std::move(slowest_);
    if (slowest_ && std::accumulate(times.begin(), times.end(), 0.0F) < slowest_->length) return;
    slowest_ = std::make_shared<Timeline>(lay_out(trace));
    if (slowest_->length > frame_.timeline->length) frame_.timeline = slowest_;
}

void Simulator::probe(const Wishes& wishes, bool is_urgent) {
    const colony::Colony& colony = game_->colony();
    const bool is_reselected = wishes.selection != probed_.selection;
    const bool is_retinted = is_reselected || wishes.overlay != probed_.overlay;
    inspection_.is_stale |= is_reselected;
    tint_.is_stale |= is_retinted || wishes.seen != probed_.seen || wishes.mover != probed_.mover;
    marks_.is_stale |= wishes.seen != probed_.seen;
    probed_ = wishes;
    inspection_.run(is_urgent || is_reselected, [&] {
        frame_.inspection = wishes.selection
                                ? std::make_shared<Inspection>(inspect(colony, *wishes.selection))
                                : nullptr;
    });
    marks_.run(is_urgent,
               [&] { frame_.marks = std::make_shared<Marks>(find_marks(colony, wishes.seen)); });
    tint_.run(is_urgent || is_retinted, [&] {
        const bool has_tint = wishes.overlay != Overlay::none && wishes.overlay != Overlay::stuck;
        frame_.tint = has_tint ? std::make_shared<Tint>(survey(colony, wishes)) : nullptr;
    });
    census_.run(is_urgent, [&] {
        frame_.census = std::make_shared<Census>(count_jobs(colony, *frame_.census));
    });
}

void Simulator::say(std::string text, bool is_warning) {
    constexpr std::size_t most_lines = 12;
    std::vector<Line>& log = frame_.log;
    if (!log.empty() && log.back().text == text) return;
    if (log.size() == most_lines) log.erase(log.begin());
    log.push_back({std::move(text), is_warning});
}

void Simulator::close() {
    frame_.log.clear();
    serve_requests();  // Such as a save just before the window was closed.
    for (const Line& line : frame_.log) {
        if (line.is_warning) cli::warn(line.text);
    }
    if (recorder_) cli::or_throw(recorder_->close());
}

}  // namespace throng::view
