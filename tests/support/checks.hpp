// Assertions on Results, and readable output for Throng's values.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <ostream>
#include <string_view>

#include "throng/core/position.hpp"
#include "throng/core/random.hpp"
#include "throng/core/result.hpp"

namespace throng {

inline std::ostream& operator<<(std::ostream& out, Position position) {
    return out << to_string(position);
}

template <class T>
testing::AssertionResult succeeds(const Result<T>& result) {
    if (result) return testing::AssertionSuccess();
    return testing::AssertionFailure() << result.error().message;
}

template <class T>
testing::AssertionResult fails_with(const Result<T>& result, std::string_view part) {
    if (result) return testing::AssertionFailure() << "it succeeded, but should say: " << part;
    if (result.error().message.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << result.error().message << "\" lacks: " << part;
}

/// How many to try. Emulators and sanitizers are ten times slower, so CI gives them fewer.
inline std::uint64_t seeds(std::uint64_t usual) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes the environment.
    static const bool few = std::getenv("THRONG_FEW_SEEDS") != nullptr;
    return few ? (usual + 3) / 4 : usual;
}

/// Uniform in [min, max].
inline int pick(Random& random, int min, int max) {
    return min + static_cast<int>(random.below(static_cast<std::uint32_t>(max - min + 1)));
}

inline bool chance(Random& random, int percent) {
    return pick(random, 1, 100) <= percent;
}

template <class Range>
auto& any_of(Random& random, Range& range) {
    return *std::next(range.begin(), random.below(static_cast<std::uint32_t>(range.size())));
}

}  // namespace throng
