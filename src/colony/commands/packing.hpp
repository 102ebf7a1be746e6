// Commands as bytes.
#pragma once

#include "commands/command_type.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::nav {

/// The discount shares a number with the surface, so every format has a tile the same way.
template <class Archive>
void fields(Archive& archive, Tile& x) {
    auto both = static_cast<std::uint16_t>(x.discount << 8U | x.surface);
    archive(x.cost, x.ladder, both);
    if constexpr (std::is_same_v<Archive, detail::Reader>) {
        x.surface = static_cast<std::uint8_t>(both);
        x.discount = static_cast<std::uint8_t>(both >> 8U);
    }
}

}  // namespace throng::nav

namespace throng::colony {

template <class Tag>
void fields(auto& archive, EntityId<Tag>& id) {
    archive(id.value);
}
void fields(auto& archive, Rectangle& x) {
    archive(x.x, x.y, x.width, x.height);
}
void fields(auto& archive, Skill& x) {
    archive(x.type, x.level);
}
void fields(auto& archive, Rate& x) {
    archive(x.type, x.percent);
}
void fields(auto& archive, NeedLevel& x) {
    archive(x.need, x.level);
}
void fields(auto& archive, Amount& x) {
    archive(x.kind, x.quantity);
}

/// Writes a command's tag and its members.
void write_command(detail::Writer& out, const Command& command);
/// Reads a tag. After a mistake it gives the first type.
const CommandType& read_command_type(detail::Reader& in);
/// Reads the members of a command of that type, as a format has them. It reuses their memory.
void read_command_members(detail::Reader& in, std::uint32_t format, Command& command);
/// Reads a tag and the members.
Command read_whole_command(detail::Reader& in, std::uint32_t format = command_format);

}  // namespace throng::colony
