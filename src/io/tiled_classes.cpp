#include "tiled_classes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/spelling.hpp"
#include "text_file.hpp"
#include "unicode.hpp"

namespace throng::io::tiled {
namespace {

namespace fs = std::filesystem;

/// Of an array of scalars, which `parse_json` gives with a comma after each.
std::vector<std::string_view> entries_of(std::string_view list) {
    std::vector<std::string_view> entries;
    while (!list.empty()) entries.push_back(take_until(list, ','));
    return entries;
}

Element parse_project(const fs::path& file) {
    constexpr std::size_t most_megabytes = 16;
    return parse_json(read_text(file, most_megabytes), file);
}

std::vector<fs::path> projects_in(const fs::path& folder) {
    std::vector<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().extension() == ".tiled-project" && entry->is_regular_file(error)) {
            found.push_back(entry->path());
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace

CustomTypes::CustomTypes(fs::path map, const fs::path& project, std::vector<std::string>& warnings)
    : map_(std::move(map)), warnings_(warnings), has_searched_(!project.empty()) {
    if (has_searched_) read(project);
}

bool CustomTypes::has_project() {
    if (!std::exchange(has_searched_, true)) search();
    return !file_.empty();
}

/// The nearest project, in the map's folder or above it, that lists a folder with the map in it.
void CustomTypes::search() {
    std::error_code ignored;
    const fs::path own = fs::weakly_canonical(fs::absolute(map_, ignored), ignored).parent_path();
    for (fs::path folder = own;; folder = folder.parent_path()) {
        std::vector<fs::path> found = projects_in(folder);
        if (folder != own)
            std::erase_if(found, [&](const fs::path& file) { return !covers_map(file); });
        if (found.size() == 1) return read(found.front());
        if (!found.empty()) {
            return warnings_.push_back(Location{&map_}.say(fmt::format(
                "both {} and {} may be its Tiled project, so neither is read; name one with "
                "--project ('project' in a scenario)",
                found[0].string(), found[1].string())));
        }
        if (!folder.has_relative_path()) return;
    }
}

bool CustomTypes::covers_map(const fs::path& file) {
    const Result<Element> project = catching([&] { return parse_project(file); });
    if (!project) {
        warnings_.push_back(project.error().message);
        return false;
    }
    return std::ranges::any_of(entries_of(project->text("folders")), [&](std::string_view folder) {
        std::error_code ignored;
        const fs::path way = fs::relative(map_, beside(file, folder), ignored);
        return !way.empty() && *way.begin() != "..";
    });
}

void CustomTypes::read(const fs::path& file) {
    file_ = file;
    root_ = parse_project(file_);
    if (!root_.name.empty()) {
        root_.here.fail("this is not a Tiled project, but a " + excerpt(root_.name));
    }
    for (const Element& type : root_.children) {
        if (type.name == "propertyTypes") types_.emplace(trim(type.text("name")), &type);
    }
}

const Element* CustomTypes::find(std::string_view name, std::string_view type,
                                 std::string_view use) {
    name = trim(name);
    if (name.empty() || !has_project()) return nullptr;
    if (!types_.contains(name)) warn_if_misspelt(name);
    for (auto [entry, end] = types_.equal_range(name); entry != end; ++entry) {
        const Element& found = *entry->second;
        if (fold_word(found.text("type")) != type) continue;
        if (!found.has("useAs") || std::ranges::count(entries_of(found.text("useAs")), use) != 0) {
            return &found;
        }
    }
    return nullptr;
}

void CustomTypes::warn_if_misspelt(std::string_view name) {
    constexpr std::size_t most_checked = 256;
    if (unknown_.size() == most_checked || !unknown_.emplace(name).second) return;
    for (const auto& [known, type] : types_) {
        if (type->properties.empty() ||
            !(fold_word(name) == fold_word(known) || is_one_letter_off(name, known)))
            continue;
        return warnings_.push_back(Location{&map_}.say(
            fmt::format("its project has no class {}, so that gives no defaults; did you mean {}?",
                        excerpt(name), excerpt(known))));
    }
}

const Element* CustomTypes::find_class(std::string_view name, std::string_view use) {
    return find(name, "class", use);
}

std::optional<std::string> CustomTypes::names_in_enum(std::string_view name,
                                                      std::string_view number) {
    const Element* type = find(name, "enum", {});
    const std::optional<std::int64_t> value = parse_integer(trim(number));
    if (type == nullptr || !value || *value < 0) return std::nullopt;
    const std::vector<std::string_view> names = entries_of(type->text("values"));
    if (!type->flag("valuesAsFlags")) {
        if (*value >= std::ssize(names)) return std::nullopt;
        return std::string(names[static_cast<std::size_t>(*value)]);
    }
    std::string chosen;
    for (std::size_t bit = 0; *value >> bit != 0; ++bit) {
        if (bit == names.size()) return std::nullopt;
        if ((*value >> bit & 1) != 0) chosen.append(chosen.empty() ? "" : ",").append(names[bit]);
    }
    return chosen;
}

}  // namespace throng::io::tiled
