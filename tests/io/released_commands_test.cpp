// Commands that a release has queued in a save, or packed.
#include "colony/released_commands.hpp"

#include <fstream>
#include <map>
#include <sstream>

#include "support/checks.hpp"

namespace throng::colony {
namespace {

std::string fixture(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream(THRONG_SOURCE_DIR "/tests/formats/" + name, std::ios::binary).rdbuf();
    return bytes.str();
}

/// In the release these covered all levels.
std::vector<std::pair<Command, Schedule>> as_meant() {
    auto commands = released_commands();
    for (auto& [command, schedule] : commands) {
        if (auto* cancel = std::get_if<Cancel>(&command); cancel != nullptr && cancel->where.area)
            cancel->where.level = all_levels;
        if (auto* removal = std::get_if<RemoveStockpiles>(&command))
            removal->where.level = all_levels;
    }
    return commands;
}

TEST(ReleasedCommands, UnpackAsWhatTheyMeant) {
    std::istringstream lines(fixture("commands-1.packed"));
    for (const auto& [command, schedule] : as_meant()) {
        std::string line;
        std::string packed;
        lines >> line;
        for (std::size_t i = 0; i < line.size(); i += 2)
            packed += static_cast<char>(std::stoi(line.substr(i, 2), nullptr, 16));
        const auto read = unpack(packed);
        ASSERT_TRUE(succeeds(read));
        EXPECT_EQ(pack(read->first, read->second), pack(command, schedule)) << command.index();
    }
}

TEST(ReleasedCommands, TheirColonyLooksForABedWhenANewSaveOfItDoes) {
    Colony loaded = Colony::load(fixture("queued-2.colony")).value();
    Colony again = Colony::load(loaded.save()).value();
    ASSERT_NE(loaded.now() % 60, 0);
    for (Colony* colony : {&loaded, &again}) {
        const WorkerId patient = colony->add(Workers{.where = {Position{10, 6}}}).value();
        colony->apply(Update{.worker = patient, .downed = true}).value();
        colony->add(Jobs{.type = "rescue", .target = patient, .carry_to = "bench"}).value();
        colony->submit(Items{.where = {Position{10, 5}}, .kind = "bench"}, {100}).value();
    }
    while (loaded.now() < 200) {
        loaded.tick();
        again.tick();
        ASSERT_EQ(loaded.hash(), again.hash()) << loaded.now();
    }
}

TEST(ReleasedCommands, ThatWereQueuedKeepTheirOrderAndTheirMeaning) {
    Colony loaded = Colony::load(fixture("queued-2.colony"), {.events = all_events}).value();
    loaded = Colony::load(loaded.save(), {.events = all_events}).value();
    Colony fresh = make_released_colony();
    const auto table_of = [](const Command& command) {
        return std::holds_alternative<RemoveItems>(command) ? Command(RemoveWorker{}).index()
                                                            : command.index();
    };
    std::multimap<std::size_t, std::pair<Command, Schedule>> by_table;
    for (const auto& entry : as_meant()) by_table.emplace(table_of(entry.first), entry);
    for (const auto& [table, entry] : by_table) fresh.submit(entry.first, entry.second).value();
    while (fresh.now() < loaded.now()) fresh.tick();
    fresh.subscribe(all_events);
    for (Colony* colony : {&loaded, &fresh})
        colony->submit(Edit{{Position{7, 5}}, nav::ladder}, {10}).value();

    // Ids differ, since the release gave none.
    const auto story_of = [](const Colony& colony) {
        std::vector<std::tuple<EventKind, Position, std::uint64_t, std::int64_t>> story;
        for (const Event& event : colony.events())
            story.emplace_back(event.kind, event.at, event.worker,
                               event.stockpile != 0 ? 0 : event.quantity);
        return story;
    };
    while (loaded.now() < 300) {
        loaded.tick();
        fresh.tick();
        ASSERT_EQ(story_of(loaded), story_of(fresh)) << "at tick " << loaded.now();
    }
    EXPECT_TRUE(succeeds(loaded.audit()));
    EXPECT_EQ(loaded.grid().tile({7, 5}), nav::ladder);
    EXPECT_EQ(loaded.explain("upstairs").value()[0].sentence, "It was cancelled.");
    EXPECT_EQ(loaded.stock("bar").value().total, 2);
    EXPECT_EQ(loaded.report().done.at(0).worker, "ada");
}

}  // namespace
}  // namespace throng::colony
