#include "commands/packing.hpp"
#include "commands/command_table.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// Writes or reads one member.
template <class Archive>
struct MemberPacker {
    Archive& archive;
    std::uint32_t format;

    void operator()(Member member, const Field& field) {
        if (field.since <= format) std::visit([&](auto which) { pack_member(which); }, member);
    }

    template <class T>
    void pack_member(T* member) {
        archive(*member);
    }
    template <class Id>
    void pack_member(NameOrId<Id>* reference) {
        archive(static_cast<std::string&>(*reference));
        if (format >= 2) archive(reference->id);
    }
    void pack_member(JobList* jobs) {
        archive(static_cast<std::vector<std::string>&>(*jobs));
        if (format >= 2) archive(jobs->ids);
    }
    void pack_member(WorkerList* workers) {
        std::vector<std::pair<std::string, std::optional<WorkerId>>> plain;
        if constexpr (std::is_same_v<Archive, detail::Reader>) {
            archive(plain);
            workers->clear();
            for (const auto& [name, id] : plain) workers->emplace_back(name).id = id;
        } else {
            for (const WorkerRef& worker : *workers) plain.emplace_back(worker.name(), worker.id);
            archive(plain);
        }
    }

    void pack_member(LevelMember member) {
        archive(*member.level);
        if (format == 1) member.default_to_all_levels();
    }
    void pack_member(RankedMember member) {
        std::visit([&](auto* names) { archive(*names); }, member.names);
    }
    void pack_member(WordMember member) { archive(*member.index); }
    void pack_member(MoversMember member) { archive(*member.bits); }
};

}  // namespace

void write_command(detail::Writer& out, const Command& command) {
    const CommandType& type = type_of(command);
    out(type.tag);
    type.inspect(MemberPacker<detail::Writer>{out, command_format}, command);
}

const CommandType& read_command_type(detail::Reader& in) {
    return *command_types()[in.below(command_types().size())];
}

void read_command_members(detail::Reader& in, std::uint32_t format, Command& command) {
    type_of(command).describe(MemberPacker<detail::Reader>{in, format}, command);
}

Command read_whole_command(detail::Reader& in, std::uint32_t format) {
    Command command = read_command_type(in).make();
    read_command_members(in, format, command);
    return command;
}

std::string pack(const Command& command, Schedule schedule) {
    detail::Writer out("command", command_format, std::pmr::new_delete_resource());
    write_command(out, command);
    describe_schedule(MemberPacker<detail::Writer>{out, command_format}, schedule);
    return out.seal();
}

Result<std::pair<Command, Schedule>> unpack(std::string_view packed) {
    detail::Reader in(packed);
    THRONG_TRY(in.open("command", command_format));
    std::pair found(read_whole_command(in, in.version()), Schedule{});
    describe_schedule(MemberPacker<detail::Reader>{in, in.version()}, found.second);
    THRONG_TRY(in.close());
    return found;
}

}  // namespace throng::colony
