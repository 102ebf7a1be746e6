#include "record.hpp"

#include "throng/core/suggestion.hpp"

namespace throng::bindings {

bool Record::open(const char* key) {
    asked_.emplace_back(key);
    const auto found = values_.find(key);
    if (found == values_.end()) return false;
    std::erase_if(found->second,
                  [](const Datum& datum) { return std::holds_alternative<Bracket>(datum); });
    rest_ = found->second;
    return true;
}

void Record::check_brackets() const {
    constexpr int deepest = 8;
    for (const auto& [key, data] : values_) {
        int depth = 0;
        for (const Datum& datum : data) {
            const auto* bracket = std::get_if<Bracket>(&datum);
            if (bracket == nullptr) continue;
            depth += *bracket == Bracket::open ? 1 : -1;
            if (depth == deepest) refuse("'" + key + "' is nested too deeply");
            if (depth < 0) refuse("'" + key + "' closes a list that is not open");
        }
        if (depth != 0) refuse("'" + key + "' leaves a list open");
    }
}

void Record::finish(std::string_view what) const {
    for (const auto& [key, data] : values_) {
        if (std::ranges::count(asked_, key) == 0)
            refuse(std::string(what) + " has no key '" + key + "'" + suggestion(key, asked_));
    }
}

void Record::fail(const std::string& why) const {
    refuse("'" + std::string(asked_.back()) + "' " + why);
}

void Record::fail_for_want_of(const std::string& wanted) const {
    if (rest_.empty()) fail("lacks " + wanted);
    if (std::holds_alternative<bool>(rest_.front())) fail("has a flag for " + wanted);
    fail((std::holds_alternative<std::string>(rest_.front()) ? "has a text for "
                                                             : "has a number for ") +
         wanted);
}

std::int64_t Record::take_number(std::int64_t least, std::int64_t most) {
    const auto* number = rest_.empty() ? nullptr : std::get_if<std::int64_t>(rest_.data());
    if (number == nullptr) fail_for_want_of("a number");
    if (*number < least || *number > most) {
        fail("has " + std::to_string(*number) + ", which is not from " + std::to_string(least) +
             " to " + std::to_string(most));
    }
    rest_ = rest_.subspan(1);
    return *number;
}

void Record::take(bool& flag) {
    if (const auto* given = rest_.empty() ? nullptr : std::get_if<bool>(rest_.data())) {
        flag = *given;
        rest_ = rest_.subspan(1);
    } else {
        flag = take_number(0, 1) == 1;
    }
}

void Record::take(std::string& text) {
    const auto* given = rest_.empty() ? nullptr : std::get_if<std::string>(rest_.data());
    if (given == nullptr) fail_for_want_of("a text");
    text = *given;
    rest_ = rest_.subspan(1);
}

std::size_t Record::take_word(std::initializer_list<std::string_view> words) {
    std::string word;
    take(word);
    if (const auto* found = std::ranges::find(words, word); found != words.end())
        return found - words.begin();
    std::string choices;
    for (const std::string_view choice : words) choices.append(" '").append(choice).append("'");
    fail("is '" + word + "', but must be one of" + choices);
}

void Record::take(NamedRates& named) {
    take(named.name);
    // A text with a number after it is a job type. Any other begins the next name's rates.
    while (named.rates.empty() ||
           (rest_.size() > 1 && std::holds_alternative<std::int64_t>(rest_[1]))) {
        colony::Rate& rate = named.rates.emplace_back();
        take(rate.type);
        take(rate.percent);
    }
}

void Record::take(colony::Amount& amount) {
    take(amount.kind);
    take(amount.quantity);
}

void Record::take(jobs::Matching& matching) {
    matching = static_cast<jobs::Matching>(take_word({"nearest_first", "least_walking"}));
}

}  // namespace throng::bindings
