// That C's fields can say all that C++'s commands and a colony's options can.
#include "c_colony.hpp"
#include "throng/colony/colony.hpp"
#include "throng/colony/command_info.hpp"

namespace throng::colony {
namespace {

std::string packed_by_c(const OwnColony& colony, const char* table, const Fields& fields) {
    const void* bytes = nullptr;
    size_t size = 0;
    EXPECT_EQ(throng_colony_pack(colony, table, fields.data(), fields.size(), 0, &bytes, &size),
              THRONG_OK)
        << throng_last_error();
    return size != 0 ? std::string(static_cast<const char*>(bytes), size) : "";
}

bool is_word(const FieldInfo& field) {
    return field.default_value.starts_with('"');
}

/// Returns a value for a key that is not its default, unless the key takes one of a few words.
throng_field sample_for(const FieldInfo& field, std::string& word) {
    const char* key = field.key.data();
    if (is_word(field)) {
        word = field.default_value.substr(1, field.default_value.size() - 2);
        return THRONG_TEXT(key, word.c_str());
    }
    switch (field.type) {
        case FieldType::flag:
            return THRONG_FLAG(key, field.default_value != "true");
        case FieldType::text:
        case FieldType::names:
        case FieldType::ranked_names:
            return THRONG_TEXT(key, "a");
        case FieldType::position:
            return THRONG_AT(key, 1, 2, 0);
        case FieldType::area:
        case FieldType::areas:
            return THRONG_AREA(key, 1, 2, 3, 4);
        case FieldType::counts:
            return THRONG_AMOUNT(key, "a", 7);
        default:
            return THRONG_NUMBER(key, 7);
    }
}

TEST(CCommands, EveryKeyOfEveryCommandCanBeGiven) {
    const OwnColony colony;
    std::string word;
    for (const CommandInfo& command : command_infos()) {
        const std::string table(command.table);
        Fields required;
        for (const FieldInfo& field : command.fields) {
            if (field.required) required.push_back(sample_for(field, word));
        }
        const std::string plain = packed_by_c(colony, table.c_str(), required);
        for (const FieldInfo& field : command.fields) {
            if (field.required) continue;
            Fields fields = required;
            fields.push_back(sample_for(field, word));
            EXPECT_EQ(packed_by_c(colony, table.c_str(), fields) == plain, is_word(field))
                << table << "." << field.key;
        }
    }
}

TEST(CCommands, FlagsEmptyTextsAndEmptyListsMeanWhatTheyDoInCpp) {
    const OwnColony colony;
    const auto expect_same = [&](const char* table, const Fields& fields, const Command& command) {
        EXPECT_EQ(packed_by_c(colony, table, fields), pack(command)) << table;
    };
    const std::vector<std::string> no_names;
    const std::vector<Amount> no_units;
    const throng_field ada = THRONG_TEXT("worker", "ada");
    const throng_field hunt = THRONG_TEXT("job", "hunt");
    expect_same("answers",
                {ada, THRONG_FLAG("values", true), THRONG_NUMBER("values", 1),
                 THRONG_TEXT("values", ""), THRONG_FLAG("values", false)},
                Answer{.worker = "ada", .values = {true, std::int64_t{1}, std::string(), false}});
    expect_same("updates",
                {ada, THRONG_EMPTY("does"), THRONG_TEXT("zone", ""), THRONG_NUMBER("downed", 0),
                 THRONG_TEXT("tree", ""), THRONG_EMPTY("needs"), THRONG_TEXT("owner", "")},
                Update{.worker = "ada",
                       .does = no_names,
                       .zone = "",
                       .downed = false,
                       .tree = "",
                       .needs = no_names,
                       .owner = ""});
    expect_same("job_updates",
                {hunt, THRONG_NUMBER("progress", 0), THRONG_EMPTY("needs"), THRONG_EMPTY("tools"),
                 THRONG_EMPTY("makes"), THRONG_TEXT("owner", "")},
                UpdateJob{.job = "hunt",
                          .progress = 0,
                          .needs = no_units,
                          .tools = no_units,
                          .makes = no_units,
                          .owner = ""});
    expect_same("outcomes", {hunt, THRONG_TEXT("result", "again"), THRONG_EMPTY("makes")},
                Decide{.job = "hunt", .result = JobResult::again, .makes = no_units});
    expect_same("item_updates",
                {THRONG_NUMBER("stack", 2), THRONG_TEXT("owner", ""), THRONG_NUMBER("quality", 0),
                 THRONG_TEXT("material", "")},
                UpdateItems{.stack = StackId{2}, .owner = "", .quality = 0, .material = ""});
    expect_same("releases", {THRONG_TEXT("workers", "ada"), THRONG_NUMBER("workers", 2)},
                Release{.workers = {WorkerRef("ada"), WorkerRef(WorkerId{2})}});

    EXPECT_TRUE(refused(colony.submit("interrupts", {ada, THRONG_FLAG("ticks", true)}),
                        THRONG_INVALID_ARGUMENT, "not true or false"));
    EXPECT_TRUE(refused(colony.submit("answers", {{"values", "a", THRONG_FIELD_FLAG, {}}}),
                        THRONG_INVALID_ARGUMENT, "has no text"));
}

TEST(CCommands, SettingsGiveTheColonyThatCppMakes) {
    const OwnGrid grid(8, 8);
    OwnColony colony(grid,
                     {THRONG_NUMBER("skill_bonus", 5), THRONG_FLAG("scaffolds", false),
                      THRONG_AMOUNT("doors", "red", 3), THRONG_TEXT("fixed", "shelf"),
                      THRONG_AMOUNT("holds", "shelf", 6), THRONG_AMOUNT("weight", "planks", 8),
                      THRONG_TEXT("installs", "planks"), THRONG_TEXT("installs", "shelf"),
                      THRONG_AMOUNT("spoils", "meat", 320), THRONG_AMOUNT("batch", "meat", 10),
                      THRONG_TEXT("spoils_into", "meat"), THRONG_TEXT("spoils_into", "rot"),
                      THRONG_TEXT("equipment", "axe"), THRONG_TEXT("bonuses", "axe"),
                      THRONG_AMOUNT("bonuses", "chop", 100), THRONG_AMOUNT("bonuses", "hunt", 20),
                      THRONG_TEXT("bonuses", "saw"), THRONG_AMOUNT("bonuses", "chop", 50)});
    const Result<Colony> other = Colony::create(
        {.map = {.size = {8, 8}},
         .kinds = {{.name = "shelf", .fixed = true, .holds = 6},
                   {.name = "planks", .weight = 8, .installs = "shelf"},
                   {.name = "meat", .spoils = 320, .spoils_into = "rot", .batch = 10},
                   {.name = "axe", .equipment = true, .bonuses = {{"chop", 100}, {"hunt", 20}}},
                   {.name = "saw", .bonuses = {{"chop", 50}}}},
         .behaviour = {.functions = {{"host_turn"}}},
         .scaffolds = false,
         .skill_bonus = 5,
         .doors = {{3, "red"}}});
    ASSERT_TRUE(other) << other.error().message;
    const void* bytes = nullptr;
    size_t size = 0;
    OK(throng_colony_save(colony, &bytes, &size));
    EXPECT_EQ(std::string(static_cast<const char*>(bytes), size), other->save());

    const auto is_refused = [&](const Fields& settings, const char* part) {
        return refused(colony.create(grid, settings), THRONG_INVALID_ARGUMENT, part);
    };
    EXPECT_TRUE(is_refused({THRONG_TEXT("weight", "log")}, "'weight' lacks a number"));
    EXPECT_TRUE(is_refused({THRONG_TEXT("tags", "log")}, "'tags' lacks a text"));
    EXPECT_TRUE(is_refused({THRONG_AMOUNT("bonuses", "axe", 50)}, "has a number for a text"));
    EXPECT_TRUE(is_refused({THRONG_AMOUNT("doors", "red", 259)}, "'doors' has 259"));
    EXPECT_TRUE(is_refused({THRONG_FLAG("skill_bonus", true)}, "has a flag for a number"));
    EXPECT_TRUE(is_refused({THRONG_AMOUNT("weight", "log", 0)}, "weight"));
}

}  // namespace
}  // namespace throng::colony
