#include "jobs/forest.hpp"

#include <set>

#include "support/checks.hpp"

namespace throng::jobs {
namespace {

Nearest scan(const std::vector<Record>& records, Position from, const Nearest* after) {
    Nearest best;
    for (const Record& record : records) {
        const Nearest candidate{static_cast<std::uint32_t>(manhattan(record.at, from)), record};
        if (candidate.is_before(best) && (after == nullptr || after->is_before(candidate))) {
            best = candidate;
        }
    }
    return best;
}

void expect_same_by_score(const Forest& forest, const Tree& tree,
                          const std::vector<Record>& records, const Box& box) {
    const auto surcharge = [](const Record& record) {
        return record.slot % 5 != 0 ? std::optional(record.slot % 3 * 7) : std::nullopt;
    };
    const auto range = static_cast<std::uint32_t>(manhattan(box.min, box.max) * 3);
    for (const Scoring scoring :
         {Scoring{box.min}, Scoring{box.min, true}, Scoring{box.min, true, box.max, range}}) {
        Nearest expected;
        for (const Record& record : records) {
            const std::optional<std::uint32_t> extra = surcharge(record);
            if (!extra || manhattan(record.at, scoring.from) > scoring.range) continue;
            const Nearest candidate{scoring.of(record.at) + *extra, record};
            if (candidate.is_before(expected)) expected = candidate;
        }
        Nearest best;
        forest.improve(tree, scoring, surcharge, best);
        ASSERT_EQ(best.record.slot, expected.record.slot);
    }
}

void expect_same_answers(const Forest& forest, const Tree& tree, const std::vector<Record>& records,
                         const Box& box) {
    const Nearest first = forest.nearest(tree, box.min);
    ASSERT_EQ(first.record.slot, scan(records, box.min, nullptr).record.slot);
    Nearest second;
    forest.improve(tree, box.min, second, &first);
    ASSERT_EQ(second.record.slot, scan(records, box.min, &first).record.slot);

    expect_same_by_score(forest, tree, records, box);

    std::multiset<Slot> inside;
    forest.for_each_in(tree, box, [&](const Record& record) { inside.insert(record.slot); });
    for (const Record& record : records) {
        ASSERT_EQ(inside.erase(record.slot), std::size_t{box.contains(record.at)});
    }
    ASSERT_TRUE(inside.empty());
}

// From everything on one tile to the whole range of coordinates, flat and not, growing and
// shrinking.
TEST(Forest, AnswersEqualAScanOfAllRecords) {
    for (std::uint64_t seed = 0; seed < seeds(42); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const int spread = std::array{0, 1, 6, 40, 300, 5000, 1 << 24}.at(seed % 7);
        const int height = std::array{0, 2, spread}.at(seed % 3);
        const auto anywhere = [&](int reach) {
            return Position{pick(random, -reach, reach), pick(random, -reach, reach),
                            chance(random, 2) || seed % 2 == 0 ? pick(random, -height, height) : 0};
        };
        Forest forest(std::pmr::new_delete_resource());
        Tree tree;
        std::vector<Record> records;
        const Slot changes = seed < seeds(7) ? 12'000 : 2'000;
        for (Slot i = 0; i < changes; ++i) {
            if (records.empty() || chance(random, i < changes / 2 ? 85 : 10)) {
                const int reach = static_cast<int>(std::int64_t{spread} * std::min(i, 500U) / 500);
                forest.insert(tree, records.emplace_back(Record{seed % 4 == 0 ? i : random.next(),
                                                                anywhere(reach), i}));
            } else {
                std::swap(any_of(random, records), records.back());
                forest.erase(tree, records.back());
                records.pop_back();
            }
            ASSERT_EQ(tree.size, records.size());
            if (!chance(random, 8)) continue;
            forest.flush();
            const Position corner = anywhere(spread + 3);
            ASSERT_NO_FATAL_FAILURE(
                expect_same_answers(forest, tree, records,
                                    {corner, corner + Position{spread / 3, spread / 2, height}}));
        }
    }
}

}  // namespace
}  // namespace throng::jobs
