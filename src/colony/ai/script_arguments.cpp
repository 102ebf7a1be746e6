#include "ai/script_arguments.hpp"

#include "ai/mind_memory.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {

bool Arguments::has_more() const {
    return mistake_.empty() && std::ranges::count(rest_, minds::Value{}) != std::ssize(rest_);
}

bool Arguments::is_number_next() const {
    return !rest_.empty() && std::holds_alternative<std::int64_t>(rest_.front());
}

minds::Value Arguments::value(std::string_view name) {
    if (rest_.empty()) return {};
    const minds::Value next = std::exchange(rest_, rest_.subspan(1)).front();
    if (const auto* text = std::get_if<std::string_view>(&next)) expect(check_text(name, *text));
    return next;
}

std::int64_t Arguments::number(std::string_view name, std::int64_t min, std::int64_t max) {
    const minds::Value next = value(name);
    const auto* number = std::get_if<std::int64_t>(&next);
    if (number == nullptr) {
        reject(name, next, "a number");
        return min;
    }
    expect(detail::check_range(name, *number, min, max));
    return std::clamp(*number, min, max);
}

std::int32_t Arguments::coordinate(std::string_view name) {
    return static_cast<std::int32_t>(number(name, -jobs::max_coordinate, jobs::max_coordinate));
}

std::string_view Arguments::text(std::string_view name) {
    const minds::Value next = value(name);
    if (const auto* text = std::get_if<std::string_view>(&next)) return *text;
    reject(name, next, "a string");
    return {};
}

Position Arguments::position() {
    return {coordinate("x"), coordinate("y"), has_more() ? coordinate("z") : level_};
}

std::string_view Arguments::kind() {
    const std::string_view name = text("kind");
    if (mistake_.empty()) expect(catalog_.check_known("kind", name));
    return name;
}

Slot Arguments::need() {
    const std::string_view name = text("need");
    const Slot need = needs_.find(name);
    if (need == no_slot) expect(needs_.unknown("need", "need", name));
    return need;
}

Slot Arguments::worker() {
    if (is_number_next()) {
        const auto id = static_cast<std::uint64_t>(
            number("worker", 0, std::numeric_limits<std::int64_t>::max()));
        return workers_.ids.find(id);
    }
    const Names& names = workers_.names.names();
    const std::string_view name = text("worker");
    const Slot known = names.find(name);
    if (known != no_slot) return workers_.names[known].worker;
    if (mistake_.empty()) expect(names.unknown("worker", "worker", name));
    return no_slot;
}

void Arguments::expect(const Result<>& valid) {
    if (!valid && mistake_.empty()) mistake_ = valid.error().message;
}

bool Arguments::is_valid() {
    if (has_more()) mistake_ = "it has too many arguments";
    return mistake_.empty();
}

void Arguments::reject(std::string_view name, const minds::Value& given, const char* wanted) {
    constexpr std::array<const char*, 4> types{"missing", "a boolean", "a number", "a string"};
    expect(detail::invalid(name, detail::in_quotes(name) + " must be " + wanted + ", but is " +
                                     types.at(given.index())));
}

}  // namespace throng::colony
