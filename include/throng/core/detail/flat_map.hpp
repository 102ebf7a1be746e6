// An open-addressing hash map for small, trivially copyable keys and values.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "throng/core/detail/hasher.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/core/detail/noinline.hpp"

namespace throng::detail {

/// A key is an integer, an enum, or has `hash()`. Any change invalidates pointers to values.
///
/// A small map is one page, which doubles when it is full. A large one has many pages, picked by
/// the first bits of the hash, and splits one page at a time. So no insertion takes long.
template <class Key, class Value>
class FlatMap {
public:
    explicit FlatMap(Memory* memory)
        : only_page_(first_capacity, 0, memory), pages_(memory), directory_(memory) {}

    [[nodiscard]] const Value* find(const Key& key) const {
        const std::uint64_t hash = hash_key(key);
        const Page& page = page_for(hash);
        const Entry& entry = page.entries[page.probe(key, hash)];
        return entry.used ? &entry.value : nullptr;
    }
    [[nodiscard]] Value* find(const Key& key) {
        return const_cast<Value*>(std::as_const(*this).find(key));
    }
    [[nodiscard]] Value value_or(const Key& key, Value missing) const {
        const Value* value = find(key);
        return value != nullptr ? *value : missing;
    }

    /// Returns the value of `key`, which is set to `fresh` if the key is new.
    Value& find_or_add(const Key& key, Value fresh) {
        const std::uint64_t hash = hash_key(key);
        if (page_for(hash).is_full()) make_room(hash);
        Page& page = page_for(hash);
        Entry& entry = page.entries[page.probe(key, hash)];
        if (!entry.used) {
            entry = {key, fresh, true};
            ++page.size;
            ++size_;
        }
        return entry.value;
    }

    void erase(const Key& key) {
        const std::uint64_t hash = hash_key(key);
        Page& page = page_for(hash);
        std::size_t hole = page.probe(key, hash);
        if (!page.entries[hole].used) return;
        // Pull the rest of the run back over the hole: tombstones would pile up under churn.
        for (std::size_t i = page.wrap(hole + 1); page.entries[i].used; i = page.wrap(i + 1)) {
            if (page.wrap(i - hash_key(page.entries[i].key)) >= page.wrap(i - hole)) {
                page.entries[hole] = page.entries[i];
                hole = i;
            }
        }
        page.entries[hole].used = false;
        --page.size;
        --size_;
    }

    /// Removes everything, and keeps the memory.
    void clear() {
        if (std::exchange(size_, 0) == 0) return;
        only_page_.clear();
        for (Page& page : pages_) page.clear();
    }

    /// Calls `visit(key, value)` in an order that no result may depend on.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Page& page : pages_.empty() ? std::span(&only_page_, 1) : std::span(pages_)) {
            for (const Entry& entry : page.entries) {
                if (entry.used) visit(entry.key, entry.value);
            }
        }
    }

    [[nodiscard]] std::vector<std::pair<Key, Value>> sorted() const {
        std::vector<std::pair<Key, Value>> all;
        all.reserve(size_);
        for_each([&](const Key& key, const Value& value) { all.emplace_back(key, value); });
        std::sort(all.begin(), all.end(),
                  [](const auto& a, const auto& b) { return a.first < b.first; });
        return all;
    }

    /// A probe often runs on into the next cache line, so this fetches two.
    void prefetch(const Key& key) const {
        constexpr std::size_t in_a_line = (cache_line + sizeof(Entry) - 1) / sizeof(Entry);
        const std::uint64_t hash = hash_key(key);
        const Page& page = page_for(hash);
        detail::prefetch(&page.entries[page.wrap(hash)]);
        detail::prefetch(&page.entries[page.wrap(hash + in_a_line)]);
    }

    [[nodiscard]] std::size_t size() const { return size_; }

private:
    static constexpr std::size_t first_capacity = 16;
    static constexpr std::size_t page_capacity = 4096;

    struct Entry {
        Key key{};
        Value value{};
        bool used = false;
    };

    struct Page {
        Page(std::size_t capacity, std::uint32_t shared_bits, Memory* memory)
            : entries(capacity, memory), mask(capacity - 1), depth(shared_bits) {}

        [[nodiscard]] bool is_full() const { return std::size_t{size} * 8 > mask * 5; }
        [[nodiscard]] std::size_t wrap(std::uint64_t index) const {
            return static_cast<std::size_t>(index & mask);
        }
        [[nodiscard]] std::size_t probe(const Key& key, std::uint64_t hash) const {
            std::size_t index = wrap(hash);
            while (entries[index].used && entries[index].key != key) index = wrap(index + 1);
            return index;
        }
        void clear() {
            if (std::exchange(size, 0) != 0) std::ranges::fill(entries, Entry{});
        }

        std::pmr::vector<Entry> entries;
        std::size_t mask;
        std::uint32_t size = 0;
        std::uint32_t depth;  ///< How many first bits of their hashes all its keys share.
    };

    static std::uint64_t hash_key(const Key& key) {
        if constexpr (std::is_class_v<Key>) {
            return key.hash();
        } else {
            return scramble(static_cast<std::uint64_t>(key));
        }
    }

    [[nodiscard]] std::size_t prefix_of(std::uint64_t hash) const {
        return static_cast<std::size_t>(hash >> 1U >> (63 - depth_));
    }
    [[nodiscard]] const Page& page_for(std::uint64_t hash) const {
        return depth_ == 0 ? only_page_ : pages_[directory_[prefix_of(hash)]];
    }
    Page& page_for(std::uint64_t hash) {
        return const_cast<Page&>(std::as_const(*this).page_for(hash));
    }

    THRONG_NOINLINE void make_room(std::uint64_t hash) {
        Page& page = page_for(hash);
        // Keys whose hashes start alike would otherwise double the directory again and again.
        const bool is_lopsided = page.depth == depth_ && directory_.size() > 16 * pages_.size();
        const bool splits = page.entries.size() >= page_capacity && !is_lopsided;
        const std::size_t capacity = page.entries.size() * (splits ? 1 : 2);
        const Page old = std::exchange(
            page, Page(capacity, page.depth + (splits ? 1 : 0), pages_.get_allocator().resource()));
        if (splits) add_sibling(hash, capacity, old.depth + 1);
        for (const Entry& entry : old.entries) {
            if (!entry.used) continue;
            const std::uint64_t own = hash_key(entry.key);
            Page& home = page_for(own);
            home.entries[home.probe(entry.key, own)] = entry;
            ++home.size;
        }
    }

    /// Gives the upper half of a page's places in the directory to a new page.
    void add_sibling(std::uint64_t hash, std::size_t capacity, std::uint32_t depth) {
        if (depth_ == 0) {
            pages_.push_back(std::move(only_page_));
            directory_.push_back(0);
        }
        if (depth > depth_) {
            ++depth_;
            directory_.resize(2 * directory_.size());
            for (std::size_t i = directory_.size() - 1; i > 0; --i)
                directory_[i] = directory_[i / 2];
        }
        const std::size_t half = std::size_t{1} << (depth_ - depth);
        const std::size_t first = (prefix_of(hash) & ~(half - 1)) | half;
        std::ranges::fill(std::span(directory_).subspan(first, half),
                          static_cast<std::uint32_t>(pages_.size()));
        pages_.emplace_back(capacity, depth, pages_.get_allocator().resource());
    }

    std::uint32_t depth_ = 0;  ///< How many first bits of a hash index the directory.
    std::size_t size_ = 0;
    Page only_page_;  ///< While `depth_` is 0.
    std::pmr::vector<Page> pages_;
    std::pmr::vector<std::uint32_t> directory_;
};

}  // namespace throng::detail
