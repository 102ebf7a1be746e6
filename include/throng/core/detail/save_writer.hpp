// Writes a save at once, or begins one that another thread finishes. The same code serves both.
//
//     void Units::save(SaveWriter& out) const {
//         out(clock_);                                            // What is small, at once.
//         out.later([units = out.freeze(units_)](Writer& rest) {  // It must not capture `this`.
//             for (Slot slot = 0; slot < units.extent(); ++slot) rest(units[slot]);
//         });
//     }
#pragma once

#include <functional>
#include <vector>

#include "throng/core/detail/archive.hpp"
#include "throng/core/detail/copy_on_write.hpp"
#include "throng/core/pending_save.hpp"

namespace throng::detail {

enum class SaveTime : std::uint8_t { now, later };

class SaveWriter : public Writer {
public:
    /// `memory` is used only for a save that is written now.
    SaveWriter(std::string_view what, std::uint32_t version, SaveTime time, Memory* memory)
        : Writer(what, version, time == SaveTime::now ? memory : std::pmr::new_delete_resource()),
          time_(time) {}

    /// Returns the records as they are now, for `later` to read. Freeze each pool once.
    template <class T, class Image>
    Frozen<T, Image> freeze(const SavedPool<T, Image>& pool) {
        return freeze(pool.guard(), pool.pages(), pool.extent());
    }
    template <class T, class Image>
    Frozen<T, Image> freeze(const CopyOnWrite<T, Image>& guard, std::vector<const T*> pages,
                            Slot extent) {
        Frozen<T, Image> frozen = guard.freeze(std::move(pages), extent, time_ == SaveTime::later);
        copies_.emplace_back([frozen] { frozen.complete(); });
        return frozen;
    }

    /// Has `write` add its bytes at this place. Such functions run in the order given.
    void later(std::function<void(Writer&)> write);

    /// Adds the whole save of something that has `save` and `begin_save`.
    template <class Part>
    void nest(const Part& part) {
        if (time_ == SaveTime::now) return (*this)(part.save());
        later([save = std::make_shared<PendingSave>(part.begin_save())](Writer& rest) {
            rest(save->finish());
        });
    }

    /// Ends the save. Call `seal` in its place if that is written now.
    [[nodiscard]] PendingSave defer();

private:
    SaveTime time_;
    std::vector<std::function<void()>> copies_;
    /// Each follows so many of the bytes that were written at once.
    std::vector<std::pair<std::size_t, std::function<void(Writer&)>>> steps_;
};

}  // namespace throng::detail
