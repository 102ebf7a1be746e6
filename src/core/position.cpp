#include "throng/core/position.hpp"

namespace throng {

std::string to_string(Position position) {
    std::string text = "[";
    text += std::to_string(position.x) + ", " + std::to_string(position.y);
    if (position.z != 0) text += ", " + std::to_string(position.z);
    return text + "]";
}

}  // namespace throng
