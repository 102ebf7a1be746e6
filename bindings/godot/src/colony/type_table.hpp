// Remembers the resource that each worker and job was made from.
#pragma once

#include <unordered_map>

#include "handle.hpp"

namespace throng::godot {

class TypeTable {
public:
    /// Returns the number by which `assign` takes a resource.
    std::uint32_t number_of(const Variant& resource);
    void assign(Sort sort, std::uint64_t id, std::uint32_t number);
    void forget(Sort sort, std::uint64_t id);
    /// Returns -1 if the thing has none.
    [[nodiscard]] std::int64_t find(Sort sort, std::uint64_t id) const;
    /// Null for -1, or for a type of a loaded game that the project no longer has.
    [[nodiscard]] Variant resource(std::int64_t number) const;
    [[nodiscard]] std::size_t size() const { return types_.size(); }

    void save(Dictionary& state) const;
    /// Finds each type among those of `before`, or else loads it from the project.
    void load(const Dictionary& state, const TypeTable* before);

private:
    struct Entry {
        std::string key;  ///< Its file, or else its `resource_name`.
        Variant resource;
    };

    std::vector<Entry> types_;
    std::array<std::unordered_map<std::uint64_t, std::uint32_t>, 2> numbers_;
};

}  // namespace throng::godot
