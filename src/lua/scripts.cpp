#include "throng/lua/scripts.hpp"

#include <algorithm>

#include "thread.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::lua {
namespace {

/// On the file's first line, so that the lines keep their numbers. Each run brings its own globals.
constexpr std::string_view preamble = "local _ENV = ...; ";

const std::shared_ptr<Machine>& machine_for(Library& library, minds::Who who) {
    std::shared_ptr<Machine>& machine = library.machines[who % minds::groups];
    if (!machine) {
        machine = std::allocate_shared<Machine>(
            std::pmr::polymorphic_allocator<>(library.options.memory), library);
    }
    return machine;
}

/// With each line ending in a newline alone, so that a version does not depend on the editor.
std::string text_of(std::string_view source) {
    if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
    std::string text(preamble);
    if (source.starts_with("#!")) text += "--";
    for (std::size_t i = 0; i < source.size(); ++i) {
        if (!source.substr(i).starts_with("\r\n")) text += source[i];
    }
    return text;
}

class LuaProgram final : public minds::Program {
public:
    LuaProgram(std::shared_ptr<Library> library, std::size_t file, std::string_view function)
        : library_(std::move(library)),
          file_(file),
          function_(function),
          name_(library_->files[file].name + (function.empty() ? "" : ":") + function_) {}

    [[nodiscard]] std::string_view name() const override { return name_; }

    [[nodiscard]] std::uint64_t version() const override {
        const File& file = library_->files[file_];
        return file.may_require ? library_->hash : file.hash;
    }

    [[nodiscard]] std::shared_ptr<minds::Process> start(minds::Who who,
                                                        Memory* memory) const override {
        return std::allocate_shared<Thread>(std::pmr::polymorphic_allocator<>(memory),
                                            machine_for(*library_, who), file_, function_);
    }

private:
    std::shared_ptr<Library> library_;
    std::size_t file_;
    std::string function_;
    std::string name_;
};

}  // namespace

Scripts::Scripts(const ScriptsOptions& options) {
    constexpr std::size_t least_limit = 65'536;
    constexpr std::size_t most_limit = std::numeric_limits<std::size_t>::max() / 4;
    Memory* memory = detail::or_default(options.memory);
    library_ = std::allocate_shared<Library>(
        std::pmr::polymorphic_allocator<>(memory),
        ScriptsOptions{std::clamp(options.memory_limit, least_limit, most_limit), memory});
}

Result<> Scripts::load(std::string_view name, std::string_view source) {
    constexpr std::size_t longest_source = 1U << 20U;
    if (name.empty()) return detail::invalid("file", "a script needs a name");
    if (source.size() > longest_source) {
        return Error{ErrorCode::limit, std::string(name) + ": a script has at most 1 MB", "source"};
    }
    if (source.starts_with(LUA_SIGNATURE)) {
        return detail::invalid(
            "source", std::string(name) + ": this is bytecode; only source text is allowed");
    }
    File file{std::string(name), text_of(source)};
    file.hash = detail::hash_of(name, std::string_view(file.text));
    file.may_require = source.find("require") != std::string_view::npos;

    Library& library = *library_;
    Machine& machine = *machine_for(library, 0);
    Result<> valid;
    if (!Machine::compile(machine.main, file)) {
        const std::string message(text_at(machine.main, -1));
        const bool has_place = message.find(':') != std::string::npos;
        valid = detail::invalid("source", has_place ? message : file.name + ": " + message);
    }
    lua_pop(machine.main, 1);
    machine.collect();
    THRONG_TRY(valid);

    library.hash += file.hash;
    if (const auto known = library.indices.find(name); known != library.indices.end()) {
        File& old = library.files[known->second];
        library.hash -= std::exchange(old.hash, file.hash);
        old.text = std::move(file.text);
        old.may_require = file.may_require;
    } else {
        const File& added = library.files.emplace_back(std::move(file));
        library.indices.emplace(added.name, library.files.size() - 1);
    }
    return {};
}

Result<std::shared_ptr<const minds::Program>> Scripts::program(std::string_view file,
                                                               std::string_view function) {
    const auto found = library_->indices.find(file);
    if (found == library_->indices.end()) {
        std::vector<std::string_view> names;
        for (const File& known : library_->files) names.emplace_back(known.name);
        return Error{
            ErrorCode::not_found,
            "no script " + detail::in_quotes(file) + " has been loaded" + suggestion(file, names),
            "file"};
    }
    // Only running it can tell for sure, which may be an hour into the game.
    const File& source = library_->files[found->second];
    if (source.text.find(function, preamble.size()) == std::string::npos) {
        return Error{ErrorCode::not_found,
                     source.name + " has no function " + detail::in_quotes(function), "function"};
    }
    return {std::allocate_shared<LuaProgram>(
        std::pmr::polymorphic_allocator<>(library_->options.memory), library_, found->second,
        function)};
}

}  // namespace throng::lua
