#include "field_classes.hpp"

#include <map>

#include "definitions.hpp"
#include "fields.hpp"

namespace throng::godot {
namespace {

using colony::FieldInfo;
using colony::FieldType;

/// What one property is made of.
struct FieldProperty {
    Field field;
    Hint hint{};
    std::string help{};
};

/// Drops the targets of links, keeps other brackets from being read as tags, and ends the sentence.
std::string help_of(std::string_view markdown) {
    std::string text;
    bool is_code = false;
    for (std::size_t i = 0; i < markdown.size(); ++i) {
        is_code ^= markdown[i] == '`';
        if (!is_code && markdown.substr(i).starts_with("](")) {
            i = std::min(markdown.find(')', i), markdown.size());
        } else if (is_code || markdown[i] != '[') {
            text += markdown[i];
        }
    }
    return text.ends_with('.') ? text : text + ".";
}

/// Returns the default of a key that takes one of a few words, and those that its help quotes.
std::string choices_of(const FieldInfo& info, const std::string& first) {
    std::string choices = first;
    const Variant parts = Variant(info.help).call("split", "\"");
    for (std::int64_t i = 1; i < parts.size(); i += 2) {
        if (parts[i].text() != first) choices += "," + parts[i].text();
    }
    return choices;
}

void describe_number(const FieldInfo& info, bool is_resource, FieldProperty& made) {
    std::int64_t least = info.min;
    made.field.initial = Variant(info.default_value).call("to_int");
    if (info.default_value.empty() && is_resource) {
        made.field.initial = --least;
        made.help += " " + std::to_string(least) + " leaves it out.";
    }
    if (least >= -1 && info.max <= colony::max_tick)
        made.hint = {Hint::Kind::range, std::to_string(least) + "," + std::to_string(info.max)};
}

void describe_text(const FieldInfo& info, FieldProperty& made) {
    const std::string initial = Variant(info.default_value).call("replace", "\"", "").text();
    made.field.initial = initial;
    if (!initial.empty()) made.hint = Hint::choices(choices_of(info, initial));
}

Declaration declaration_for(const FieldInfo& info) {
    switch (info.type) {
        case FieldType::number:
            return declaration_of<std::int64_t>;
        case FieldType::flag:
            return declaration_of<bool>;
        case FieldType::text:
        case FieldType::mover:
            return declaration_of<std::string>;
        case FieldType::position:
            return declaration_of<Vector2i>;
        case FieldType::area:
            return declaration_of<Rect2i>;
        case FieldType::areas:
            return declaration_of<ArrayOf<GDEXTENSION_VARIANT_TYPE_RECT2I>>;
        case FieldType::tile:
            return declaration_of<Object<"ThrongTile">>;
        case FieldType::movers:
        case FieldType::names:
        case FieldType::ranked_names:
            return declaration_of<Strings>;
        case FieldType::numbers:
        case FieldType::references:
            return declaration_of<Int64s>;
        case FieldType::counts:
            return declaration_of<Dictionary>;
        case FieldType::reference:
        case FieldType::id:
            return {GDEXTENSION_VARIANT_TYPE_OBJECT, class_of(sort_of_key(info.key))};
        case FieldType::values:
            return declaration_of<Array>;
        case FieldType::value:
            break;
    }
    return {};
}

FieldProperty property_of(const FieldInfo& info, bool is_resource) {
    const Declaration type = declaration_for(info);
    FieldProperty made{{std::string(info.key), type, empty_value(type)}, {}, help_of(info.help)};
    if (info.type == FieldType::number) describe_number(info, is_resource, made);
    if (info.type == FieldType::text) describe_text(info, made);
    if (info.type == FieldType::flag) made.field.initial = info.default_value == "true";
    if (info.type == FieldType::tile) made.hint = {Hint::Kind::resource, "ThrongTile"};
    if (info.type == FieldType::counts) made.hint = {Hint::Kind::type_string, "21:;2:"};
    if (info.type == FieldType::references) made.help += " They are ids.";
    if (info.type == FieldType::ranked_names)
        made.help = "The job types that it does, the best first. `haul` is built in.";
    if (info.key == "ranks")
        made.help =
            "A number for each of [member does]: the lowest goes first, and equals count "
            "as one type. If it is empty, their order decides.";
    if (info.key == "level") made = {{"level", type, auto_level}, {}, made.help};
    if (info.required && info.unless.empty() && !is_resource) made.help += " It is required.";
    return made;
}

/// Changes the few properties that a resource has in another form than its command.
void adapt_for_resource(std::string_view table, FieldProperty& made) {
    Field& field = made.field;
    if (table == "workers" && field.key == "needs") {
        field = {field.key, declaration_of<Array>, Array()};
        made.hint = {Hint::Kind::type_string, "24/17:ThrongNeed"};
        made.help = "Its [ThrongNeed]s. With any, it also flees from dangers.";
    } else if (field.key == "tree") {
        field = {field.key, declaration_of<Object<"Resource">>};
        made.hint = {Hint::Kind::resource, "ThrongBehavior"};
        made.help =
            "The [ThrongBehavior] from which its mind chooses. Without one it works, or stands "
            "idle.";
    } else if (field.key == "does") {
        field.initial_is_given = true;
    } else if (field.key == "type") {
        made.help =
            "What workers must have in [member ThrongWorkerType.does]. If it is empty, the "
            "name of this resource's file.";
    } else if (field.key == "decide_within") {
        field = {field.key, field.type, 1, true};
        made.help =
            "How many ticks the worker waits, after [signal ThrongJob.finishing], for the "
            "game to decide what comes of the job. With 0 there is no such signal.";
    }
}

template <class T>
Registration register_fields(std::string_view name, const char* parent, std::string_view help,
                             FieldList list, const std::vector<FieldProperty>& properties) {
    static const std::map<std::string_view, const char*> headings{{"keep", "Crafting"},
                                                                  {"min_workers", "Team"},
                                                                  {"reach", "Done to a worker"},
                                                                  {"on", "Done to items"},
                                                                  {"decide_within", "Outcome"}};
    for (const FieldProperty& made : properties) list.fields.push_back(made.field);
    const auto shared = std::make_shared<const FieldList>(std::move(list));
    Registration type(name, parent, help, [shared] { return new T(shared); });
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const auto& [field, hint, text] = properties[i];
        if (shared->is_resource && headings.contains(field.key)) type.group(headings.at(field.key));
        type.add(Property{field.key, field.type, hint,
                          [i](Instance& self) { return static_cast<T&>(self).get(i); },
                          [i](Instance& self, const Variant& value) {
                              static_cast<T&>(self).set(i, value);
                          }},
                 text);
    }
    return type;
}

void register_command(const colony::CommandInfo& info) {
    const bool has_level = std::ranges::count(info.fields, "level", &FieldInfo::key) != 0;
    std::vector<FieldProperty> properties;
    for (const FieldInfo& field : info.fields) {
        properties.push_back(property_of(field, false));
        const std::string key(field.key);
        if (field.type != FieldType::position || has_level) continue;
        properties.push_back({{key + "_level", declaration_of<std::int64_t>, auto_level},
                              {},
                              "The level of [member " + key + "]."});
    }
    register_fields<CommandObject>(
        "Throng" + std::string(info.name) + "Command", CommandObject::name,
        help_of(info.help) + "\nSet the properties that you need, and give it to " +
            "[method ThrongColony.apply]. For [method ThrongColony.submit] and in a scenario, "
            "its " +
            "table is `" + std::string(info.table) + "`.",
        {std::string(info.table)}, properties);
}

template <class T, ClassName command_class>
Object<command_class> to_command(T& type) {
    Object<command_class> command(singleton("ClassDB").call("instantiate", command_class.text));
    Dictionary fields = type.fields();
    if (type.table() == "jobs") fields.set("type", name_of_resource(type.self(), "type"));
    if (!fields["tree"].is_null()) fields.set("tree", name_of_resource(fields["tree"]));
    if (type.table() == "workers" && !fields["needs"].is_null()) {
        const Variant needs = fields["needs"];
        const Strings names;
        for (const Variant& need : elements_of<Variant>(needs))
            names.call("append", name_of_resource(need));
        fields.set("needs", names);
    }
    const Variant own = fields.call("duplicate", true);
    const Variant keys = own.call("keys");
    for (const Variant& key : elements_of<Variant>(keys)) command.set(key, own[key]);
    return command;
}

template <class T, ClassName command_class>
void register_type(std::string_view table, std::string_view help) {
    // What differs from one copy to the next is no part of a type.
    constexpr std::array<std::string_view, 10> left_out{
        "at", "area", "areas", "level", "count", "name", "after", "user", "target", "stack"};
    std::vector<FieldProperty> properties;
    for (const FieldInfo& field :
         std::ranges::find(colony::command_infos(), table, &colony::CommandInfo::table)->fields) {
        if (std::ranges::count(left_out, field.key) != 0) continue;
        adapt_for_resource(table, properties.emplace_back(property_of(field, true)));
    }
    const Members<T> type(
        register_fields<T>(T::name, "Resource", help, {std::string(table), {}, true}, properties));
    type.template method<&to_command<T, command_class>>(
        "to_command", {},
        "Returns a command with these values, to queue or to pack. Set its place, and first give "
        "this type to [method ThrongColony.define] if it has needs or a tree. What the command "
        "adds "
        "has no `type` resource.");
}

bool is_container(const Variant& value) {
    return value.type() >= GDEXTENSION_VARIANT_TYPE_DICTIONARY;
}

}  // namespace

FieldValues::FieldValues(std::shared_ptr<const FieldList> list)
    : list_(std::move(list)), is_set_(list_->fields.size()) {
    values_.reserve(list_->fields.size());
    for (const Field& field : list_->fields)
        values_.push_back(is_container(field.initial) ? field.initial.call("duplicate")
                                                      : field.initial);
}

void FieldValues::set(std::size_t index, const Variant& value) {
    values_.at(index) = value;
    is_set_.at(index) = true;
    if (list_->is_resource) self().call("emit_changed");
}

Dictionary FieldValues::fields() const {
    Dictionary given;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        const Field& field = list_->fields[i];
        const Variant& value = values_[i];
        if (field.type.type == GDEXTENSION_VARIANT_TYPE_OBJECT && value.object() == nullptr)
            continue;
        const bool is_initial =
            is_container(value) ? value.size() == 0 : value.printed() == field.initial.printed();
        if (!is_initial || field.initial_is_given || (is_set_[i] && !list_->is_resource))
            given.set(field.key, value);
    }
    return given;
}

void register_field_classes() {
    const Registration base(
        CommandObject::name, "RefCounted",
        "Something to do to a colony.\nThere is a class for each of the colony's commands, such as "
        "[ThrongWalkCommand]. Handles and the methods of [ThrongColony] are shorter for most "
        "things. "
        "A command can also be queued for a later tick, or packed for the other players of a "
        "lockstep game.",
        {});
    for (const colony::CommandInfo& info : colony::command_infos()) register_command(info);
    register_type<WorkerType, "ThrongWorkersCommand">(
        "workers",
        "A type of worker, such as a colonist, a deer or a raider.\nSave one "
        "as a resource, and give "
        "it to [method ThrongColony.add_worker].");
    register_type<JobType, "ThrongJobsCommand">(
        "jobs",
        "A type of job, such as chopping a tree, building a wall or hunting.\nSave one as a "
        "resource, and give it to [method ThrongColony.post]. 60 ticks are a second.");
    register_type<StockpileType, "ThrongStockpileCommand">(
        "stockpiles",
        "What a stockpile takes, and how much.\nGive it to [method ThrongColony.add_stockpile].");
}

}  // namespace throng::godot
