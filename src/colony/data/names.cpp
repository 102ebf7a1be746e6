#include "data/names.hpp"

#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::colony {

Error Names::unknown(std::string_view field, std::string_view what, std::string_view name) const {
    std::vector<std::string_view> known(size());
    for (Slot slot = 0; slot < size(); ++slot) known[slot] = (*this)[slot];
    return {ErrorCode::not_found,
            "there is no " + std::string(what) + " named " + detail::in_quotes(name) +
                suggestion(name, known),
            std::string(field)};
}

}  // namespace throng::colony
