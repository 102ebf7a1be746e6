// Inside a binding an error is thrown, and the function that the host has called catches it.
#pragma once

#include "throng/core/result.hpp"

namespace throng::bindings {

struct Refusal {
    Error error;
};

[[noreturn]] inline void refuse(std::string message) {
    throw Refusal{{ErrorCode::invalid_argument, std::move(message)}};
}

template <class T>
T check(Result<T>&& result) {
    if (!result) throw Refusal{result.error()};
    return std::move(result).value();
}

}  // namespace throng::bindings
