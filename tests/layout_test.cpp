#include <cmath>
#include <numeric>

#include "base/fingerprint.hpp"
#include "harness/property.hpp"
#include "primitives/inputs/parameters.hpp"
#include "primitives/layouts/layout_settings.hpp"
#include "support/random.hpp"

namespace gpubench {
namespace {

Settings drawn(const std::string& distribution, uint64_t items, uint64_t most) {
  return Settings()
      .put("layout.distribution", distribution)
      .put("layout.items", items)
      .put("layout.max", most);
}

// Results from different machines and releases are comparable only while these stay as they are.
TEST(Layouts, ASeedGivesTheSameCountsEverywhere) {
  const Layout tiny = make_layout(drawn("uniform", 100'000, 4).put("layout.min", whole(1)));
  const Layout skew = make_layout(drawn("power-law", 1 << 20, 1 << 22).put("layout.exponent", 1.2));
  EXPECT_EQ(fingerprint_text(hash_of(tiny.offsets())), "72589dc5ab1de1f9");
  EXPECT_EQ(fingerprint_text(hash_of(skew.offsets())), "34ffedb98902140f");
}

TEST(Layouts, ThePowerLawFollowsItsFormula) {
  constexpr uint64_t kMost = 100'000;
  const Layout layout = make_layout(drawn("power-law", 50'000, kMost).put("layout.exponent", 1.2));
  const Random random = Random(1).fork(100);
  for (uint64_t item = 0; item < layout.items(); ++item) {
    ASSERT_EQ(layout.count(item),
              std::min<double>(std::floor(std::pow(random.unit(item), -1.2)), kMost));
  }
}

TEST(Layouts, UniformCountsFillTheirRangeAndZerosTheirShare) {
  const Layout layout = make_layout(
      drawn("uniform", 100'000, 5).put("layout.min", whole(3)).put("layout.zeros", 0.4));
  std::map<uint32_t, int> seen;
  for (uint64_t item = 0; item < layout.items(); ++item) ++seen[layout.count(item)];
  ASSERT_EQ(seen.size(), 4U);
  EXPECT_NEAR(seen[0], 40'000, 600);
  for (const uint32_t count : {3U, 4U, 5U}) EXPECT_NEAR(seen[count], 20'000, 600);
}

RC_GTEST_PROP(Layouts, OffsetsAreTheRunningSumOfTheCounts, ()) {
  const auto pattern = *rc::gen::container<std::vector<uint32_t>>(rc::gen::inRange(0U, 50U));
  const uint64_t rounds = *rc::gen::inRange(1U, 3000U);
  const Layout layout = make_layout(pattern_layout(pattern, rounds));
  RC_ASSERT(layout.total() == rounds * std::accumulate(pattern.begin(), pattern.end(), 0U));
  RC_PRE(layout.total() > 0U);
  RC_ASSERT(layout.largest() == std::ranges::max(pattern));
  const uint64_t position = *rc::gen::inRange<uint64_t>(0, layout.total());
  const uint64_t item = layout.item_at(position);
  RC_ASSERT(layout.begin(item) <= position && position < layout.end(item));
  RC_ASSERT(layout.count(item) == pattern[item % pattern.size()]);
  RC_ASSERT(layout.rotated(1, true).total() == layout.total() - 1);
}

}  // namespace
}  // namespace gpubench
