#include "throng/core/detail/messages.hpp"

namespace throng::detail {

std::string in_quotes(std::string_view name) {
    return std::string("'").append(name).append("'");
}

Error invalid(std::string_view field, std::string message) {
    return {ErrorCode::invalid_argument, std::move(message), std::string(field)};
}

Error out_of_range(std::string_view field, std::int64_t value, std::int64_t min, std::int64_t max) {
    return {value > max ? ErrorCode::limit : ErrorCode::invalid_argument,
            in_quotes(field) + " is " + std::to_string(value) + ", but must be from " +
                std::to_string(min) + " to " + std::to_string(max),
            std::string(field)};
}

}  // namespace throng::detail
