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
                                 ? loader.call("load", key)
                                 : loader.call("get_cached_ref", key);
    return resource.is_a("ThrongWorkerType") || resource.is_a("ThrongJobType") ? resource
                                                                               : Variant();
}

}  // namespace

std::uint32_t TypeTable::number_of(const Variant& resource) {
    const void* wanted = resource.object();
    auto found = std::ranges::find_if(
        types_, [&](const Entry& type) { return type.resource.object() == wanted; });
    if (found != types_.end()) return static_cast<std::uint32_t>(found - types_.begin());
    const std::string key = key_of_type(resource);
    found = std::ranges::find_if(types_, [&](const Entry& type) {
        return type.resource.is_null() && type.key == key && !key.empty();
    });
    if (found == types_.end()) found = types_.emplace(found);
    *found = {key, resource};
    return static_cast<std::uint32_t>(found - types_.begin());
}

void TypeTable::assign(Sort sort, std::uint64_t id, std::uint32_t number) {
    numbers_.at(static_cast<std::size_t>(sort))[id] = number;
}

void TypeTable::forget(Sort sort, std::uint64_t id) {
    if (sort <= Sort::job) numbers_.at(static_cast<std::size_t>(sort)).erase(id);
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

void TypeTable::load(const Dictionary& state, const TypeTable* before) {
    if (state["types"].is_null()) return;
    for (const std::string& key : texts_of(state["types"])) {
        Entry& type = types_.emplace_back(Entry{key, load_type(key)});
        if (!type.resource.is_null() || key.empty() || before == nullptr) continue;
        const auto known = std::ranges::find(before->types_, key, &Entry::key);
        if (known != before->types_.end()) type.resource = known->resource;
    }
    for (std::size_t sort = 0; sort < numbers_.size(); ++sort) {
        const Variant list =
            state[type_lists.at(sort)].to(GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY);
        const std::span pairs = elements_of<std::uint64_t>(list);
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
            if (pairs[i + 1] >= types_.size()) refuse("the list of types is damaged");
            numbers_[sort][pairs[i]] = static_cast<std::uint32_t>(pairs[i + 1]);
        }
    }
}

}  // namespace throng::godot
