// Keys with numbers and texts: what a C array, a Lua table or a Godot dictionary is read into.
#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "refusal.hpp"
#include "throng/colony/commands.hpp"

namespace throng::bindings {

/// Marks where an inner list begins or ends. Only commands tell those from a flat one.
enum class Bracket : std::uint8_t { open, close };
using Datum = std::variant<std::int64_t, std::string, Bracket, bool>;

/// A name with one or more pairs of a job type and a percent: "axe", "chop", 100, "hunt", 20.
struct NamedRates {
    std::string name;
    std::vector<colony::Rate> rates;
};

/// Lists and pairs are flat: `needs` is "ore", 2, "coal", 1. What does not fit is a Refusal.
class Record {
public:
    std::vector<Datum>& values(const std::string& key) { return values_[key]; }
    [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }

    [[nodiscard]] const std::map<std::string, std::vector<Datum>>& all() const { return values_; }

    /// Refuses a key whose brackets do not pair up, or are nested too deeply.
    void check_brackets() const;

    /// Leaves `value` alone if there is no such key.
    template <class T>
    Record& operator()(const char* key, T& value) {
        if (!open(key)) return *this;
        take(value);
        if (!rest_.empty()) fail("has too many values");
        return *this;
    }
    /// Refuses a key that nobody has asked for.
    void finish(std::string_view what) const;

private:
    bool open(const char* key);
    [[noreturn]] void fail(const std::string& why) const;
    [[noreturn]] void fail_for_want_of(const std::string& wanted) const;
    std::int64_t take_number(std::int64_t least, std::int64_t most);
    std::size_t take_word(std::initializer_list<std::string_view> words);

    template <std::integral T>
    void take(T& value) {
        constexpr auto most = std::min<std::uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
        value = static_cast<T>(take_number(std::numeric_limits<T>::min(), most));
    }
    template <class T>
    void take(std::optional<T>& value) {
        take(value.emplace());
    }
    template <class First, class Second>
    void take(std::pair<First, Second>& pair) {
        take(pair.first);
        take(pair.second);
    }
    template <class T>
    void take(std::vector<T>& list) {
        while (!rest_.empty()) take(list.emplace_back());
    }
    void take(bool& flag);
    void take(std::string& text);
    void take(NamedRates& named);
    void take(colony::Amount& amount);
    void take(jobs::Matching& matching);

    std::map<std::string, std::vector<Datum>> values_;
    std::vector<std::string_view> asked_;
    std::span<const Datum> rest_;
};

}  // namespace throng::bindings
