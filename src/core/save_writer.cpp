#include "throng/core/detail/save_writer.hpp"

namespace throng::detail {

void SaveWriter::later(std::function<void(Writer&)> write) {
    if (time_ == SaveTime::now) return write(*this);
    steps_.emplace_back(bytes().size(), std::move(write));
}

PendingSave SaveWriter::defer() {
    return PendingSave([known = std::string(bytes()), copies = std::move(copies_),
                        steps = std::move(steps_)]() mutable {
        // First, since the game pays for its writes until then.
        for (const std::function<void()>& complete : copies) complete();
        copies.clear();

        Writer out(std::pmr::new_delete_resource());
        std::size_t done = 0;
        for (auto& [place, write] : steps) {
            out.append(std::string_view(known).substr(done, place - done));
            done = place;
            std::exchange(write, nullptr)(out);
        }
        out.append(std::string_view(known).substr(done));
        return out.seal();
    });
}

}  // namespace throng::detail
