#include "throng/io/script_files.hpp"

#include <fmt/format.h>

#include "game_bytes.hpp"
#include "graph_json.hpp"
#include "text_file.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::io {
namespace {

Result<std::string> read_script(const std::filesystem::path& file) {
    constexpr std::size_t most_megabytes = 16;
    return catching([&] {
        const std::string text = read_text(file, most_megabytes);
        require_utf8(text, file);
        return tidy_script(text);
    });
}

Result<> check_script_name(const std::string& name, bool has_lua) {
    const std::string extension = extension_of(name);
    if (extension == ".json" || (extension == ".lua" && has_lua)) return {};
    return detail::invalid(
        "name", name + (extension == ".lua" ? ": this program has given its ScriptFiles no Lua"
                                            : ": a script's name ends in .lua or .json"));
}

}  // namespace

std::string tidy_script(std::string_view text) {
    // In one of Lua's long strings, the blanks at the end of a line count.
    const bool keeps_blanks =
        text.find("[[") != std::string_view::npos || text.find("[=") != std::string_view::npos;
    std::string tidy;
    for (text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1); !text.empty();) {
        const std::string_view line = take_until(text, '\n');
        tidy.append(line.substr(0, line.find_last_not_of(keeps_blanks ? "\r" : " \t\r") + 1))
            .push_back('\n');
    }
    return tidy;
}

Result<bool> ScriptFiles::put(const std::string& name, std::string text) {
    THRONG_TRY(check_script_name(name, lua_ != nullptr));
    const auto known = files_.find(name);
    if (known != files_.end() && known->second.text == text) return false;
    if (extension_of(name) == ".lua") {
        THRONG_TRY(lua_->load(name, text));
    } else if (const auto graph = catching([&] { return read_graph(text, name); }); !graph) {
        return graph.error();
    } else if (known != files_.end()) {
        THRONG_TRY(known->second.blocks->replace(*graph));
    } else {
        auto script = minds::Script::create(name, *graph);
        if (!script) return script.error();
        files_[name].blocks = *std::move(script);
    }
    files_[name].text = std::move(text);
    ++changes_;
    return true;
}

Result<> ScriptFiles::load(const std::filesystem::path& folder, const std::string& name) {
    THRONG_TRY(check_script_name(name, lua_ != nullptr));
    const std::filesystem::path path = within(folder, name);
    THRONG_TRY(put_file(name, path));
    files_[name].path = path;
    return {};
}

Result<bool> ScriptFiles::put_file(const std::string& name, const std::filesystem::path& path) {
    Result<std::string> text = read_script(path);
    if (!text) return text.error();
    const auto known = files_.find(name);
    if (known != files_.end() && tidy_script(known->second.text) == *text) return false;
    return put(name, *std::move(text));
}

Result<std::shared_ptr<const minds::Program>> ScriptFiles::program(const std::string& name,
                                                                   std::string_view function) {
    const auto found = files_.find(name);
    if (found == files_.end()) {
        return Error{ErrorCode::not_found, fmt::format("no script '{}' has been loaded", name),
                     "name"};
    }
    if (!found->second.blocks) return lua_->program(name, function);
    if (function.empty()) return {found->second.blocks};
    return detail::invalid("function",
                           fmt::format("{} is made of blocks, and has no functions", name));
}

Result<std::vector<std::string>> ScriptFiles::update_from(const std::filesystem::path& folder) {
    std::vector<std::string> changed;
    for (const auto& [name, file] : files_) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(within(folder, name), ignored)) continue;
        const std::size_t before = changes_;
        THRONG_TRY(load(folder, name));
        if (changes_ != before) changed.push_back(name);
    }
    return changed;
}

Result<std::size_t> ScriptFiles::reload() {
    std::size_t count = 0;
    std::optional<Error> errors;
    for (const auto& [name, file] : files_) {
        if (file.path.empty()) continue;
        const Result<bool> changed = put_file(name, file.path);
        if (changed) {
            count += std::size_t{*changed};
        } else if (errors) {
            errors->message += "\n" + changed.error().message;
        } else {
            errors = changed.error();
        }
    }
    return errors ? Result<std::size_t>(*errors) : count;
}

}  // namespace throng::io
