// A value for each tile, which a save can read on another thread while the game edits it.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "throng/core/detail/copy_on_write.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/core/detail/save_writer.hpp"

namespace throng::nav {

/// Tiles are numbered by `Size::index_of`.
template <class Value>
class TilePlane {
public:
    explicit TilePlane(detail::Memory* memory) : rows_(memory) {}

    /// Gives an empty plane its tiles.
    void fill(std::size_t count, Value value) {
        Row row{};
        row.fill(value);
        rows_.assign((count + row_size - 1) / row_size, row);
        count_ = count;
    }
    [[nodiscard]] std::size_t size() const { return count_; }

    const Value& operator[](std::uint32_t index) const {
        return rows_[index / row_size][index % row_size];
    }
    void set(std::uint32_t index, Value value) {
        guard_.before_write(index / row_size);
        rows_[index / row_size][index % row_size] = value;
    }

    /// Calls `write(writer, length, value)` for each run of equal values, when the save is
    /// finished.
    template <class Write>
    void save_runs(detail::SaveWriter& out, Write write) const {
        std::vector<const Row*> pages;
        for (std::size_t row = 0; row < rows_.size(); row += detail::Pool<Row>::page_size)
            pages.push_back(&rows_[row]);
        out.later([rows = out.freeze(guard_, pages, static_cast<detail::Slot>(rows_.size())),
                   count = count_, write](detail::Writer& rest) {
            Value last = rows[0][0];
            std::uint32_t run = 0;
            for (detail::Slot index = 0; index < rows.extent(); ++index) {
                const Row row = rows[index];
                const std::size_t left = count - std::size_t{index} * row_size;
                for (const Value next : std::span(row).first(std::min(left, row.size()))) {
                    if (next != last) write(rest, std::exchange(run, 0), last);
                    last = next;
                    ++run;
                }
            }
            write(rest, run, last);
        });
    }

private:
    /// A save copies this many tiles before one of them changes.
    static constexpr std::uint32_t row_size = 64;
    using Row = std::array<Value, row_size>;

    std::size_t count_ = 0;
    std::pmr::vector<Row> rows_;
    detail::CopyOnWrite<Row> guard_;
};

}  // namespace throng::nav
