// Reads any bytes as a save, a replay, or a colony whose checksums are right.
#include "harness.hpp"
#include "resealed.hpp"
#include "throng/io/replay.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace throng;
    static const fuzz::Harness harness;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (!bytes.starts_with("P*M")) {
        fuzz::load_resealed(bytes);
        return 0;
    }
    const std::filesystem::path file = harness.write({data, size});
    if (const auto game = io::read_save(file); !game) harness.expect_a_file_named(game.error());
    if (const auto replay = io::Replay::read(file); !replay)
        harness.expect_a_file_named(replay.error());
    return 0;
}
