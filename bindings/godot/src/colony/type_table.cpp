#include "type_table.hpp"

#include "grid_rules.hpp"

namespace throng::godot {
namespace {

constexpr std::array<const char*, 2> type_lists{"worker_types", "job_types"};

bool is_own_file(std::string_view path) {
    return path.starts_with("res://") && (path.ends_with(".tres") || path.ends_with(".res"));
}

std::string key_of_type(const Variant& resource) {
    const std::string path = resource["resource_path"].text();
    return path.empty() ? resource["resource_name"].text() : path;
}

/// A save can name only a type that is in the project, or in memory as part of a scene.
Variant load_type(const std::string& key) {
    const Variant loader = singleton("ResourceLoader");
    if (!key.starts_with("res://")) return {};
    const Variant resource = is_own_file(key) && loader.call("exists", key).as<bool>()
                                 ? call_game(loader, "load", std::array{Variant(key)})
                                 : loader.call("get_cached_ref", key);
    return resource.is_a("ThrongWorkerType") || resource.is_a("ThrongJobType") ? resource
                                                                               : Variant();
}

}  // namespace

void TypeTable::adopt(const Variant& resource) {
    if (missing_.empty() || by_resource_.contains(resource.object())) return;
    const std::string key = key_of_type(resource);
    const auto found = std::ranges::find_if(
        missing_, [&](std::uint32_t number) { return types_[number].key == key; });
    if (found == missing_.end()) return;
    types_[*found].resource = resource;
    by_resource_[resource.object()] = *found;
    missing_.erase(found);
}

std::uint32_t TypeTable::number_of(const Variant& resource) {
    adopt(resource);
    if (const auto known = by_resource_.find(resource.object()); known != by_resource_.end())
        return known->second;
    if (unused_.empty()) {
        unused_.push_back(static_cast<std::uint32_t>(types_.size()));
        types_.emplace_back();
    }
    const std::uint32_t number = unused_.back();
    unused_.pop_back();
    types_[number] = {key_of_type(resource), resource};
    return by_resource_[resource.object()] = number;
}

void TypeTable::assign(Sort sort, std::uint64_t id, const Variant& resource) {
    const std::uint32_t number = number_of(resource);
    numbers_.at(static_cast<std::size_t>(sort))[id] = number;
    ++types_[number].users;
}

void TypeTable::forget(Sort sort, std::uint64_t id) {
    if (sort > Sort::job) return;
    const auto forgotten = numbers_.at(static_cast<std::size_t>(sort)).extract(id);
    if (!forgotten) return;
    const std::uint32_t number = forgotten.mapped();
    // A game may make a type in code for each job. One that has a file keeps its number.
    if (--types_[number].users > 0 || types_[number].key.starts_with("res://")) return;
    by_resource_.erase(types_[number].resource.object());
    std::erase(missing_, number);
    unused_.push_back(number);
    types_[number] = {};
}

std::int64_t TypeTable::find(Sort sort, std::uint64_t id) const {
    if (sort > Sort::job) return -1;
    const auto& numbers = numbers_.at(static_cast<std::size_t>(sort));
    const auto found = numbers.find(id);
    return found != numbers.end() ? std::int64_t{found->second} : -1;
}

Variant TypeTable::resource(std::int64_t number) const {
    return number >= 0 ? types_.at(static_cast<std::size_t>(number)).resource : Variant();
}

void TypeTable::save(Dictionary& state) const {
    const Strings keys;
    for (const Entry& type : types_) keys.call("append", type.key);
    state.set("types", keys);
    for (std::size_t sort = 0; sort < numbers_.size(); ++sort) {
        std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted(numbers_[sort].begin(),
                                                                    numbers_[sort].end());
        std::ranges::sort(sorted);
        Int64s pairs;
        auto next = resize<std::int64_t>(pairs, 2 * sorted.size()).begin();
        for (const auto& [id, number] : sorted) {
            *next++ = static_cast<std::int64_t>(id);
            *next++ = number;
        }
        state.set(type_lists.at(sort), pairs);
    }
}

TypeTable TypeTable::load(const Dictionary& state) {
    TypeTable table;
    if (state["types"].is_null()) return table;
    for (const std::string& key : texts_of(state["types"])) {
        const auto number = static_cast<std::uint32_t>(table.types_.size());
        const Variant resource = load_type(key);
        table.types_.push_back({key, resource});
        if (!resource.is_null()) table.by_resource_[resource.object()] = number;
        if (resource.is_null() && !key.empty()) table.missing_.push_back(number);
    }
    for (std::size_t sort = 0; sort < type_lists.size(); ++sort) {
        const Variant list =
            state[type_lists.at(sort)].to(GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY);
        const std::span pairs = elements_of<std::uint64_t>(list);
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
            const auto number = static_cast<std::uint32_t>(pairs[i + 1]);
            if (pairs[i + 1] >= table.size() ||
                !table.numbers_.at(sort).emplace(pairs[i], number).second)
                refuse("the list of types is damaged");
            ++table.types_[number].users;
        }
    }
    for (std::uint32_t number = 0; number < table.size(); ++number) {
        if (table.types_[number].key.empty() && table.types_[number].users == 0)
            table.unused_.push_back(number);
    }
    return table;
}

}  // namespace throng::godot
