#include "spatial/octree.hpp"

#include <set>

#include "support/checks.hpp"

namespace throng::jobs {
namespace {

using Score = std::pair<Distance, std::uint64_t>;

/// Every fifth record is refused, and some have a penalty.
Score score_of(const Record& record, Position from) {
    if (record.slot % 5 == 0) return {no_way, 0};
    return {StraightLine{}.between(from, record.at) + record.slot % 3 * Distance{700}, record.id};
}

void expect_same_answers(const Octrees& octrees, const Tree& tree,
                         const std::vector<Record>& records, const Box& box) {
    Score expected{no_way, 0};
    for (const Record& record : records) expected = std::min(expected, score_of(record, box.min));
    Score best{no_way, 0};
    octrees.search(
        tree, [&](const Box& part) { return StraightLine{}.between(box.min, part); }, best.first,
        [&](const Record& record) {
            best = std::min(best, score_of(record, box.min));
            return record.slot % 5 != 0 && record.slot % 3 == 0;
        });
    ASSERT_EQ(best, expected);

    std::multiset<Slot> inside;
    octrees.for_each_in(tree, box, [&](const Record& record) { inside.insert(record.slot); });
    for (const Record& record : records) {
        ASSERT_EQ(inside.erase(record.slot), std::size_t{box.contains(record.at)});
    }
    ASSERT_TRUE(inside.empty());
}

// From everything on one tile to the whole range of coordinates, flat and not, growing and
// shrinking.
TEST(Octrees, AnswersEqualAScanOfAllRecords) {
    for (std::uint64_t seed = 0; seed < seeds(42); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const int spread = std::array{0, 1, 6, 40, 300, 5000, 1 << 24}.at(seed % 7);
        const int height = std::array{0, 2, spread}.at(seed % 3);
        const auto anywhere = [&](int reach) {
            return Position{pick(random, -reach, reach), pick(random, -reach, reach),
                            chance(random, 2) || seed % 2 == 0 ? pick(random, -height, height) : 0};
        };
        Octrees octrees(std::pmr::new_delete_resource());
        Tree tree;
        std::vector<Record> records;
        const Slot changes = seed < seeds(7) ? 12'000 : 2'000;
        for (Slot i = 0; i < changes; ++i) {
            if (records.empty() || chance(random, i < changes / 2 ? 85 : 10)) {
                const int reach = static_cast<int>(std::int64_t{spread} * std::min(i, 500U) / 500);
                octrees.insert(tree, records.emplace_back(Record{seed % 4 == 0 ? i : random.next(),
                                                                 anywhere(reach), i}));
            } else {
                std::swap(any_of(random, records), records.back());
                octrees.erase(tree, records.back());
                records.pop_back();
            }
            ASSERT_EQ(tree.size, records.size());
            if (!chance(random, 8)) continue;

            const Position corner = anywhere(spread + 3);
            ASSERT_NO_FATAL_FAILURE(
                expect_same_answers(octrees, tree, records,
                                    {corner, corner + Position{spread / 3, spread / 2, height}}));
        }
    }
}

}  // namespace
}  // namespace throng::jobs
