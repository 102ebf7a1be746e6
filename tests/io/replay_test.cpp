#include "throng/io/replay.hpp"

#include "io/replay_entry.hpp"
#include "town.hpp"

namespace throng::io {
namespace {

/// At tick 130, `meddle(colony)` does what the recorder does not see.
template <class Meddle>
std::filesystem::path record(Town& town, colony::Tick hash_every, Meddle meddle) {
    const std::filesystem::path file = town.folder.path() / "log";
    town.run_to(10);
    Recorder recorder = Recorder::start(town.colony, file, {{&town.scripts}, hash_every}).value();
    while (town.colony.now() < 205) {
        const colony::Tick now = town.colony.now();
        if (now % 25 == 0) recorder.submit(colony::Items{.kind = "gem"}, {now + 3}).value();
        EXPECT_FALSE(recorder.submit(colony::Items{.kind = "bad", .quantity = -1}));
        if (now == 70) recorder.reconsider();
        if (now == 90) town.update_script();
        if (now == 130) meddle(town.colony);
        recorder.tick().value();
    }
    recorder.close().value();
    return file;
}

std::filesystem::path record(Town& town, colony::Tick hash_every = 1) {
    return record(town, hash_every, [](colony::Colony&) {});
}

std::string describe(const std::vector<Difference>& differences) {
    std::string text;
    for (const auto& [part, tick, last_alike] : differences) {
        text +=
            part + " " + std::to_string(last_alike.value_or(-1)) + "-" + std::to_string(tick) + ";";
    }
    return text;
}

TEST(Replay, HasWhatWasDefinedWhileItWasRecorded) {
    Town town;
    const std::filesystem::path file = town.folder.path() / "log";
    Recorder recorder = Recorder::start(town.colony, file, {{&town.scripts}, 1}).value();
    recorder.tick().value();
    const colony::steps::Run rove{town.scripts.program("rove.json", "").value()};
    town.colony.define({.trees = {{.name = "raid", .priority = 1, .steps = {{rove}}}}}).value();
    recorder.submit(colony::Workers{.tree = "raid"}).value();
    town.colony.define({.kinds = {{.name = "loot", .weight = 2}}}).value();
    recorder.tick().value();
    recorder.close().value();
    const Playback played = Replay::read(file)->play().value();
    EXPECT_EQ(describe(played.differences), "");
    EXPECT_EQ(played.game.colony.hash(), town.colony.hash());
}

TEST(Replay, GivesTheGameThatWasRecorded) {
    Town town;
    const Replay replay = Replay::read(record(town)).value();
    EXPECT_EQ(std::tuple(replay.first_tick(), replay.last_tick(), replay.is_whole()),
              std::tuple(10, 205, true));
    const Playback all = replay.play().value();
    EXPECT_EQ(describe(all.differences), "");
    EXPECT_EQ(all.game.colony.hash(), town.colony.hash());
    const auto until_77 = [](const colony::Colony& colony) { return colony.now() < 77; };
    EXPECT_EQ(replay.play({}, nullptr, until_77)->game.colony.now(), 77);
}

TEST(Replay, HasWhatWasAppliedInAPause) {
    Town town;
    const std::filesystem::path file = town.folder.path() / "log";
    Recorder recorder = Recorder::start(town.colony, file, {{&town.scripts}, 1}).value();
    for (int pause = 0; pause < 3; ++pause) {
        recorder.tick().value();
        const colony::JobId job = recorder.apply(colony::Jobs{.type = "sing"}).value().jobs;
        recorder.submit(colony::Cancel{job}).value();
        EXPECT_FALSE(recorder.apply(colony::SetPriority{job}));
        recorder.submit(colony::Workers{.user = job}).value();
        EXPECT_EQ(recorder.apply_commands(), 1U);
    }
    recorder.close().value();
    const Playback played = Replay::read(file).value().play().value();
    EXPECT_EQ(describe(played.differences), "");
    EXPECT_EQ(played.game.colony.totals().workers, 7);
    EXPECT_EQ(played.game.colony.hash(), town.colony.hash());
}

TEST(Replay, NamesTheFirstTickAndThePartThatDiffer) {
    const auto build_wall = [](colony::Colony& colony) {
        colony.submit(colony::Edit{{Position{6, 0}}, nav::wall}, {150}).value();
    };
    Town plain;
    Town meddled;
    Town coarse;
    const Replay one = Replay::read(record(plain)).value();
    const Replay other = Replay::read(record(meddled, 1, build_wall)).value();
    EXPECT_EQ(describe(other.play()->differences), "commands 130-131;");
    EXPECT_EQ(other.play()->game.colony.now(), 131);
    EXPECT_TRUE(describe(one.compare(other).value()).starts_with("commands 130-131;map 150-151;"));
    const Replay rough = Replay::read(record(coarse, 50)).value();
    EXPECT_EQ(describe(one.compare(rough).value()), "");
    EXPECT_TRUE(
        describe(rough.compare(other).value()).starts_with("commands 100-150;map 150-200;"));
}

TEST(Replay, ByDefaultOnlyATinyColonyIsHashedAtEveryTick) {
    for (const auto& [workers, found] :
         {std::pair{1, "commands 130-131;"}, {17, "commands 0-300;"}}) {
        const Folder folder;
        colony::Colony colony = colony::Colony::create({.map = {.size = {8, 8}}}).value();
        Recorder recorder = Recorder::start(colony, folder.path() / "log").value();
        recorder.submit(colony::Workers{.where = {.count = workers}}).value();
        while (colony.now() < 300) {
            if (colony.now() == 130) colony.submit(colony::Edit{}, {999}).value();
            recorder.tick().value();
        }
        recorder.close().value();
        EXPECT_EQ(describe(Replay::read(folder.path() / "log")->play()->differences), found);
    }
}

TEST(Replay, OneThatBreaksOffIsPlayedAsFarAsItGoes) {
    Town town;
    const std::string whole = contents_of(record(town));
    const Replay cut =
        Replay::read(town.folder.write("cut", whole.substr(0, whole.size() - 9))).value();
    EXPECT_FALSE(cut.is_whole());
    EXPECT_EQ(cut.play()->game.colony.now(), 180);
    std::string changed = whole;
    changed[whole.size() - 2] ^= 1;
    EXPECT_TRUE(
        fails_with(Replay::read(town.folder.write("bad", changed)), "bad: the replay is damaged"));
    EXPECT_TRUE(fails_with(read_save(town.folder.path() / "cut"), "this is a replay, not a save"));
    EXPECT_TRUE(fails_with(Recorder::start(town.colony, town.folder.path() / "no/such"),
                           "cannot be written"));
}

TEST(Replay, UnderOtherRulesItsCommandsArePlayedAndItsHashesAreNot) {
    Town town;
    const std::filesystem::path file = record(town, 1, [](colony::Colony& colony) {
        colony.submit(colony::Items{.kind = "gem"}).value();
    });
    std::vector<std::string> frames = read_frames(file, "replay").whole;
    detail::Reader in(frames.front());
    in.open("replay", 1).value();
    in.get<std::uint32_t>();
    detail::Writer start("replay", 1, std::pmr::new_delete_resource());
    start(0U, in.take_text());
    frames.front() = start.seal();
    std::string older = label_for("replay");
    for (const std::string& frame : frames) older += pack_frame(frame, file);
    const Replay replay = Replay::read(town.folder.write("older", older)).value();
    const Playback played = replay.play().value();
    EXPECT_EQ(describe(played.differences), "");
    EXPECT_EQ(played.game.colony.now(), 205);
    EXPECT_TRUE(fails_with(replay.compare(Replay::read(file).value()),
                           "rules versions 0 and " + std::to_string(colony::rules_version)));
}

TEST(Replay, AReleasedOneLaysTilesThatAreNowTooDearAtTheLimit) {
    // An edit of cost 100 and a job that lays 200, with a mover that pays three times the cost.
    const Playback played =
        Replay::read(THRONG_SOURCE_DIR "/tests/formats/over-cost-2.replay")->play().value();
    EXPECT_EQ(played.game.colony.grid().tile({3, 0}).cost, 85);
    EXPECT_EQ(played.game.colony.grid().tile({1, 0}).cost, 85);
}

}  // namespace
}  // namespace throng::io
