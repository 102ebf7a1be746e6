#include "throng/io/script_files.hpp"

#include <fmt/format.h>

#include "graph_json.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::io {
namespace {

Result<std::string> read_script(const std::filesystem::path& file) {
    constexpr std::size_t most_megabytes = 16;
    return catching([&] {
        std::string text = read_text(file, most_megabytes);
        require_utf8(text, file);
        return text;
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
    Result<std::string> text = read_script(folder / name);
    if (!text) return text.error();
    THRONG_TRY(put(name, *std::move(text)));
    files_[name].path = folder / name;
    return {};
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
        if (!std::filesystem::is_regular_file(folder / name, ignored)) continue;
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
        Result<std::string> text = read_script(file.path);
        const Result<bool> changed = text ? put(name, *std::move(text)) : text.error();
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
