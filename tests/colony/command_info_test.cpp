// The one description of the commands, and what it drives.
#include "throng/colony/command_info.hpp"

#include <set>

#include "world.hpp"

namespace throng::colony {
namespace {

/// Two values of a field's type that differ, and are not its default.
Data sample_of(const FieldInfo& field, int which) {
    Data number{std::int64_t{2} + which};
    const Data name{std::string(which == 0 ? "furthest" : "shortest_trip")};
    Data area{Data::List{number, number, number, number}};
    switch (field.type) {
        case FieldType::flag:
            return {which == 0};
        case FieldType::text:
            if (field.key == "result") return {std::string(which == 0 ? "failed" : "again")};
            return field.key == "effect" ? Data{std::string(which == 0 ? "down" : "revive")} : name;
        case FieldType::position:
            return {Data::List{number, number}};
        case FieldType::area:
            return area;
        case FieldType::areas:
            return {Data::List{area}};
        case FieldType::names:
        case FieldType::ranked_names:
            return {Data::List{name}};
        case FieldType::movers:
        case FieldType::numbers:
        case FieldType::values:
            return {Data::List{number}};
        case FieldType::references:
            return {Data::List{{std::string("first")}, number}};
        case FieldType::counts:
            return {Data::Table{{"log", number}}};
        default:
            return number;
    }
}

TEST(CommandInfo, EveryKeyIsReadAndPacked) {
    EXPECT_EQ(command_infos().size(), std::variant_size_v<Command>);
    std::set<std::size_t> types;
    for (const CommandInfo& command : command_infos()) {
        std::vector<FieldInfo> fields = command.fields;
        std::ranges::copy(schedule_fields(), std::back_inserter(fields));
        std::set<std::string> packs;
        for (std::size_t changed = 0; changed <= fields.size(); ++changed) {
            Data::Table record;
            for (std::size_t i = 0; i < fields.size(); ++i)
                record.push_back(
                    {std::string(fields[i].key), sample_of(fields[i], int{i == changed})});
            const auto read = read_command(command.table, {record});
            ASSERT_TRUE(succeeds(read)) << command.name;
            const std::string packed = pack(read->first, read->second);
            const auto [copy, schedule] = unpack(packed).value();
            EXPECT_EQ(pack(copy, schedule), packed);
            EXPECT_TRUE(packs.insert(packed).second) << command.name << " loses key " << changed;
            types.insert(copy.index());
        }
    }
    EXPECT_EQ(types.size(), std::variant_size_v<Command>);
}

TEST(CommandInfo, InnerListsOfDoesAreEquals) {
    const Data equals{Data::List{{std::string("cook")}, {std::string("sew")}}};
    const Data record{Data::Table{{"does", {Data::List{equals, {std::string("haul")}}}}}};
    const Workers workers = std::get<Workers>(read_command("workers", record).value().first);
    EXPECT_EQ(workers.does, (std::vector<std::string>{"cook", "sew", "haul"}));
    EXPECT_EQ(workers.ranks, (std::vector<std::uint16_t>{0, 0, 1}));
}

TEST(CommandInfo, ARefusalNamesTheKeyAndThePart) {
    const auto refusal = [](std::string_view table, const Data::Table& record) {
        const Error error = read_command(table, {record}).error();
        return error.field + ": " + error.message;
    };
    const Data one{std::int64_t{1}};
    EXPECT_EQ(refusal("job", {}), ": there is no command 'job'; did you mean 'jobs'?");
    EXPECT_EQ(refusal("interrupts", {{"worker", one}}), ": 'interrupts' needs 'ticks'");
    EXPECT_EQ(refusal("cancels", {{"jb", one}}),
              "jb: 'cancels' has no key 'jb'; did you mean 'job'?");
    EXPECT_EQ(refusal("cancels", {{"job", one}, {"job", one}}),
              "job: 'cancels' has the key 'job' twice");
    EXPECT_EQ(refusal("stockpiles", {{"accepts", {Data::List{{std::string("a")}, one}}}}),
              "accepts.1: 'accepts' must be a string in quotes, not a whole number");
    EXPECT_TRUE(fails_with(read_command("cancels", one), "must be a table"));
}

}  // namespace
}  // namespace throng::colony
