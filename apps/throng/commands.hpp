// The subcommands of `throng`. Each returns the exit code, or throws BadInput.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "throng/core/position.hpp"
#include "throng/core/result.hpp"
#include "throng/nav/layout.hpp"

namespace throng::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_unmet = 1;
inline constexpr int exit_bad_input = 2;

class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// For a stream that has just failed.
inline std::string cannot_be_written(const std::string& file) {
    const int cause = errno;
    return file + ": cannot be written: " + std::generic_category().message(cause);
}

[[noreturn]] inline void fail_to_write(const std::string& file) {
    throw BadInput(cannot_be_written(file));
}

/// Unlike `fmt::print`, it does not throw if standard error has gone, as with a closed terminal.
inline void print_to_stderr(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

inline void complain(const std::string& text) {
    print_to_stderr("throng: " + text + '\n');
}

inline void warn(const std::string& text) {
    complain("warning: " + text);
}

template <class T>
T or_throw(Result<T>&& result) {
    if (!result) throw BadInput(result.error().message);
    return std::move(result).value();
}

/// Of "X,Y" or "X,Y,Z".
std::optional<Position> parse_position(std::string_view text);

struct RunArguments {
    std::string scenario;
    std::optional<std::int64_t> ticks;
    unsigned threads = 0;
    bool json = false;
    bool audit = false;
    std::optional<std::string> events;
    std::optional<std::string> picture;
    std::optional<std::string> trace;
    std::optional<std::string> save;
    std::optional<std::int64_t> autosave;
    std::optional<std::string> record;
    std::int64_t hash_every = 0;
    std::optional<std::string> scripts;
    std::vector<std::string> explain;
};

struct ReplayArguments {
    std::string file;
    std::optional<std::string> other;
    std::optional<std::int64_t> ticks;
    std::optional<std::string> save;
    unsigned threads = 0;
};

struct CheckArguments {
    std::vector<std::string> scenarios;
    unsigned threads = 0;
    bool audit = false;
};

struct ViewArguments {
    std::string scenario;
    unsigned threads = 0;
    double speed = 1;
    std::string overlay = "none";
    std::optional<std::string> select;
    std::string save = "quick.save";
    std::optional<std::string> record;
    std::int64_t hash_every = 0;
    std::optional<std::int64_t> frames;
    std::optional<std::string> screenshot;
};

/// A map file or a scenario, and who moves on it.
struct MapSource {
    std::string file;
    std::optional<std::string> mover;
    std::optional<int> neighbours;
    nav::Stagger stagger = nav::Stagger::none;
    std::vector<std::string> walls;
    std::vector<std::string> wall_properties;
    std::optional<std::string> cost_property;
    std::string project;
};

/// What leads a unit that walks its path a step at a time.
enum class Guide : std::uint8_t { none, field, pursuit, service };

struct PathArguments {
    MapSource map;
    std::optional<std::string> from;
    std::optional<std::string> to;
    std::optional<std::string> queries;
    std::optional<std::string> picture;
    bool closest = false;
    bool fast = false;
    bool beside = false;
    std::int32_t range = 0;
    nav::Sight sight = nav::Sight::no_walls;
    bool away = false;
    std::vector<std::string> extra_costs;
    Guide guide = Guide::none;
    std::vector<std::string> edits;
    bool reloads = false;
    bool tiles = false;
    unsigned threads = 0;
    bool json = false;
};

struct MapArguments {
    MapSource map;
    bool json = false;
};

int run(const RunArguments& arguments);
int check(const CheckArguments& arguments);
int replay(const ReplayArguments& arguments);
int view(const ViewArguments& arguments);
int path(const PathArguments& arguments);
int map(const MapArguments& arguments);
int print_reference();

}  // namespace throng::cli
