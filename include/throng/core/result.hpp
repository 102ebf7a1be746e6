// A value or the reason why there is none. Throng reports every failure this way and throws
// nothing.
//
//     Result<nav::Grid> grid = nav::Grid::create({.size = {64, 64}});
//     if (!grid) return log(grid.error().message);
//     grid->is_open({1, 2});
//
// Taking the value of a failure, or the error of a success, prints the cause and aborts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace throng {

enum class ErrorCode : std::uint8_t {
    invalid_argument,  ///< The input makes no sense.
    not_found,         ///< An id, name or file is not known.
    limit,             ///< A stated limit was passed. The message names it.
    io,                ///< A file could not be read or written.
    inconsistent,      ///< An audit found a broken invariant.
    cancelled,         ///< A task was cancelled, or its scheduler has shut down.
    timeout,           ///< A wait ran out of time.
    failed,            ///< An agent has stopped for an error, or its action threw.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    std::string message{};  ///< One sentence for a person, complete without `field`.
    std::string field{};    ///< The member of the argument that is at fault, if there is one.
};

namespace detail {
/// Prints `message` and aborts. For mistakes in the calling program that no result can report.
[[noreturn]] void misuse(const char* message);
}  // namespace detail

template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    [[nodiscard]] bool has_value() const { return state_.index() == 0; }
    explicit operator bool() const { return has_value(); }

    T& value() & { return checked(*this); }
    const T& value() const& { return checked(*this); }
    T value() && { return std::move(checked(*this)); }
    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T operator*() && { return std::move(value()); }
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }

    [[nodiscard]] const Error& error() const {
        const Error* error = std::get_if<1>(&state_);
        if (error == nullptr) detail::misuse("error() of a Result that holds a value");
        return *error;
    }

private:
    template <class Self>
    static auto& checked(Self& self) {
        auto* value = std::get_if<0>(&self.state_);
        if (value == nullptr) detail::misuse(self.error().message.c_str());
        return *value;
    }

    std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    [[nodiscard]] bool has_value() const { return !error_.has_value(); }
    explicit operator bool() const { return has_value(); }

    /// States that the call cannot have failed.
    void value() const {
        if (error_) detail::misuse(error_->message.c_str());
    }

    [[nodiscard]] const Error& error() const {
        if (!error_) detail::misuse("error() of a Result that holds no error");
        return *error_;
    }

private:
    std::optional<Error> error_;
};

}  // namespace throng
