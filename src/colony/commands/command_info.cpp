// The public description of the commands.
#include "throng/colony/command_info.hpp"
#include <limits>
#include "commands/command_table.hpp"

namespace throng::colony {
namespace {

/// Adds to a field's description what follows from its member's type and its default.
struct InfoFiller {
    FieldInfo& info;

    template <class T>
    void operator()(const T* member) const {
        info.type = type_for(*member);
        if constexpr (std::is_same_v<T, bool>) {
            info.default_value = *member ? "true" : "false";
        } else if constexpr (std::is_integral_v<T>) {
            if (!info.is_blank_unset) info.default_value = std::to_string(*member);
        } else if constexpr (std::is_base_of_v<std::string, T>) {
            info.is_blank_unset = !info.required;
        }
    }
    void operator()(LevelMember /*member*/) const {
        info.min = 0;
        info.max = nav::max_levels - 1;
    }
    void operator()(RankedMember /*member*/) const { info.type = FieldType::ranked_names; }
    void operator()(MoversMember /*member*/) const { info.type = FieldType::movers; }
    void operator()(WordMember member) const {
        info.type = FieldType::text;
        info.default_value = '"' + std::string(member.words[*member.index]) + '"';
    }

private:
    template <std::integral T>
    [[nodiscard]] FieldType type_for(T /*number*/) const {
        if constexpr (sizeof(T) < sizeof(std::int64_t)) {
            info.min = std::max<std::int64_t>(info.min, std::numeric_limits<T>::min());
            info.max = std::min<std::int64_t>(info.max, std::numeric_limits<T>::max());
        }
        return std::is_same_v<T, bool> ? FieldType::flag : FieldType::number;
    }
    template <class T>
    [[nodiscard]] FieldType type_for(const std::optional<T>& /*value*/) const {
        return type_for(T{});
    }
    template <std::integral T>
    [[nodiscard]] FieldType type_for(const std::vector<T>& /*list*/) const {
        static_cast<void>(type_for(T{}));
        return FieldType::numbers;
    }
    template <class Id>
    static FieldType type_for(const NameOrId<Id>& /*value*/) {
        return FieldType::reference;
    }
    template <class Tag>
    static FieldType type_for(EntityId<Tag> /*value*/) {
        return FieldType::id;
    }
    static FieldType type_for(const std::string& /*value*/) { return FieldType::text; }
    static FieldType type_for(Position /*value*/) { return FieldType::position; }
    static FieldType type_for(Rectangle /*value*/) { return FieldType::area; }
    static FieldType type_for(nav::Tile /*value*/) { return FieldType::tile; }
    static FieldType type_for(Mover /*value*/) { return FieldType::mover; }
    static FieldType type_for(const JobList& /*list*/) { return FieldType::references; }
    static FieldType type_for(const std::vector<std::string>& /*list*/) { return FieldType::names; }
    static FieldType type_for(const std::vector<Rectangle>& /*list*/) { return FieldType::areas; }
    static FieldType type_for(const std::vector<Amount>& /*list*/) { return FieldType::counts; }
    static FieldType type_for(const std::vector<Skill>& /*list*/) { return FieldType::counts; }
    static FieldType type_for(const std::vector<Rate>& /*list*/) { return FieldType::counts; }
    static FieldType type_for(const std::vector<NeedLevel>& /*list*/) { return FieldType::counts; }
    static FieldType type_for(const ScriptValue& /*value*/) { return FieldType::value; }
    static FieldType type_for(const std::vector<ScriptValue>& /*list*/) {
        return FieldType::values;
    }
    static FieldType type_for(const WorkerList& /*list*/) { return FieldType::references; }
};

std::vector<FieldInfo> list_fields(FunctionRef<void(FieldVisitor)> describe) {
    std::vector<FieldInfo> all;
    describe([&](Member member, const Field& field) {
        if (!field.is_key) return;
        all.push_back({.key = field.key,
                       .required = field.required,
                       .unless = field.unless,
                       .is_blank_unset = field.zero_is_unset,
                       .min = field.min,
                       .max = field.max,
                       .help = field.help});
        std::visit(InfoFiller{all.back()}, member);
        if (field.required) all.back().default_value.clear();
    });
    return all;
}

const FieldInfo* find_key(std::span<const FieldInfo> fields, std::string_view key) {
    const auto found = std::ranges::find(fields, key, &FieldInfo::key);
    return found != fields.end() ? &*found : nullptr;
}

}  // namespace

std::span<const CommandInfo> command_infos() {
    static const std::vector<CommandInfo> infos = [] {
        std::vector<CommandInfo> all;
        for (const CommandType* type : command_types()) {
            all.push_back(
                {type->table, type->name, type->help,
                 list_fields([&](FieldVisitor field) { type->inspect(field, type->make()); })});
        }
        return all;
    }();
    return infos;
}

std::span<const FieldInfo> schedule_fields() {
    static const std::vector<FieldInfo> infos = list_fields([](FieldVisitor field) {
        Schedule schedule;
        describe_schedule(field, schedule);
    });
    return infos;
}

const FieldInfo* find_field(std::string_view table, std::string_view key) {
    const FieldInfo* found = nullptr;
    for (const CommandInfo& command : command_infos()) {
        if (command.table != table) continue;
        if (const FieldInfo* own = find_key(command.fields, key)) return own;
        found = find_key(schedule_fields(), key);
    }
    return found;
}

}  // namespace throng::colony
