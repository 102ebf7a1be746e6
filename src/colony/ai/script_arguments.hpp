// The arguments of a script's call.
#pragma once

#include "data/workers.hpp"

namespace throng::colony {

/// Takes a call's arguments in order. After a mistake it gives harmless values, so ask `is_valid`
/// before acting on them.
class Arguments {
public:
    /// `level` is the caller's.
    Arguments(const Catalog& catalog, const WorkerStore& workers, const Names& needs,
              std::int32_t level, std::span<const minds::Value> values)
        : catalog_(catalog), workers_(workers), needs_(needs), level_(level), rest_(values) {}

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
    /// By name or id. `no_slot` if it is not in the world.
    Slot worker();
    void skip_rest() { rest_ = {}; }

    void expect(const Result<>& valid);
    /// Call after the last, since one too many is a mistake as well.
    bool is_valid();
    [[nodiscard]] minds::Reply refusal() const { return minds::Reply::refusal(mistake_); }

private:
    void reject(std::string_view name, const minds::Value& given, const char* wanted);

    const Catalog& catalog_;
    const WorkerStore& workers_;
    const Names& needs_;
    std::int32_t level_;
    std::span<const minds::Value> rest_;
    std::string mistake_;
};

}  // namespace throng::colony
