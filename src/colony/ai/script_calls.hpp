// What scripts can call. docs/minds.md lists them.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Those that change the world or take time, which come first among a runner's functions.
std::vector<minds::Function> list_requests();
/// Carries one out.
void run_request(World& world, const minds::Outcome& request);

/// Those that are answered at once, while nobody writes the world.
void add_queries(const World& world, std::vector<minds::Function>& functions);

/// Takes a call's arguments in order. After a mistake it gives harmless values, so ask `is_valid`
/// before acting on them.
class Arguments {
public:
    Arguments(const World& world, Slot worker, std::span<const minds::Value> values)
        : world_(world), worker_(worker), rest_(values) {}

    /// Whether another follows that is not nothing.
    [[nodiscard]] bool has_more() const;
    [[nodiscard]] bool is_number_next() const;

    minds::Value value(std::string_view name);
    std::int64_t number(std::string_view name, std::int64_t min, std::int64_t max);
    std::int64_t number_or(std::int64_t missing, std::string_view name, std::int64_t min,
                           std::int64_t max) {
        return has_more() ? number(name, min, max) : missing;
    }
    std::int32_t coordinate(std::string_view name);
    std::string_view text(std::string_view name);
    /// x, y, and z if it is not the worker's own level. It may be off the map.
    Position position();
    /// The name of a kind or a tag.
    std::string_view kind();
    Slot need();
    /// By name or number. `no_slot` if it is not in the world, or by number has no mind.
    Slot worker();
    void skip_rest() { rest_ = {}; }

    void expect(const Result<>& valid);
    /// Call after the last, since one too many is a mistake as well.
    bool is_valid();
    [[nodiscard]] minds::Reply refusal() const { return minds::Reply::refusal(mistake_); }

private:
    void reject(std::string_view name, const minds::Value& given, const char* wanted);

    const World& world_;
    Slot worker_;
    std::span<const minds::Value> rest_;
    std::string mistake_;
};

}  // namespace throng::colony
