// Typed access to TOML, where every failure names its line and no key goes unnoticed.
#pragma once

#include <toml++/toml.h>

#include <initializer_list>
#include <limits>
#include <span>
#include <vector>

#include "source.hpp"
#include "throng/nav/map.hpp"

namespace throng::io {

toml::table parse_toml(std::string_view text, const std::filesystem::path& file);

/// The value of a key.
class Value {
public:
    /// With `line`, it was not parsed from that file, and all of it counts as being there.
    Value(const toml::node& node, std::string key, const std::filesystem::path& file,
          std::int64_t line = 0)
        : node_(&node), key_(std::move(key)), file_(&file), line_(line) {}

    [[nodiscard]] const toml::node& node() const { return *node_; }
    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] Location location() const {
        return {file_, line_ != 0 ? line_ : node_->source().begin.line};
    }
    /// "'key' must be `wanted`, not a ...".
    [[noreturn]] void reject(std::string_view wanted) const;

    /// 60.0 counts as 60.
    [[nodiscard]] std::int64_t integer(
        std::int64_t min = std::numeric_limits<std::int64_t>::min(),
        std::int64_t max = std::numeric_limits<std::int64_t>::max()) const;
    [[nodiscard]] std::int32_t integer32() const;
    [[nodiscard]] std::uint8_t byte(std::uint8_t min) const {
        return static_cast<std::uint8_t>(integer(min, 255));
    }
    /// Returns the ground that has this cost, which may be a fraction.
    [[nodiscard]] nav::Tile ground() const;
    [[nodiscard]] bool flag() const;
    /// Not empty.
    [[nodiscard]] std::string text() const;
    /// The name of a file, with forward slashes.
    [[nodiscard]] std::string file_name() const;
    [[nodiscard]] std::vector<std::string> texts() const;
    [[nodiscard]] std::vector<Value> elements(std::string_view wanted) const;
    /// Of a table, in file order. Each has its own key.
    [[nodiscard]] std::vector<Value> members(std::string_view wanted) const;

private:
    const toml::node* node_;
    std::string key_;
    const std::filesystem::path* file_;
    std::int64_t line_;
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
    void read(std::string_view key, bool& out) const;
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
