// The custom classes and enums of a map, which Tiled keeps in a project file and not in the map.
#pragma once

#include <map>
#include <set>

#include "tiled_element.hpp"

namespace throng::io::tiled {

class CustomTypes {
public:
    /// With `project` empty, the file is looked for when a type is first asked about.
    CustomTypes(std::filesystem::path map, const std::filesystem::path& project,
                std::vector<std::string>& warnings);

    [[nodiscard]] bool has_project();
    /// Its properties are the class's members, with their defaults. `use` is "tile", "object",
    /// "layer" or "property". Null if there is no such class.
    const Element* find_class(std::string_view name, std::string_view use);
    /// What a number of that enum stands for: one name, or for flags several with commas.
    std::optional<std::string> names_in_enum(std::string_view name, std::string_view number);

private:
    void search();
    void read(const std::filesystem::path& file);
    [[nodiscard]] bool covers_map(const std::filesystem::path& file);
    void warn_if_misspelt(std::string_view name);
    const Element* find(std::string_view name, std::string_view type, std::string_view use);

    std::filesystem::path map_;
    std::vector<std::string>& warnings_;
    bool has_searched_ = false;
    std::filesystem::path file_;  ///< Empty if there is none.
    Element root_;
    std::multimap<std::string_view, const Element*> types_;
    std::set<std::string> unknown_;
};

}  // namespace throng::io::tiled
