#include "game_bytes.hpp"

#include "throng/core/detail/messages.hpp"
#include "throng/core/detail/save_writer.hpp"

namespace throng::io {

static void fields(auto& archive, Surface& surface) {
    auto symbol = static_cast<std::uint8_t>(surface.symbol);  // A char may be signed or not.
    archive(surface.name, symbol);
    if (surface.symbol != static_cast<char>(symbol)) surface.symbol = static_cast<char>(symbol);
}

namespace {

constexpr std::uint32_t game_format = 1;

detail::SaveWriter encode_game(const colony::Colony& colony, const SaveOptions& options,
                               detail::SaveTime time) {
    detail::SaveWriter out("game", game_format, time, std::pmr::new_delete_resource());
    out(options.ticks, options.surfaces, StoredScripts::texts(options.scripts), options.extra);
    out.nest(colony);
    return out;
}

}  // namespace

std::vector<ScriptText> StoredScripts::texts(const ScriptFiles* files) {
    std::vector<ScriptText> all;
    if (files == nullptr) return all;
    for (const auto& [name, file] : files->files_) all.emplace_back(name, file.text);
    return all;
}

Result<> StoredScripts::put(ScriptFiles& files, const ScriptText& script, bool replaces) {
    // Where only blanks differ, the saved text keeps the script's version, and so its actions.
    const auto known = files.files_.find(script.first);
    if (replaces || known == files.files_.end() ||
        tidy_script(known->second.text) == tidy_script(script.second)) {
        THRONG_TRY(files.put(script.first, script.second));
    }
    return {};
}

std::shared_ptr<const minds::Program> StoredScripts::find(ScriptFiles& files,
                                                          std::string_view program) {
    for (const auto& [name, file] : files.files_) {
        if (program != name && !program.starts_with(name + ":")) continue;
        auto found = files.program(name, program.substr(std::min(name.size() + 1, program.size())));
        if (found) return *std::move(found);
    }
    return nullptr;
}

std::string game_to_bytes(const colony::Colony& colony, const SaveOptions& options) {
    return encode_game(colony, options, detail::SaveTime::now).seal();
}

PendingSave begin_game_bytes(const colony::Colony& colony, const SaveOptions& options) {
    return encode_game(colony, options, detail::SaveTime::later).defer();
}

colony::LoadOptions with_scripts(colony::LoadOptions options, ScriptFiles& scripts) {
    options.programs = [&scripts, own = std::move(options.programs)](std::string_view name) {
        const std::shared_ptr<const minds::Program> program = own ? own(name) : nullptr;
        return program ? program : StoredScripts::find(scripts, name);
    };
    return options;
}

Result<SavedGame> game_from_bytes(std::string_view bytes, const colony::LoadOptions& options,
                                  ScriptFiles& scripts, bool replaces_scripts) {
    detail::Reader in(bytes);
    THRONG_TRY(in.open("game", game_format));
    const auto ticks = in.get<colony::Tick>();
    auto surfaces = in.get<std::vector<Surface>>();
    const auto texts = in.get<std::vector<ScriptText>>();
    auto extra = in.get<std::string>();
    const std::string_view saved = in.take_text();
    in.expect(ticks >= 0 && ticks <= colony::max_tick);
    THRONG_TRY(in.close());
    for (const ScriptText& script : texts)
        THRONG_TRY(StoredScripts::put(scripts, script, replaces_scripts));
    Result<colony::Colony> colony = colony::Colony::load(saved, with_scripts(options, scripts));
    if (!colony) return colony.error();
    return SavedGame{*std::move(colony), std::move(surfaces), ticks, std::move(extra)};
}

}  // namespace throng::io
