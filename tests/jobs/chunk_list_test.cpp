// ChunkList against a sorted vector.
#include "spatial/chunk_list.hpp"

#include <tuple>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"

namespace throng::jobs {
namespace {

class ChunkListTwin {
public:
    /// Keys lie on so many tiles, and have one of three tags.
    ChunkListTwin(std::uint32_t tiles, std::uint64_t seed) : tiles_(tiles), random_(seed) {}

    /// Inserts, erases and rekeys at random, until there are `size` entries.
    void churn_to(std::size_t size) {
        for (int i = 0; plain_.size() != size; ++i) {
            if (plain_.empty() || chance(random_, plain_.size() < size ? 80 : 20)) {
                insert();
            } else {
                erase();
            }
            if (!plain_.empty() && chance(random_, 30)) rekey();
            if (i % 40 == 0) compare();
        }
        compare();
    }

    [[nodiscard]] std::size_t count_blocks() const {
        std::size_t count = 0;
        std::uint64_t next = 0;
        list_.for_each_block(next, [&](std::span<const Entry> block) {
            EXPECT_LE(block.size(), ChunkList::block_capacity);
            ++count;
        });
        return count;
    }

    /// Returns the bytes that are still in use afterwards.
    std::size_t release() {
        list_.release(memory_);
        return memory_.bytes_in_use();
    }

private:
    using Row = std::tuple<std::uint32_t, std::uint64_t, Slot>;  ///< Key, id and slot.

    /// Ids are in another order than slots.
    static constexpr auto id_of = [](Slot slot) { return detail::scramble(slot); };

    std::uint32_t any_key() {
        const std::uint32_t tile = 255 - random_.below(tiles_);
        return tile << 24U | random_.below(3) << 1U;
    }
    void add_row(const Row& row) { plain_.insert(std::ranges::lower_bound(plain_, row), row); }
    Row take_row() {
        // Taking the first often empties whole blocks while others are full.
        const auto size = static_cast<std::uint32_t>(plain_.size());
        const auto place = plain_.begin() + (chance(random_, 40) ? 0 : random_.below(size));
        const Row row = *place;
        plain_.erase(place);
        return row;
    }

    void insert() {
        const Entry entry{any_key(), next_slot_++};
        list_.insert(entry, id_of(entry.slot), id_of, memory_);
        add_row({entry.key, id_of(entry.slot), entry.slot});
    }
    void erase() {
        const auto [key, id, slot] = take_row();
        list_.erase({key, slot}, id, id_of, memory_);
    }
    void rekey() {
        const auto [key, id, slot] = take_row();
        const std::uint32_t fresh = (key & 0xff00'0000) | random_.below(3) << 1U;
        list_.rekey({key, slot}, fresh, id, id_of, memory_);
        add_row({fresh, id, slot});
    }

    void compare_range(std::uint32_t first, std::uint32_t last, std::size_t most) const {
        std::vector<Row> expected;
        for (const Row& row : plain_) {
            const std::uint32_t key = std::get<0>(row);
            if (key >= first && key <= last && expected.size() < most) expected.push_back(row);
        }
        std::vector<Row> visited;
        list_.for_each_between(first, last, [&](Entry entry) {
            visited.emplace_back(entry.key, id_of(entry.slot), entry.slot);
            return visited.size() < most;
        });
        EXPECT_EQ(visited, expected);
    }

    void compare() {
        compare_range(0, ~std::uint32_t{0}, plain_.size() + 1);
        const std::uint32_t one = any_key();
        const std::uint32_t other = any_key();
        compare_range(std::min(one, other), std::max(one, other), 1 + random_.below(600));
        EXPECT_EQ(list_.empty(), plain_.empty());
        for (const Tag tag : {0U, 2U, 4U, 6U}) {
            const auto has_tag = [&](const Row& row) {
                return (std::get<0>(row) & tags::category) == tag;
            };
            EXPECT_EQ(list_.has_category(tag), std::ranges::any_of(plain_, has_tag));
        }
    }

    std::uint32_t tiles_;
    Random random_;
    CountingResource memory_;
    ChunkList list_;
    std::vector<Row> plain_;
    Slot next_slot_ = 0;
};

TEST(ChunkList, AgreesWithASortedVectorAsItSplitsIntoBlocksAndJoinsAgain) {
    // On one tile, the entries of one key fill several blocks.
    for (const std::uint32_t tiles : {1U, 4U, 256U}) {
        SCOPED_TRACE(tiles);
        ChunkListTwin twin(tiles, tiles);
        twin.churn_to(100);
        EXPECT_EQ(twin.count_blocks(), 1U);
        twin.churn_to(1500);
        EXPECT_GT(twin.count_blocks(), 5U);
        twin.churn_to(1);
        EXPECT_EQ(twin.count_blocks(), 1U);
        twin.churn_to(0);
        twin.churn_to(600);
        EXPECT_EQ(twin.release(), 0U);
    }
}

}  // namespace
}  // namespace throng::jobs
