// Reads any bytes as a scenario.
#include "harness.hpp"
#include "throng/io/scenario.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace throng;
    static const fuzz::Harness harness;
    if (const Result<io::Scenario> scenario = io::Scenario::read(harness.write({data, size}))) {
        fuzz::Harness::expect_a_whole_map(scenario->map().size, scenario->map().tiles);
    } else {
        harness.expect_a_file_named(scenario.error());
    }
    return 0;
}
