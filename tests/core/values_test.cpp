#include <array>
#include <memory>
#include <set>

#include "support/checks.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/core/id.hpp"
#include "throng/core/suggestion.hpp"

namespace throng {
namespace {

TEST(Result, HoldsAMoveOnlyValue) {
    Result<std::unique_ptr<int>> result = std::make_unique<int>(4);
    ASSERT_TRUE(result);
    EXPECT_EQ(*std::move(result).value(), 4);
}

TEST(ResultDeathTest, TheValueOfAFailureAbortsWithItsMessage) {
    const Result<int> number = Error{ErrorCode::limit, "too many sheep"};
    const Result<> nothing = number.error();
    EXPECT_EQ(number.error().code, ErrorCode::limit);
    EXPECT_DEATH(static_cast<void>(number.value()), "too many sheep");
    EXPECT_DEATH(nothing.value(), "too many sheep");
    EXPECT_DEATH(static_cast<void>(Result<int>(1).error()), "holds a value");
}

TEST(Random, FollowsThePublishedSplitMix64Sequence) {
    Random random(0);
    EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
    EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
    EXPECT_EQ(Random(random.state()).next(), 0x06c45d188009454fU);
}

TEST(Random, BelowIsEvenWhereAPlainProductWouldNotBe) {
    // Without redraws, multiples of 3 would come up half of the time.
    Random random(1);
    int multiples = 0;
    for (int i = 0; i < 30'000; ++i) multiples += int{random.below(3U << 30U) % 3 == 0};
    EXPECT_NEAR(multiples, 10'000, 400);
    EXPECT_EQ(random.below(0), 0U);
    EXPECT_EQ(random.below(1), 0U);
}

TEST(Position, MeasuresAndPrints) {
    EXPECT_EQ(manhattan({1, 2, 3}, {-1, 5, 0}), 8);
    EXPECT_EQ(manhattan({INT32_MIN}, {INT32_MAX}), UINT32_MAX);
    EXPECT_EQ(to_string({3, -4}), "[3, -4]");
    EXPECT_EQ(to_string({3, 4, 1}), "[3, 4, 1]");
}

TEST(Id, IsNullByDefaultAndDiffersByGeneration) {
    using Handle = Id<struct HandleTag>;
    EXPECT_FALSE(Handle{});
    EXPECT_TRUE((Handle{0, 1}));
    EXPECT_NE((Handle{5, 1}), (Handle{5, 2}));
}

TEST(FunctionRef, CallsTheCallableItselfAndNotACopy) {
    auto counter = [calls = 0](int by) mutable { return calls += by; };
    const FunctionRef<int(int)> reference = counter;
    reference(2);
    EXPECT_EQ(counter(3), 5);
}

TEST(Suggestion, OffersOnlyNearNames) {
    constexpr std::array<std::string_view, 4> keys{"tick", "ticks_per_tile", "quantity", "at"};
    EXPECT_EQ(suggestion("quantitiy", keys), "; did you mean 'quantity'?");
    EXPECT_EQ(suggestion("tikc", keys), "; did you mean 'tick'?");
    EXPECT_EQ(suggestion("TICKS_PER_TILE", keys), "; did you mean 'ticks_per_tile'?");
    EXPECT_EQ(suggestion("colour", keys), "");
}

TEST(Hasher, DependsOnOrderAndOnWhereTextsEnd) {
    using detail::hash_of;
    using namespace std::string_view_literals;
    const std::set hashes{hash_of(1, 2), hash_of(2, 1),          hash_of(0),
                          hash_of(0, 0), hash_of("ab"sv, "c"sv), hash_of("a"sv, "bc"sv)};
    EXPECT_EQ(hashes.size(), 6U);
}

}  // namespace
}  // namespace throng
