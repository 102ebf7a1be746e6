// Helpers for error messages that name the cause.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "throng/core/result.hpp"

namespace throng::detail {

/// `'name'`. A function named `quoted` would lose to `std::quoted` by argument-dependent lookup.
std::string in_quotes(std::string_view name);

Error invalid(std::string_view field, std::string message);

Error out_of_range(std::string_view field, std::int64_t value, std::int64_t min, std::int64_t max);

inline Result<> check_range(std::string_view field, std::int64_t value, std::int64_t min,
                            std::int64_t max) {
    if (value < min || value > max) return out_of_range(field, value, min, max);
    return {};
}

}  // namespace throng::detail

/// Returns the error of a failed Result from the enclosing function.
#define THRONG_TRY(...)                                                                           \
    do {                                                                                          \
        if (const auto& throng_tried = (__VA_ARGS__); !throng_tried) return throng_tried.error(); \
    } while (false)
