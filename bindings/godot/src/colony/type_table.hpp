// Remembers the resource that each worker and job was made from.
#pragma once

#include <unordered_map>

#include "handle.hpp"

namespace throng::godot {

class TypeTable {
public:
    void assign(Sort sort, std::uint64_t id, const Variant& resource);
    /// Gives the resource to the things of a loaded game whose type had its file or its name.
    void adopt(const Variant& resource);
    void forget(Sort sort, std::uint64_t id);
    /// Returns -1 if the thing has none.
    [[nodiscard]] std::int64_t find(Sort sort, std::uint64_t id) const;
    /// Null for -1, or for a type of a loaded game that the project no longer has.
    [[nodiscard]] Variant resource(std::int64_t number) const;
    [[nodiscard]] std::size_t size() const { return types_.size(); }

    void save(Dictionary& state) const;
    /// Loads the types that have files. Other threads may call the add-on meanwhile.
    static TypeTable load(const Dictionary& state);

private:
    struct Entry {
        std::string key;  ///< Its file, or else its `resource_name`.
        Variant resource;
        std::size_t users = 0;
    };

    std::uint32_t number_of(const Variant& resource);

    std::vector<Entry> types_;
    std::unordered_map<const void*, std::uint32_t> by_resource_;
    std::vector<std::uint32_t> unused_;
    std::vector<std::uint32_t> missing_;  ///< Those that a load has not found.
    std::array<std::unordered_map<std::uint64_t, std::uint32_t>, 2> numbers_;
};

}  // namespace throng::godot
