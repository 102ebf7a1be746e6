#include "ai/mind_memory.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

constexpr std::size_t longest_text = 256;
constexpr std::size_t most_memory = 4096;

/// Where a key's entry is, or would go.
struct MemoryEntry {
    std::size_t start = 0;
    std::size_t size = 0;
    minds::Value value{};
};

MemoryEntry find_entry(std::string_view memory, std::string_view key) {
    for (std::string_view rest = memory; !rest.empty();) {
        const std::size_t start = memory.size() - rest.size();
        const minds::Value name = minds::unpack(rest);
        const minds::Value value = minds::unpack(rest);
        if (name == minds::Value{key}) return {start, memory.size() - rest.size() - start, value};
        if (name > minds::Value{key}) return {start};
    }
    return {memory.size()};
}

}  // namespace

Result<> check_text(std::string_view field, std::string_view text) {
    if (text.size() <= longest_text) return {};
    return Error{
        ErrorCode::limit,
        detail::in_quotes(field) + " has more than " + std::to_string(longest_text) + " bytes",
        std::string(field)};
}

minds::Value view_of(const ScriptValue& owned) {
    return std::visit([](const auto& value) { return minds::Value(value); }, owned);
}

ScriptValue copy_of(const minds::Value& value) {
    if (const auto* text = std::get_if<std::string_view>(&value)) return std::string(*text);
    if (const auto* number = std::get_if<std::int64_t>(&value)) return *number;
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    return {};
}

minds::Value recall(const Mind& mind, std::string_view key) {
    return find_entry(mind.memory, key).value;
}

Result<> remember(Mind& mind, std::string_view key, const minds::Value& value) {
    std::pmr::string& memory = mind.memory;
    const MemoryEntry old = find_entry(memory, key);
    const std::size_t before = memory.size();
    if (value != minds::Value{}) {
        minds::pack(memory, key);
        minds::pack(memory, value);
    }
    if (memory.size() - old.size > most_memory) {
        memory.resize(before);
        return Error{ErrorCode::limit,
                     "a worker's memory holds at most " + std::to_string(most_memory) + " bytes"};
    }
    const auto at = [&](std::size_t index) {
        return memory.begin() + static_cast<std::ptrdiff_t>(index);
    };
    std::rotate(at(old.start + old.size), at(before), memory.end());
    memory.erase(old.start, old.size);
    return {};
}

void write_letter(std::pmr::string& letter, std::uint64_t sender,
                  std::span<const minds::Value> values) {
    letter.clear();
    minds::pack(letter, static_cast<std::int64_t>(sender));
    for (std::size_t i = 0; i < values_per_letter; ++i) {
        minds::pack(letter, i < values.size() ? values[i] : minds::Value{});
    }
}

}  // namespace throng::colony
