// Save files, and what can go wrong with them.
#include "throng/io/save.hpp"

#include <csignal>

#include "throng/io/file_kind.hpp"
#include "town.hpp"

#if defined(__linux__)
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace throng::io {
namespace {

TEST(SaveFile, OfAnEarlierReleaseTakesNewDefinitions) {
    colony::Colony town =
        read_save(THRONG_SOURCE_DIR "/tests/formats/smithy-2.save").value().colony;
    town.define({.kinds = {{"ale"}},
                 .needs = {{.name = "thirst", .ticks = 20, .use = {{"ale"}}, .takes = 1}}})
        .value();
    const colony::WorkerId id = town.add(colony::Workers{.needs = {"thirst"}}).value();
    town.add(colony::Items{.where = {.at = town.worker(id)->at}, .kind = "ale"}).value();
    colony::Colony copy = colony::Colony::load(town.save()).value();
    for (int tick = 0; tick < 100; ++tick) town.tick(), copy.tick();
    EXPECT_EQ(copy.hash(), town.hash());
    EXPECT_EQ(town.report().needs.back().met, 1);
}

TEST(SaveFile, NeedsNoOtherFile) {
    Town town;
    town.run_to(100);
    const std::filesystem::path file = town.folder.path() / "caf\u00e9 one.save";
    ASSERT_TRUE(succeeds(
        write_save(town.colony, file,
                   {&town.scripts, town.scenario.surfaces(), 500, std::string_view("a\0b", 3)})));
    std::filesystem::remove(town.folder.path() / "rove.json");
    SavedGame game = read_save(file).value();
    EXPECT_EQ(game.ticks, 500);
    EXPECT_EQ(game.extra, std::string("a\0b", 3));
    EXPECT_EQ(game.surfaces.at(1).name, "water");
    EXPECT_EQ(game.surfaces.at(1).symbol, '~');
    town.run_to(400);
    while (game.colony.now() < 400) game.colony.tick();
    EXPECT_EQ(game.colony.hash(), town.colony.hash());
}

TEST(SaveFile, AnUpdatedScriptReplacesTheSavedOne) {
    Town town;
    town.run_to(50);
    const std::filesystem::path file = town.folder.path() / "town";
    write_save(town.colony, file, {&town.scripts}).value();
    town.update_script();
    SavedGame game = read_save(file, {}, &town.scripts).value();
    while (game.colony.now() < 400) game.colony.tick();
    EXPECT_EQ(game.colony.explain("rover")->front().at, (Position{7, 1}));
    write_save(town.colony, file).value();
    EXPECT_TRUE(fails_with(read_save(file), "town: the save needs the program 'rove.json'"));
}

TEST(SaveFile, AnyDamageIsFoundAndNamed) {
    Town town;
    town.run_to(100);
    const std::filesystem::path file = town.folder.path() / "town";
    write_save(town.colony, file, {&town.scripts}).value();
    const std::string whole = contents_of(file);
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string changed = whole;
        changed[i] ^= 1;
        // A frame has bits that say nothing of what it holds.
        const Result<SavedGame> game = read_save(town.folder.write("town", changed));
        EXPECT_TRUE(game ? game->colony.hash() == town.colony.hash()
                         : fails_with(game, "town: the save is damaged"))
            << i;
        EXPECT_TRUE(is_save(file));
        EXPECT_TRUE(fails_with(read_save(town.folder.write("town", whole.substr(0, i))),
                               "town: the save is damaged"))
            << i;
    }
    EXPECT_TRUE(fails_with(read_save(town.folder.write("town", whole + "x")), "damaged"));
    EXPECT_TRUE(fails_with(read_save(town.scenario.files().front()), "this is not a Throng save"));
    EXPECT_FALSE(is_save(town.scenario.files().front()));
}

TEST(SaveFile, ALaterFormatOrAHugeSizeIsRefused) {
    const Folder folder;
    const std::filesystem::path file =
        folder.write("new", label_for("save") + pack_frame("\x04game\x07 and so on", {}));
    EXPECT_TRUE(
        fails_with(read_save(file), "new: the game was saved by a later release, in format 7"));
    // A frame that says 3 GiB, and has the runs of one byte for it.
    std::string bomb = label_for("save") + std::string("\x28\xb5\x2f\xfd\x80\x58\0\0\0\xc0", 10);
    for (int left = 3 * 8192; left > 0; --left)
        bomb += std::string(left == 1 ? "\3\0\x10x" : "\2\0\x10x", 4);
    EXPECT_TRUE(
        fails_with(read_save(folder.write("bomb", bomb)), "holds more than the limit of 2048 MiB"));
}

#if defined(__linux__)

TEST(SaveFile, AFullDiskLeavesTheOldOneWhole) {
    const Town town;
    const Folder saves;
    const std::filesystem::path file = saves.write("town", "the old one");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Result<> written = write_save(town.colony, file);
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_TRUE(fails_with(written, "town: cannot be written: File too large"));
    EXPECT_EQ(contents_of(file), "the old one");
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(saves.path())), 1);
}

TEST(SaveFile, GoesThroughALinkToAFileThatIsNotThereYet) {
    const Town town;
    const Folder saves;
    const std::filesystem::path link = saves.path() / "link";
    std::filesystem::create_symlink("town", link);
    ASSERT_TRUE(succeeds(check_writable(link, FileKind::save)));
    EXPECT_FALSE(std::filesystem::exists(link));
    ASSERT_TRUE(succeeds(write_save(town.colony, link)));
    EXPECT_TRUE(std::filesystem::is_symlink(link));
    EXPECT_EQ(kind_of_file(saves.path() / "town"), FileKind::save);

    std::filesystem::create_symlink("no/town", saves.path() / "astray");
    std::filesystem::create_symlink("loop", saves.path() / "loop");
    for (const std::string& name : {std::string("astray"), std::string("loop"), std::string("no/"),
                                    std::string("town/in"), std::string(300, 'n')}) {
        const std::filesystem::path file = saves.path() / name;
        EXPECT_TRUE(fails_with(check_writable(file, FileKind::save), "cannot be written")) << name;
        EXPECT_TRUE(fails_with(write_save(town.colony, file), "cannot be written")) << name;
    }
    EXPECT_TRUE(fails_with(check_writable("", FileKind::save), "cannot be written"));
    EXPECT_TRUE(fails_with(check_writable(saves.path(), FileKind::events), "Is a directory"));
}

TEST(SaveFile, IsNeverSeenUnderItsNameBeforeItIsWhole) {
    const Town town;
    const Folder saves;
    const int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    ASSERT_GE(inotify_add_watch(watch, saves.path().c_str(), IN_CREATE), 0);
    EXPECT_TRUE(succeeds(check_writable(saves.path() / "town", FileKind::save)));
    EXPECT_TRUE(std::filesystem::is_empty(saves.path()));
    EXPECT_TRUE(succeeds(write_save(town.colony, saves.path() / "town")));
    std::string made(4096, '\0');
    EXPECT_GT(read(watch, made.data(), made.size()), 0);
    close(watch);
    EXPECT_NE(made.find(".partial"), std::string::npos);
    EXPECT_EQ(made.find("town"), std::string::npos);
}

TEST(Autosaver, GoesOnWhileTheDiskIsStuck) {
    Town town;
    const std::filesystem::path stuck = town.folder.path() / "pipe";
    const std::filesystem::path file = town.folder.path() / "auto";
    ASSERT_EQ(mkfifo(stuck.c_str(), 0600), 0);
    Autosaver autosaver;
    autosaver.save(town.colony, stuck, {&town.scripts});
    for (colony::Tick tick = 10; tick <= 50; tick += 10) {
        town.run_to(tick);
        autosaver.save(town.colony, file, {&town.scripts});
    }
    autosaver.save(town.colony, town.folder.path() / "no/such");
    EXPECT_TRUE(succeeds(autosaver.poll()));
    EXPECT_FALSE(std::filesystem::exists(file));
    EXPECT_EQ(read_save(stuck).value().colony.now(), 0);
    EXPECT_TRUE(fails_with(autosaver.wait(), "such: cannot be written"));
    EXPECT_TRUE(succeeds(autosaver.wait()));
    EXPECT_EQ(read_save(file).value().colony.hash(), town.colony.hash());
}

#endif

}  // namespace
}  // namespace throng::io
