#include "throng/core/result.hpp"

#include <cstdio>
#include <cstdlib>

namespace throng::detail {

void misuse(const char* message) {
    std::fprintf(stderr, "throng: %s\n", message);
    std::abort();
}

}  // namespace throng::detail
