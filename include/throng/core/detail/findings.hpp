// Collects the outcome of an audit.
#pragma once

#include <cstdint>
#include <string>

#include "throng/core/result.hpp"

namespace throng::detail {

/// Keeps the first broken invariant, since the rest usually follow from it.
class Findings {
public:
    /// `fault` completes a sentence that starts with the thing and its id. Returns `holds`.
    template <class Id>
    bool expect(bool holds, const char* thing, Id id, const char* fault) {
        if (!holds && result_) {
            const std::string number = std::to_string(static_cast<std::uint64_t>(id));
            result_ = Error{ErrorCode::inconsistent, thing + (" " + number) + " " + fault};
        }
        return holds;
    }

    void expect(bool holds, const char* fault) {
        if (!holds && result_) result_ = Error{ErrorCode::inconsistent, fault};
    }

    [[nodiscard]] Result<> result() const { return result_; }

private:
    Result<> result_;
};

}  // namespace throng::detail
