// One game through the C API alone, on every platform.
#include "c_support.hpp"

namespace {

// If a change alters this on purpose, raise `rules_version` with it.
constexpr std::uint64_t stored_hash = 0xc8f8654aa1759576;

throng_status submit(throng_colony* colony, const char* table,
                     const std::vector<throng_field>& fields) {
    return throng_colony_submit(colony, table, fields.data(), fields.size());
}

TEST(StoredHash, HoldsThroughTheCApi) {
    const OwnGrid grid(64, 64);
    for (int y = 0; y < 60; ++y) grid.set({30, y, 0}, 0);
    Own<throng_executor> executor;
    const throng_executor_options three{sizeof three, 3, nullptr, nullptr};
    OK(throng_executor_create(&three, executor.out()));
    auto options = defaults<throng_colony_options>();
    options.executor = executor;
    options.grid = grid;
    Own<throng_colony> colony;
    OK(throng_colony_create(&options, colony.out()));
    OK(submit(
        colony, "workers",
        {THRONG_NUMBER("count", 600), THRONG_TEXT("does", "dig"), THRONG_TEXT("does", "haul")}));
    OK(submit(colony, "jobs",
              {THRONG_NUMBER("count", 150), THRONG_TEXT("type", "dig"),
               THRONG_AMOUNT("makes", "ore", 2), THRONG_NUMBER("every", 50)}));
    OK(submit(colony, "stockpiles", {THRONG_AREA("area", 20, 20, 6, 6)}));
    EXPECT_TRUE(
        refused(submit(colony, "job", {}), THRONG_INVALID_ARGUMENT, "did you mean 'jobs'?"));
    for (int tick = 0; tick < 300; ++tick) OK(throng_colony_tick(colony));

    const void* bytes = nullptr;
    size_t size = 0;
    OK(throng_colony_save(colony, &bytes, &size));
    const std::string saved(static_cast<const char*>(bytes), size);
    OK(throng_colony_load(&options, saved.data(), size, colony.out()));
    for (int tick = 0; tick < 100; ++tick) OK(throng_colony_tick(colony));
    throng_totals totals{};
    std::uint64_t hash = 0;
    OK(throng_colony_totals(colony, &totals));
    OK(throng_colony_hash(colony, &hash));
    EXPECT_GT(totals.units_hauled, 100);
    EXPECT_EQ(hash, stored_hash) << std::hex << hash;
}

}  // namespace
