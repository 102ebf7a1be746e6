// The subcommands of `throng`. Each returns the exit code, or throws BadInput.
#pragma once

#include <cerrno>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "throng/core/result.hpp"

namespace throng::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_unmet = 1;
inline constexpr int exit_bad_input = 2;

class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// For a stream that has just failed.
[[noreturn]] inline void fail_to_write(const std::string& file) {
    throw BadInput(file + ": cannot be written: " + std::generic_category().message(errno));
}

template <class T>
T or_throw(Result<T>&& result) {
    if (!result) throw BadInput(result.error().message);
    return std::move(result).value();
}

struct RunArguments {
    std::string scenario;
    std::optional<std::int64_t> ticks;
    unsigned threads = 0;
    bool json = false;
    bool audit = false;
    std::optional<std::string> events;
    std::optional<std::string> picture;
    std::optional<std::string> trace;
};

struct CheckArguments {
    std::vector<std::string> scenarios;
    unsigned threads = 0;
    bool audit = false;
};

struct PathArguments {
    std::string map;
    std::optional<std::string> from;
    std::optional<std::string> to;
    std::optional<std::string> queries;
    std::optional<std::string> picture;
    bool closest = false;
    bool fast = false;
    bool tiles = false;
    unsigned threads = 0;
    bool json = false;
};

struct MapArguments {
    std::string map;
    bool json = false;
};

int run(const RunArguments& arguments);
int check(const CheckArguments& arguments);
int path(const PathArguments& arguments);
int map(const MapArguments& arguments);

}  // namespace throng::cli
