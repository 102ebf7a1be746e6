// An open-addressing hash map for small, trivially copyable keys and values.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "throng/core/detail/hasher.hpp"
#include "throng/core/detail/memory.hpp"

namespace throng::detail {

/// A key is an integer, an enum, or has `hash()`. Any change invalidates pointers to values.
template <class Key, class Value>
class FlatMap {
public:
    explicit FlatMap(Memory* memory) : entries_(first_capacity, memory) {}

    [[nodiscard]] const Value* find(const Key& key) const {
        const Entry& entry = entries_[probe(key)];
        return entry.used ? &entry.value : nullptr;
    }
    [[nodiscard]] Value* find(const Key& key) {
        Entry& entry = entries_[probe(key)];
        return entry.used ? &entry.value : nullptr;
    }
    [[nodiscard]] Value value_or(const Key& key, Value missing) const {
        const Value* value = find(key);
        return value != nullptr ? *value : missing;
    }

    /// The value of `key`, which is set to `fresh` if the key is new.
    Value& find_or_add(const Key& key, Value fresh) {
        if (size_ * 8 >= entries_.size() * 5) grow();
        Entry& entry = entries_[probe(key)];
        if (!entry.used) {
            entry = {key, fresh, true};
            ++size_;
        }
        return entry.value;
    }

    void erase(const Key& key) {
        std::size_t hole = probe(key);
        if (!entries_[hole].used) return;
        // Pull the rest of the run back over the hole: tombstones would pile up under churn.
        for (std::size_t i = wrap(hole + 1); entries_[i].used; i = wrap(i + 1)) {
            if (wrap(i - home(entries_[i].key)) >= wrap(i - hole)) {
                entries_[hole] = entries_[i];
                hole = i;
            }
        }
        entries_[hole].used = false;
        --size_;
    }

    /// Calls `visit(key, value)` in an order that no result may depend on.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Entry& entry : entries_) {
            if (entry.used) visit(entry.key, entry.value);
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
        const std::size_t first = home(key);
        detail::prefetch(&entries_[first]);
        detail::prefetch(&entries_[wrap(first + (cache_line + sizeof(Entry) - 1) / sizeof(Entry))]);
    }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    struct Entry {
        Key key{};
        Value value{};
        bool used = false;
    };
    static constexpr std::size_t first_capacity = 16;

    [[nodiscard]] std::size_t wrap(std::size_t index) const { return index & mask_; }

    [[nodiscard]] std::size_t home(const Key& key) const {
        if constexpr (std::is_class_v<Key>) {
            return wrap(static_cast<std::size_t>(key.hash()));
        } else {
            return wrap(static_cast<std::size_t>(scramble(static_cast<std::uint64_t>(key))));
        }
    }

    [[nodiscard]] std::size_t probe(const Key& key) const {
        std::size_t index = home(key);
        while (entries_[index].used && entries_[index].key != key) index = wrap(index + 1);
        return index;
    }

    void grow() {
        std::pmr::vector<Entry> old(entries_.size() * 2, entries_.get_allocator());
        old.swap(entries_);
        mask_ = entries_.size() - 1;
        for (const Entry& entry : old) {
            if (entry.used) entries_[probe(entry.key)] = entry;
        }
    }

    std::pmr::vector<Entry> entries_;
    std::size_t mask_ = first_capacity - 1;
    std::size_t size_ = 0;
};

}  // namespace throng::detail
