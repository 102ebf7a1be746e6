#include "commands/command_table.hpp"
#include "commands/command_families.hpp"

namespace throng::colony {
namespace {

struct CommandTable {
    CommandTable() {
        for (const auto family :
             {map_commands, item_commands, stockpile_commands, job_commands, worker_commands,
              user_value_commands, worker_update_commands, job_update_commands, order_commands,
              mind_commands, trait_commands}) {
            for (const CommandType& type : family())
                by_tag.at(type.tag) = by_index.at(type.make().index()) = &type;
        }
        if (std::ranges::count(by_tag, nullptr) != 0) detail::misuse("a command has no definition");
    }

    std::array<const CommandType*, std::variant_size_v<Command>> by_tag{};
    std::array<const CommandType*, std::variant_size_v<Command>> by_index{};
};

const CommandTable& command_table() {
    static const CommandTable table;
    return table;
}

}  // namespace

std::span<const CommandType* const> command_types() {
    return command_table().by_tag;
}

const CommandType& type_of(const Command& command) {
    return *command_table().by_index[command.index()];
}

}  // namespace throng::colony
