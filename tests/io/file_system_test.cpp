// The calls of the operating system under a save. They need no third party, so run on each system.
#include "io/file_system.hpp"

#include <fstream>
#include <thread>

#include "folder.hpp"

namespace throng::io {
namespace {

std::string first_word_of(const std::filesystem::path& file) {
    std::string word;
    std::ifstream(file) >> word;
    return word;
}

TEST(FileSystem, ASyncedFileTakesThePlaceOfAnother) {
    const Folder folder;
    const std::filesystem::path old = folder.write("old", "before");
    const std::filesystem::path fresh = folder.path() / u8"caf\u00e9";
    std::FILE* stream = open_to_write(fresh);
    ASSERT_NE(stream, nullptr);
    std::fputs("after", stream);
    std::fflush(stream);
    EXPECT_TRUE(sync_file(stream));
    std::fclose(stream);
    EXPECT_FALSE(rename_over(fresh, old));
    EXPECT_TRUE(rename_over(fresh, old));
    EXPECT_EQ(first_word_of(old), "after");
}

#if defined(_WIN32)

TEST(FileSystem, ARenameWaitsForAReaderButNotForEver) {
    const Folder folder;
    const std::filesystem::path old = folder.write("old", "before");
    const std::filesystem::path fresh = folder.write("new", "after");
    std::ifstream reader(old);
    EXPECT_TRUE(rename_over(fresh, old));
    EXPECT_EQ(first_word_of(old), "before");
    const std::jthread scanner([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        reader.close();
    });
    EXPECT_FALSE(rename_over(fresh, old));
    EXPECT_EQ(first_word_of(old), "after");
}

#endif

}  // namespace
}  // namespace throng::io
