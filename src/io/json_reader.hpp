// Typed access to JSON. Its parser keeps no lines, so a failure names the place in words.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

#include "text/source.hpp"

namespace throng::io {

/// A syntax error has its line.
nlohmann::json parse_json(std::string_view text, const std::filesystem::path& file);

/// For an exception of the parser.
std::string describe_json_error(const std::exception& error);

class JsonValue {
public:
    /// `title` is how messages name it.
    JsonValue(const nlohmann::json& node, std::string title, const std::filesystem::path& file)
        : node_(&node), title_(std::move(title)), file_(&file) {}

    [[nodiscard]] const nlohmann::json& node() const { return *node_; }
    [[nodiscard]] JsonValue titled(std::string title) const {
        return {*node_, std::move(title), *file_};
    }
    /// `rest` follows its title.
    [[noreturn]] void fail(std::string_view rest) const;
    [[noreturn]] void reject(std::string_view wanted) const;

    /// 60.0 counts as 60.
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<JsonValue> elements() const;

    // Of an object. A null member counts as missing.
    [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
    [[nodiscard]] JsonValue require(std::string_view key) const;
    [[nodiscard]] std::string text_or_empty(std::string_view key) const;
    void allow_only(std::span<const std::string_view> keys) const;

private:
    const nlohmann::json* node_;
    std::string title_;
    const std::filesystem::path* file_;
};

}  // namespace throng::io
