// Replays the files from which the fuzzers start, whole and cut short.

#include <fstream>

#include "folder.hpp"
#include "fuzz/resealed.hpp"
#include "throng/io/map_file.hpp"
#include "throng/io/replay.hpp"
#include "throng/io/scenario.hpp"

namespace throng::io {
namespace {

/// Returns how many files it has replayed.
template <class Read>
int replay_corpus(const std::string& name, Read read) {
    const Folder folder;
    std::filesystem::copy(THRONG_SOURCE_DIR "/tests/fuzz/corpus", folder.path(),
                          std::filesystem::copy_options::recursive);
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path() / name)) {
        const std::filesystem::path& file = entry.path();
        if (file.extension() == ".tsx" || file.extension() == ".tx") continue;
        EXPECT_EQ(read(file).has_value(), !file.stem().string().starts_with("bad-")) << file;
        while (const std::uintmax_t size = std::filesystem::file_size(file)) {
            std::filesystem::resize_file(file, size - std::min<std::uintmax_t>(size, 7));
            const auto result = read(file);
            EXPECT_TRUE(result || fails_with(result, file.string())) << result.error().message;
        }
        ++files;
    }
    return files;
}

TEST(Corpus, EachMapIsReadOrRefusedByName) {
    EXPECT_GT(replay_corpus("map", [](const auto& file) { return read_map(file); }), 0);
}

TEST(Corpus, EachScenarioIsReadOrRefusedByName) {
    EXPECT_GT(replay_corpus("scenario", Scenario::read), 0);
}

TEST(Corpus, EachSaveAndReplayIsReadOrRefusedByName) {
    const auto read = [](const std::filesystem::path& file) -> Result<> {
        if (file.extension() == ".replay") {
            const Result<Replay> replay = Replay::read(file);
            return replay ? Result<>() : replay.error();
        }
        if (file.extension() == ".save") {
            const Result<SavedGame> game = read_save(file);
            return game ? Result<>() : game.error();
        }
        std::ifstream in(file, std::ios::binary);
        if (fuzz::load_resealed(std::string(std::istreambuf_iterator<char>(in), {}))) return {};
        return Error{ErrorCode::invalid_argument, file.string()};
    };
    EXPECT_GT(replay_corpus("save", read), 0);
}

TEST(Corpus, ResealingLeavesAColonyOfAnySizeReadable) {
    for (const int workers : {1, 100, 5000}) {
        colony::Colony colony = colony::Colony::create({.map = {.size = {8, 8}}}).value();
        colony.submit(colony::Workers{.where = {.count = workers}}).value();
        colony.tick();
        ASSERT_EQ(colony.totals().workers, workers);
        EXPECT_TRUE(fuzz::load_resealed(colony.save())) << workers << " workers";
    }
}

}  // namespace
}  // namespace throng::io
