// Keeps records as they were at one moment, while their owner goes on changing them.
//
// The owner calls `before_write`, which logs a record the first time. Meanwhile a reader on any
// thread copies the records that have not been logged, and then adds those of the log.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>

#include <memory>
#include <mutex>
#include <vector>

#include "throng/core/detail/pool.hpp"

namespace throng::detail {

/// What the owner and the reader of one copy share. An `Image` is made from a `const T&`.
template <class T, class Image>
class RecordCopy {
public:
    static constexpr Slot page_size = Pool<T>::page_size;

    /// `pages` point at `page_size` records each. Without a `hook` nothing is copied, and the
    /// records must not change while they are read.
    RecordCopy(std::vector<const T*> pages, Slot extent, std::atomic<RecordCopy*>* hook)
        : pages_(std::move(pages)),
          extent_(extent),
          hook_(hook),
          is_kept_(hook != nullptr ? (extent + 63) / 64 : 0) {}

    /// Returns once it is safe to change the record.
    THRONG_NOINLINE void keep(Slot slot) {
        if (slot >= extent_) return;
        std::atomic<std::uint64_t>& word = is_kept_[slot / 64];
        const std::uint64_t bit = std::uint64_t{1} << slot % 64;
        if ((word.load(std::memory_order_acquire) & bit) != 0) return;
        Stripe& stripe = stripe_of(slot);
        const std::scoped_lock guard(stripe.mutex);
        const std::uint64_t bits = word.load(std::memory_order_relaxed);
        if ((bits & bit) != 0) return;
        if (stripe.log.empty() || stripe.log.back().size() == log_block)
            stripe.log.emplace_back().reserve(log_block);
        stripe.log.back().emplace_back(slot, live(slot));
        word.store(bits | bit, std::memory_order_release);
    }

    /// Copies what is left, after which the owner's records are not read again.
    void complete() {
        const std::scoped_lock guard(mutex_);
        if (hook_ == nullptr) return;
        while (copies_.size() * page_size < extent_) copy_next_page();
        let_go([&](Slot slot, Image& image) {
            copies_[slot / page_size][slot % page_size] = std::move(image);
        });
    }

    /// Frees the copies, whether or not they are complete.
    void discard() {
        const std::scoped_lock guard(mutex_);
        if (hook_ != nullptr) let_go([](Slot /*slot*/, Image& /*image*/) {});
        copies_ = decltype(copies_)();
    }

    [[nodiscard]] Slot extent() const { return extent_; }
    [[nodiscard]] Image read(Slot slot) const {
        return copies_.empty() ? Image(live(slot)) : copies_[slot / page_size][slot % page_size];
    }

private:
    static constexpr std::size_t log_block = 32;
    struct alignas(cache_line) Stripe {
        std::mutex mutex;
        /// In blocks, so that growing never copies.
        std::vector<std::vector<std::pair<Slot, Image>>> log;
    };

    [[nodiscard]] const T& live(Slot slot) const {
        return pages_[slot / page_size][slot % page_size];
    }
    Stripe& stripe_of(Slot slot) { return stripes_[slot / page_size % stripes_.size()]; }

    void copy_next_page() {
        const auto first = static_cast<Slot>(copies_.size() * page_size);
        const Slot end = (std::min)(first + page_size, extent_);
        std::vector<Image>& copy = copies_.emplace_back(end - first);
        const std::scoped_lock guard(stripe_of(first).mutex);
        for (Slot slot = first; slot < end; ++slot) {
            const std::uint64_t bits = is_kept_[slot / 64].load(std::memory_order_relaxed);
            if ((bits >> slot % 64 & 1U) == 0) copy[slot - first] = Image(live(slot));
        }
        for (Slot slot = first; slot < end; slot += 64)
            is_kept_[slot / 64].store(~std::uint64_t{0}, std::memory_order_release);
    }

    /// Empties the logs through `take`, and stops the owner's calls.
    template <class Take>
    void let_go(Take take) {
        std::exchange(hook_, nullptr)->store(nullptr, std::memory_order_release);
        for (Stripe& stripe : stripes_) {
            const std::scoped_lock guard(stripe.mutex);
            for (auto& block : stripe.log) {
                for (auto& [slot, image] : block) take(slot, image);
            }
            stripe.log.clear();
        }
    }

    std::vector<const T*> pages_;
    Slot extent_;
    std::mutex mutex_;                ///< Of the two below.
    std::atomic<RecordCopy*>* hook_;  ///< Null once the owner has been let go.
    std::vector<std::vector<Image>> copies_;
    /// A bit for each record, set under its stripe's mutex. The release pairs with the acquire in
    /// `keep`, so that a record has been read before it is written.
    std::vector<std::atomic<std::uint64_t>> is_kept_;
    std::array<Stripe, 32> stripes_;
};

/// The reader's side. Copies share the records, and the last one frees them.
template <class T, class Image = T>
class Frozen {
public:
    using Copy = RecordCopy<T, Image>;

    explicit Frozen(const std::shared_ptr<Copy>& copy)
        : copy_(copy.get(), [copy](Copy* /*same*/) { copy->discard(); }) {}

    /// Must come before any record is read.
    void complete() const { copy_->complete(); }
    [[nodiscard]] Slot extent() const { return copy_->extent(); }
    Image operator[](Slot slot) const { return copy_->read(slot); }

private:
    std::shared_ptr<Copy> copy_;
};

/// The owner's side. It must be destroyed, or `detach` called, before the records are.
template <class T, class Image = T>
class CopyOnWrite {
public:
    using Copy = RecordCopy<T, Image>;

    CopyOnWrite() = default;
    CopyOnWrite(const CopyOnWrite&) = delete;
    CopyOnWrite& operator=(const CopyOnWrite&) = delete;
    ~CopyOnWrite() { detach(); }

    /// Any number of threads may call it at once.
    void before_write(Slot slot) {
        if (Copy* copy = hook_.load(std::memory_order_acquire)) [[unlikely]] {
            copy->keep(slot);
        }
    }

    /// Call while no thread writes. Unless `may_change`, the result only reads the records in
    /// place.
    Frozen<T, Image> freeze(std::vector<const T*> pages, Slot extent, bool may_change) const {
        auto copy = std::make_shared<Copy>(std::move(pages), extent, may_change ? &hook_ : nullptr);
        if (may_change) {
            detach();
            hook_.store(copy.get(), std::memory_order_relaxed);
            copy_ = copy;
        }
        return Frozen<T, Image>(copy);
    }

    void detach() const {
        if (copy_) std::exchange(copy_, nullptr)->complete();
    }

private:
    /// The reader clears it, with a release that pairs with the acquire in `before_write`.
    mutable std::atomic<Copy*> hook_{nullptr};
    mutable std::shared_ptr<Copy>
        copy_;  ///< Keeps it alive for a writer that has just read `hook_`.
};

/// A pool that a `PendingSave` can read.
template <class T, class Image = T>
using SavedPool = Pool<T, CopyOnWrite<T, Image>>;

}  // namespace throng::detail
