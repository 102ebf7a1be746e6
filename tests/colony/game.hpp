// A small colony whose every tick is audited, and whose events are checked against its state.
#pragma once

#include "mirror.hpp"
#include "world.hpp"

namespace throng::colony {

inline std::vector<std::string_view> open_field() {
    return std::vector<std::string_view>(7, "........................");
}

/// Hunger takes a meal, and rest a long while in a bed. The tree "deer" wanders without a pause.
inline ColonyOptions game_options() {
    return {
        .kinds = {{.name = "bed", .fixed = true},
                  {.name = "flat_bed", .weight = 8, .installs = "bed"},
                  {.name = "shelf", .fixed = true, .holds = 6},
                  {.name = "flat_shelf", .installs = "shelf"},
                  {.name = "anvil", .fixed = true},
                  {.name = "meat", .tags = {"food"}, .spoils = 320, .spoils_into = "rot"},
                  {.name = "meal", .tags = {"food"}},
                  {.name = "axe", .equipment = true, .bonuses = {{"chop", 100}}},
                  {.name = "stone", .weight = 4},
                  {.name = "log"},
                  {.name = "herb"},
                  {.name = "arrow"},
                  {.name = "gold"}},
        .behaviour =
            {.needs = {{.name = "hunger", .ticks = 2000, .use = {{"meal"}}, .takes = 5},
                       {.name = "rest", .ticks = 4000, .takes = 3000}},
             .trees = {{.name = "deer", .priority = 5, .retry = 1, .steps = {{steps::Wander{4}}}}}},
        .events = all_events};
}

class Game {
public:
    explicit Game(const std::vector<std::string_view>& rows = open_field(),
                  const ColonyOptions& options = game_options())
        : Game(make_colony(PlainMap::of(rows), options), options.behaviour.needs) {}
    Game(Colony started, std::vector<Need> needs)
        : colony(std::move(started)), needs_(std::move(needs)), mirror_(colony.grid()) {
        colony.subscribe(all_events);
        mirror_.follow(colony.state_as_events());
    }

    /// Adds a worker that takes 2 ticks a tile, unless it is given another pace.
    WorkerId hire(Workers worker) {
        if (worker.ticks_per_tile == Workers{}.ticks_per_tile) worker.ticks_per_tile = 2;
        return colony.add(worker).value();
    }
    JobId post(const Jobs& job) { return colony.add(job).value(); }
    StackId put(const Items& items) { return colony.add(items).value(); }
    /// Returns the number of the command, which must run.
    std::uint64_t apply(const Command& command) { return colony.apply(command).value().command; }

    void tick() {
        colony.tick();
        ASSERT_TRUE(succeeds(colony.audit())) << "at tick " << colony.now();
        events.insert(events.end(), colony.events().begin(), colony.events().end());
        mirror_.follow(colony.events());
        if (colony.now() % 8 == 0) mirror_.compare(colony, needs_, colony.now() - 1);
    }
    void run(Tick ticks) {
        for (; ticks > 0 && !testing::Test::HasFailure(); --ticks) tick();
    }
    /// Runs until there is another event of a kind, and returns it.
    Event run_until(EventKind kind, Tick most = 1000) {
        for (; most > 0 && !testing::Test::HasFailure(); --most) {
            tick();
            const auto found = std::ranges::find(colony.events(), kind, &Event::kind);
            if (found != colony.events().end()) return *found;
        }
        ADD_FAILURE() << "no event '" << to_string(kind) << "' by tick " << colony.now();
        return {};
    }

    [[nodiscard]] std::vector<Event> all(EventKind kind) const {
        std::vector<Event> found;
        std::ranges::copy_if(events, std::back_inserter(found),
                             [&](const Event& x) { return x.kind == kind; });
        return found;
    }
    /// Returns one member of each event of a kind.
    template <class Member>
    [[nodiscard]] std::vector<Member> each(EventKind kind, Member Event::* member) const {
        std::vector<Member> found;
        for (const Event& event : all(kind)) found.push_back(event.*member);
        return found;
    }

    [[nodiscard]] WorkerView worker(WorkerId id) const { return colony.worker(id).value(); }
    [[nodiscard]] Units total(std::string_view kind) const {
        return colony.stock(kind).value().total;
    }
    [[nodiscard]] std::vector<StackView> stacks(std::string_view kind) const {
        std::vector<StackView> found;
        for (const StackId id : colony.stacks_in(Box{{}, {999, 999, 9}}, kind))
            found.push_back(colony.stack(id).value());
        return found;
    }

    Colony colony;
    std::vector<Event> events;

private:
    std::vector<Need> needs_;
    Mirror mirror_;
};

}  // namespace throng::colony
