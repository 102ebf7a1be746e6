#include "record.hpp"

#include "throng/core/suggestion.hpp"

namespace throng::bindings {

bool Record::open(const char* key) {
    asked_.emplace_back(key);
    const auto found = values_.find(key);
    if (found != values_.end()) rest_ = found->second;
    return found != values_.end();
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

std::int64_t Record::take_number(std::int64_t least, std::int64_t most) {
    const auto* number = rest_.empty() ? nullptr : std::get_if<std::int64_t>(rest_.data());
    if (number == nullptr) fail(rest_.empty() ? "lacks a number" : "has a text for a number");
    if (*number < least || *number > most) {
        fail("has " + std::to_string(*number) + ", which is not from " + std::to_string(least) +
             " to " + std::to_string(most));
    }
    rest_ = rest_.subspan(1);
    return *number;
}

void Record::take(std::string& text) {
    const auto* given = rest_.empty() ? nullptr : std::get_if<std::string>(rest_.data());
    if (given == nullptr) fail(rest_.empty() ? "lacks a text" : "has a number for a text");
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

void Record::take(Position& at) {
    constexpr std::int64_t far = 1 << 30;
    at.x = static_cast<std::int32_t>(take_number(-far, far) - origin_.x);
    at.y = static_cast<std::int32_t>(take_number(-far, far) - origin_.y);
    if (!rest_.empty()) take(at.z);
}

void Record::take(colony::Rectangle& area) {
    const std::span<const Datum> size = rest_.subspan(std::min<std::size_t>(rest_.size(), 2));
    rest_ = rest_.first(rest_.size() - size.size());
    Position corner;
    take(corner);
    area = {corner.x, corner.y};
    rest_ = size;
    take(area.width);
    take(area.height);
}

void Record::take(colony::Amount& amount) {
    take(amount.kind);
    take(amount.quantity);
}

void Record::take(colony::Skill& skill) {
    take(skill.type);
    take(skill.level);
}

void Record::take(nav::Tile& tile) {
    if (!rest_.empty() && std::holds_alternative<std::string>(rest_.front())) {
        tile = take_word({"#", "."}) == 0 ? nav::wall : nav::ground;
        return;
    }
    take(tile.cost);
    if (!rest_.empty()) take(tile.ladder);
    if (!rest_.empty()) take(tile.surface);
}

void Record::take(Mover& mover) {
    mover = static_cast<Mover>(take_number(0, nav::max_movers - 1));
}

void Record::take(jobs::Prefer& prefer) {
    prefer = static_cast<jobs::Prefer>(take_word({"nearest", "furthest", "shortest_trip"}));
}

void Record::take(jobs::Matching& matching) {
    matching = static_cast<jobs::Matching>(take_word({"nearest_first", "least_walking"}));
}

}  // namespace throng::bindings
