// Typed access to TOML, where every failure names its line and no key goes unnoticed.
#pragma once

#include <toml++/toml.h>

#include <initializer_list>
#include <limits>
#include <span>
#include <vector>

#include "source.hpp"

namespace throng::io {

toml::table parse_toml(const std::filesystem::path& file);

/// The value of a key.
class Value {
public:
    Value(const toml::node& node, std::string key, const std::filesystem::path& file)
        : node_(&node), key_(std::move(key)), file_(&file) {}

    [[nodiscard]] const toml::node& node() const { return *node_; }
    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] Location location() const { return {file_, node_->source().begin.line}; }
    /// "'key' must be `wanted`, not a ...".
    [[noreturn]] void reject(std::string_view wanted) const;

    /// 60.0 counts as 60.
    [[nodiscard]] std::int64_t integer(
        std::int64_t min = std::numeric_limits<std::int64_t>::min(),
        std::int64_t max = std::numeric_limits<std::int64_t>::max()) const;
    [[nodiscard]] std::int32_t integer32() const;
    /// Not empty.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<std::string> texts() const;
    [[nodiscard]] std::vector<Value> elements(std::string_view wanted) const;
    /// Of a table, in file order. Each has its own key.
    [[nodiscard]] std::vector<Value> members(std::string_view wanted) const;

private:
    const toml::node* node_;
    std::string key_;
    const std::filesystem::path* file_;
};

/// A table whose keys are all among those that its reader knows.
class Table {
public:
    /// `title` is how messages name it.
    Table(const Value& value, std::string title, std::span<const std::string_view> keys);

    [[nodiscard]] std::optional<Value> find(std::string_view key) const;
    [[nodiscard]] Value require(std::string_view key) const;
    [[nodiscard]] std::span<const Value> members() const { return members_; }
    [[nodiscard]] Location location() const { return location_; }

    /// Sets `out` if the key is there.
    void read(std::string_view key, std::int64_t& out) const;
    void read(std::string_view key, std::int32_t& out) const;
    void read(std::string_view key, std::string& out) const;
    template <class T>
    void read(std::string_view key, std::optional<T>& out) const {
        if (find(key)) read(key, out.emplace());
    }

private:
    Location location_;
    std::string title_;
    std::vector<Value> members_;
};

}  // namespace throng::io
