#include "commands/member_reader.hpp"
#include <algorithm>
#include <array>
#include <limits>
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::in_quotes;

std::string_view describe_type(const Data& data) {
    if (const auto* other = std::get_if<Data::Other>(&data.value)) return other->what;
    constexpr std::array<std::string_view, 5> names{"a whole number", "true or false", "a string",
                                                    "an array", "a table"};
    return names.at(data.value.index());
}

class MemberReader {
public:
    MemberReader(const Field& field, const Data& data, const ReadOptions& options)
        : field_(field), data_(data), options_(options) {}

    template <class T>
    Result<> operator()(T* member) const {
        return read(data_, *member);
    }

    Result<> operator()(LevelMember member) const {
        return read_number(data_, member.level->emplace(), 0, nav::max_levels - 1);
    }

    Result<> operator()(RankedMember member) const {
        const auto* maybe = std::get_if<1>(&member.names);
        std::vector<std::string>& names =
            maybe != nullptr ? (*maybe)->emplace() : *std::get<0>(member.names);
        std::uint16_t rank = 0;
        bool is_nested = false;
        THRONG_TRY(for_each(data_, R"(an array of names, like ["mine"])", [&](const Data& entry) {
            const bool has_equals = std::holds_alternative<Data::List>(entry.value);
            Result<> valid = has_equals ? read(entry, names) : read(entry, names.emplace_back());
            member.ranks->resize(names.size(), rank++);
            is_nested = is_nested || has_equals;
            return valid;
        }));
        if (!is_nested) member.ranks->clear();
        return {};
    }

    Result<> operator()(WordMember member) const {
        std::string word;
        THRONG_TRY(read(data_, word));
        const auto found = std::ranges::find(member.words, word);
        *member.index = static_cast<unsigned char>(found - member.words.begin());
        if (found != member.words.end()) return {};
        std::string choices;
        for (const std::string_view& choice : member.words) {
            if (!choices.empty()) choices += &choice == &member.words.back() ? " or " : ", ";
            choices += in_quotes(choice);
        }
        return fault("is " + in_quotes(word) + ", but must be " + choices);
    }

    Result<> operator()(MoversMember member) const {
        *member.bits = 0;
        return for_each(data_, R"(an array of movers, like ["walker"])",
                        [&](const Data& entry) -> Result<> {
                            Mover mover{};
                            THRONG_TRY(read(entry, mover));
                            *member.bits |= 1U << static_cast<unsigned>(mover);
                            return {};
                        });
    }

private:
    [[nodiscard]] Error fault(const std::string& why) const {
        return detail::invalid(field_.key, in_quotes(field_.key) + " " + why);
    }
    [[nodiscard]] Error mismatch(const Data& data, std::string_view wanted) const {
        return fault("must be " + std::string(wanted) + ", not " +
                     std::string(describe_type(data)));
    }
    /// Returns the error with the part in its field.
    [[nodiscard]] Error in_part(const Error& error, const std::string& part) const {
        return {error.code, error.message, std::string(field_.key) + "." + part};
    }

    template <class Read>
    [[nodiscard]] Result<> for_each(const Data& data, std::string_view wanted,
                                    Read read_one) const {
        const auto* list = std::get_if<Data::List>(&data.value);
        if (list == nullptr) return mismatch(data, wanted);
        if (list->empty() && !field_.if_empty.empty()) {
            return fault("is empty; leave it out to " + std::string(field_.if_empty));
        }
        for (std::size_t i = 0; i < list->size(); ++i) {
            const Result<> valid = read_one((*list)[i]);
            if (!valid) return in_part(valid.error(), std::to_string(i));
        }
        return {};
    }

    /// A number of 64 unsigned bits takes those of a negative one.
    template <std::integral T>
    [[nodiscard]] Result<> read_number(const Data& data, T& out, std::int64_t min,
                                       std::int64_t max) const {
        const auto* number = std::get_if<std::int64_t>(&data.value);
        if (number == nullptr) return mismatch(data, "a whole number");
        if constexpr (sizeof(T) < sizeof(std::int64_t)) {
            min = std::max<std::int64_t>(min, std::numeric_limits<T>::min());
            max = std::min<std::int64_t>(max, std::numeric_limits<T>::max());
        }
        out = static_cast<T>(*number);
        return detail::check_range(field_.key, *number, min, max);
    }

    template <std::size_t most>
    [[nodiscard]] Result<std::array<std::int32_t, most>> read_numbers(const Data& data,
                                                                      std::size_t least,
                                                                      std::string_view form) const {
        std::vector<std::int32_t> numbers;
        THRONG_TRY(for_each(data, form, [&](const Data& entry) {
            return read_number(entry, numbers.emplace_back(), INT32_MIN, INT32_MAX);
        }));
        if (numbers.size() < least || numbers.size() > most) {
            return fault("must be " + std::string(form) + ", but has " +
                         std::to_string(numbers.size()) + " numbers");
        }
        std::array<std::int32_t, most> all{};
        std::ranges::copy(numbers, all.begin());
        return all;
    }

    template <class Entry, class Number>
    [[nodiscard]] Result<> read_counts(const Data& data, std::string_view wanted,
                                       std::vector<Entry>& out, Number Entry::* count) const {
        const auto* table = std::get_if<Data::Table>(&data.value);
        if (table == nullptr) return mismatch(data, wanted);
        for (const auto& [name, value] : *table) {
            const Field part{.key = name};
            Number& number = out.emplace_back(Entry{name}).*count;
            const Result<> valid = MemberReader(part, value, options_)(&number);
            if (!valid) return in_part(valid.error(), name);
        }
        return {};
    }

    template <std::integral T>
    Result<> read(const Data& data, T& out) const {
        return read_number(data, out, field_.min, field_.max);
    }
    template <class T>
    Result<> read(const Data& data, std::optional<T>& out) const {
        return read(data, out.emplace());
    }
    template <class Tag>
    Result<> read(const Data& data, EntityId<Tag>& out) const {
        return read_number(data, out.value, 1, INT64_MAX);
    }
    template <class Id>
    Result<> read(const Data& data, NameOrId<Id>& out) const {
        if (std::holds_alternative<std::int64_t>(data.value)) return read(data, out.id);
        if (!std::holds_alternative<std::string>(data.value))
            return mismatch(data, "a name in quotes or an id");
        return read(data, static_cast<std::string&>(out));
    }
    template <std::integral T>
    Result<> read(const Data& data, std::vector<T>& out) const {
        if (!out.empty()) return fault("does not go with inner arrays, which give the ranks");
        return for_each(data, "an array of numbers",
                        [&](const Data& entry) { return read(entry, out.emplace_back()); });
    }

    Result<> read(const Data& data, bool& out) const {
        const auto* flag = std::get_if<bool>(&data.value);
        if (flag == nullptr) return mismatch(data, "true or false");
        out = *flag;
        return {};
    }

    Result<> read(const Data& data, std::string& out) const {
        const auto* text = std::get_if<std::string>(&data.value);
        if (text == nullptr) return mismatch(data, "a string in quotes");
        if (text->empty() && !field_.may_be_blank) return fault("has an empty string");
        out = *text;
        return {};
    }

    Result<> read(const Data& data, Position& out) const {
        const auto numbers = read_numbers<3>(data, 2, "[x, y] or [x, y, z]");
        if (!numbers) return numbers.error();
        const auto [x, y, z] = *numbers;
        out = {x, y, z};
        return {};
    }

    Result<> read(const Data& data, Rectangle& out) const {
        const auto numbers = read_numbers<4>(data, 4, "[x, y, width, height]");
        if (!numbers) return numbers.error();
        const auto [x, y, width, height] = *numbers;
        out = {x, y, width, height};
        return {};
    }

    Result<> read(const Data& data, nav::Tile& out) const {
        if (options_.tile_of || std::holds_alternative<std::string>(data.value))
            return read_symbol(data, out);
        if (std::holds_alternative<std::int64_t>(data.value))
            return read_number(data, out.cost, 0, nav::max_cost);
        const auto numbers = read_numbers<4>(
            data, 1, "a symbol, or a cost, a ladder flag, a surface and a discount");
        if (!numbers) return numbers.error();
        const auto [cost, ladder, surface, discount] = *numbers;
        THRONG_TRY(read_number({cost}, out.cost, 0, nav::max_cost));
        THRONG_TRY(read_number({ladder}, out.ladder, 0, 1));
        THRONG_TRY(read_number({discount}, out.discount, 0, 99));
        return read_number({surface}, out.surface, 0, nav::max_surfaces - 1);
    }

    Result<> read_symbol(const Data& data, nav::Tile& out) const {
        std::string symbol;
        THRONG_TRY(read(data, symbol));
        if (options_.tile_of) return take(options_.tile_of(symbol), out);
        const std::optional<nav::Tile> tile =
            symbol.size() == 1 ? built_in_tile(symbol.front()) : std::nullopt;
        if (!tile)
            return fault("is " + in_quotes(symbol) +
                         ", but must be '.', '#', '=', '2' to '9', 'H' or numbers");
        out = *tile;
        return {};
    }

    Result<> read(const Data& data, Mover& out) const {
        if (options_.mover_of) {
            std::string name;
            THRONG_TRY(read(data, name));
            return take(options_.mover_of(name), out);
        }
        std::uint8_t number = 0;
        THRONG_TRY(read_number(data, number, 0, nav::max_movers - 1));
        out = Mover{number};
        return {};
    }

    template <class T>
    Result<> take(const Result<T>& found, T& out) const {
        if (!found)
            return Error{found.error().code, found.error().message, std::string(field_.key)};
        out = *found;
        return {};
    }

    Result<> read(const Data& data, std::vector<std::string>& out) const {
        return for_each(data, R"(an array of strings, like ["a", "b"])",
                        [&](const Data& entry) { return read(entry, out.emplace_back()); });
    }

    Result<> read(const Data& data, JobList& out) const {
        return for_each(data, R"(an array of names or ids, like ["a", 3])", [&](const Data& entry) {
            JobRef job;
            Result<> valid = read(entry, job);
            out.push_back(job);
            return valid;
        });
    }

    Result<> read(const Data& data, std::vector<Rectangle>& out) const {
        constexpr std::string_view form = "an array of areas, like [[0, 0, 8, 8]]";
        return for_each(data, form, [&](const Data& entry) -> Result<> {
            if (!std::holds_alternative<Data::List>(entry.value)) return mismatch(entry, form);
            return read(entry, out.emplace_back());
        });
    }

    Result<> read(const Data& data, std::vector<Amount>& out) const {
        return read_counts(data, "a table of units, like { log = 2 }", out, &Amount::quantity);
    }
    Result<> read(const Data& data, std::vector<Rate>& out) const {
        return read_counts(data, "a table of percents, like { mine = 150 }", out, &Rate::percent);
    }

    Result<> read(const Data& data, std::vector<NeedLevel>& out) const {
        return read_counts(data, "a table of levels, like { hunger = 0 }", out, &NeedLevel::level);
    }

    Result<> read(const Data& data, WorkerList& out) const {
        return for_each(data, R"(an array of names or ids, like ["ada", 3])",
                        [&](const Data& entry) { return read(entry, out.emplace_back()); });
    }

    Result<> read(const Data& data, ScriptValue& out,
                  std::string_view form = "a number, a string, true or false") const {
        return std::visit(
            [&](const auto& value) -> Result<> {
                if constexpr (std::is_constructible_v<ScriptValue, decltype(value)>) {
                    out = ScriptValue(value);
                    return {};
                } else {
                    return mismatch(data, form);
                }
            },
            data.value);
    }

    Result<> read(const Data& data, std::vector<ScriptValue>& out) const {
        constexpr std::string_view form = "an array of numbers, strings, true or false";
        return for_each(data, form,
                        [&](const Data& entry) { return read(entry, out.emplace_back(), form); });
    }

    Result<> read(const Data& data, std::vector<Skill>& out) const {
        return read_counts(data, "a table of levels, like { smith = 5 }", out, &Skill::level);
    }

    const Field& field_;
    const Data& data_;
    const ReadOptions& options_;
};

}  // namespace

Result<> read_member(Member member, const Field& field, const Data& data,
                     const ReadOptions& options) {
    return std::visit(MemberReader(field, data, options), member);
}

}  // namespace throng::colony
