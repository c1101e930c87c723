// The balanced variants choose their kernel and tiles from a layout's sizes. Seeded layouts and
// shapes reach those choices, and gpubench's own checks judge the outputs.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/sandbox.hpp"
#include "support/random.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kDrawnCases = 12;

// Mean lengths from below 1 to about 60, half of them with long runs of zeros.
std::string drawn_layout(const Random& random) {
  const uint64_t longest = uint64_t{2} << random.below(7, 0);
  return fmt::format(
      R"("layout": {{"distribution": "uniform", "items": {}, "min": 0, "max": {}, "zeros": {}}})",
      1 + random.below(12'000, 1), longest, random.below(2, 2) == 0 ? 0.0 : 0.9);
}

void expect_all_right(const std::vector<std::string>& workloads, size_t cases_each = 1) {
  expect_right(Sandbox(), fmt::format("{}", fmt::join(workloads, ",")),
               workloads.size() * cases_each);
}

TEST(Tiling, ExpansionIsRightForDrawnLayoutsAndShapes) {
  std::vector<std::string> workloads;
  for (uint64_t draw = 0; draw < kDrawnCases; ++draw) {
    const Random random(draw);
    workloads.push_back(fmt::format(
        R"({{"name": "w{}", "primitive": "expand", {}, "ordered": {},
             "variants": {{"variant": "balanced", "group_size": 32, "items_per_thread": {}}}}})",
        draw, drawn_layout(random), draw % 2 == 0, 4 + 4 * random.below(8, 3)));
  }
  expect_all_right(workloads);
}

TEST(Tiling, SubgroupsWriteOrPostTheirOwnPairs) {
  std::vector<std::string> workloads;
  for (uint64_t draw = 0; draw < 4; ++draw) {
    const Random random(draw);
    workloads.push_back(fmt::format(
        R"({{"name": "w{}", "primitive": "expand", "capacity": {}, "ordered": {}, "offset": {},
             "layout": {{"distribution": "power-law", "items": 9001, "exponent": 0.9, "max": 70000, "zeros": {}}},
             "variants": {{"variant": "balanced", "by_subgroups": true, "items_per_thread": {}}}}})",
        draw, draw % 2 == 0 ? 500'000 : 5'000 + random.below(9'000, 0), draw % 3 == 0, draw / 2 * 3,
        draw < 2 ? 0.0 : 0.8, 4 + 4 * draw));
  }
  expect_all_right(workloads);
}

TEST(Tiling, ASubgroupIsNotLeftToPostMoreJobsThanLavapipeLetsItLoop) {
  const Sandbox sandbox;
  const Outcome outcome =
      sandbox.run(R"({"primitive": "expand", "layout": {"counts": [18000000, 1]},
      "variants": {"variant": "balanced", "by_subgroups": true, "subgroups": false, "job_pairs": 256}})");
  EXPECT_THAT(outcome.out, HasSubstr("silently ends loops")) << outcome.err;
}

TEST(Tiling, AnExpansionTileNeedNotFillItsThreadsEvenly) {
  // These tiles shrink to 112 items, three and a half for each thread.
  expect_all_right({R"({"primitive": "expand", "layout": {"counts": [1, 2], "rounds": 3000},
      "variants": {"variant": "balanced", "group_size": 32, "items_per_thread": 28}})"});
}

TEST(Tiling, StreamedReductionIsRightForDrawnLayoutsAndShapes) {
  std::vector<std::string> workloads;
  for (uint64_t draw = 0; draw < kDrawnCases; ++draw) {
    const Random random(draw);
    workloads.push_back(fmt::format(
        R"({{"name": "w{}", "primitive": "segmented-reduce", {}, "op": "{}",
             "variants": {{"variant": "balanced", "streams": true, "per_segment": false,
                           "segments_per_thread": {}, "blocks_per_tile": {}}}}})",
        draw, drawn_layout(random), draw % 2 == 0 ? "add" : "min", 1 + random.below(16, 3),
        1 + random.below(9, 4)));
  }
  expect_all_right(workloads);
}

TEST(Tiling, CrowdedTilesAreSharedOutInOnePassOrTwo) {
  std::vector<std::string> workloads;
  for (uint64_t draw = 0; draw < 6; ++draw) {
    const Random random(draw);
    workloads.push_back(fmt::format(
        R"({{"name": "w{}", "primitive": "expand", "capacity": {}, "ordered": {},
             "layout": {{"distribution": "power-law", "items": 5000, "exponent": 1, "max": 9000}},
             "variants": {{"variant": "balanced", "own_pairs": 1024, "job_pairs": 256,
                           "standby_groups": {}, "one_pass": {}, "all_post": {}}}}})",
        draw, 20'000 + random.below(60'000, 0), draw % 3 == 0, 4 + random.below(40, 1),
        draw % 2 == 0, draw % 4 == 1));
  }
  expect_all_right(workloads);
}

TEST(Tiling, RepeatsAreRightForDrawnSlotsAndCapacities) {
  std::vector<std::string> workloads;
  for (uint64_t draw = 0; draw < 8; ++draw) {
    const Random random(draw);
    const uint64_t per_item = 2 + random.below(draw < 4 ? 6 : 254, 0);
    workloads.push_back(fmt::format(
        R"({{"name": "w{}", "primitive": "append", "size": 3001, "per_item": {}, "varying": {},
             "ordered": {}, "capacity": {}, "offset": {}, "variants": "tiled"}})",
        draw, per_item, draw % 2 == 0, draw % 4 < 2, random.below(2500 * per_item, 1),
        random.below(40, 2)));
  }
  expect_all_right(workloads);
}

TEST(Tiling, SubgroupsFillTheirOwnSlots) {
  expect_all_right(
      {R"({"name": "cut", "primitive": "append", "size": 3001, "per_item": 6, "varying": true,
                        "capacity": 4001, "offset": 5, "variants": {"variant": "tiled", "by_subgroups": true}})",
       R"({"name": "flags", "primitive": "append", "size": 3001, "per_item": 200, "select": "flags",
                        "ordered": true, "variants": {"variant": "tiled", "by_subgroups": true, "items_per_thread": 4}})"});
}

TEST(Tiling, ScansAreRightForEveryShiftOfTheTarget) {
  expect_all_right(
      {R"({"primitive": "scan", "size": [3, 2501], "offset": 3, "variants": "single-pass",
                        "target_offset": [4, 5, 6], "direction": ["forward", "backward"]})"},
      12);
  expect_all_right({R"({"primitive": "segmented-scan", "offset": 1, "target_offset": 2,
                        "type": ["u32", "f64"], "variants": "balanced",
                        "layout": {"counts": [5, 0, 170], "rounds": 60}})"},
                   2);
}

TEST(Tiling, SegmentStartsAreFoundOrStoredForDrawnLayouts) {
  std::vector<std::string> layouts;
  layouts.reserve(6);
  for (uint64_t draw = 0; draw < 5; ++draw) layouts.push_back(drawn_layout(Random(draw)));
  // More empty segments in a row than a group reads at once.
  layouts.push_back(fmt::format(R"("layout": {{"counts": [3, {}, 2000, 1], "rounds": 2}})",
                                fmt::join(std::vector(3000, 0), ", ")));
  std::vector<std::string> workloads;
  workloads.reserve(layouts.size());
  for (const std::string& layout : layouts) {
    workloads.push_back(fmt::format(
        R"({{"name": "w{}", "primitive": "segmented-scan", {}, "offset": 5, "count": "device",
             "variants": [{{"variant": "balanced", "per_segment": false, "stored_starts": true}},
                          {{"variant": "balanced", "per_segment": false, "stored_starts": false,
                            "brackets": [false, true]}}]}})",
        workloads.size(), layout));
  }
  expect_all_right(workloads, 3);
}

TEST(Tiling, RunsAreRightForDrawnLayoutsAndCapacities) {
  std::vector<std::string> workloads;
  for (uint64_t draw = 0; draw < 8; ++draw) {
    const Random random(draw);
    workloads.push_back(fmt::format(
        R"({{"name": "w{}", "primitive": "{}", {}, "capacity": {}, "offset": {}, "variants": "single-pass"}})",
        draw, draw % 2 == 0 ? "run-length" : "reduce-by-key", drawn_layout(random),
        random.below(9000, 3), 1 + random.below(40, 4)));
  }
  expect_all_right(workloads);
}

TEST(Tiling, WalkedReductionIsRightForDrawnLayoutsAndShapes) {
  std::vector<std::string> workloads;
  for (uint64_t draw = 0; draw < 8; ++draw) {
    const Random random(draw);
    workloads.push_back(fmt::format(
        R"({{"name": "w{}", "primitive": "segmented-reduce", {}, "op": "{}",
             "variants": {{"variant": "balanced", "streams": false, "walks": true,
                           "per_segment": false, "blocks_per_tile": {}}}}})",
        draw, drawn_layout(random), draw % 2 == 0 ? "add" : "min", 1 + random.below(9, 4)));
  }
  expect_all_right(workloads);
}

// The longest segments are shared among groups, and three groups have to loop over the rest.
TEST(Tiling, AGroupForEachSegmentIsRightForDrawnLayouts) {
  std::vector<std::string> workloads;
  for (uint64_t draw = 0; draw < 6; ++draw) {
    const Random random(draw);
    workloads.push_back(fmt::format(
        R"({{"name": "w{}", "primitive": "segmented-reduce", "count": "device", "offset": {},
             "layout": {{"counts": [{}, 0, 2048, 2049, {}, 1, {}], "rounds": {}}},
             "variants": {{"variant": "balanced", "per_segment": true, "blocks_per_tile": 1,
                           "looping_groups": [3, 1000]}}}})",
        draw, 1 + random.below(40, 0), random.below(3000, 1), random.below(9000, 2),
        random.below(90'000, 3), 1 + random.below(3, 4)));
  }
  expect_all_right(workloads, 2);
}

TEST(Tiling, FewGroupsLoopToMarkTheStartsOfManySegments) {
  expect_all_right({R"({"primitive": "segmented-scan", "count": "device",
      "layout": {"counts": [1, 0, 5], "rounds": 1500},
      "variants": {"variant": "balanced", "stored_starts": true, "looping_groups": 2}})"});
}

}  // namespace
}  // namespace gpubench
