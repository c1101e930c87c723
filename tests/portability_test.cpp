// Devices that CI does not have: wide subgroups, fewer promises, and AMD's compiler.
#include <fmt/format.h>

#include "harness/sandbox.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

// lavapipe claims so many lanes, and tests/emulated_lanes.glsl supplies them.
class WideLanes : public testing::TestWithParam<int> {
 protected:
  WideLanes() {
    sandbox.inject("lanes");
    sandbox.environment["FAULT_LANES"] = std::to_string(GetParam());
    const std::string start = "#ifdef GB_LANES\n";
    sandbox.plant("include/gpubench/subgroup.glsl", start,
                  read_file(kSourceDir / "tests/emulated_lanes.glsl", kMiB) + start);
  }

  // With one subgroup to a group, a subgroup's calls are the whole group's.
  void expect_right_in_one_subgroup(std::string_view workloads, size_t cases) const {
    const Outcome outcome =
        sandbox.run(workloads, {"--set", fmt::format("group_size={}", GetParam()), "--set",
                                "items_per_thread=4", "--set", "shuffle_scans=true"});
    ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, testing::EndsWith(fmt::format("\n{} ok\n", cases)));
    for (const Json& each : sandbox.cases())
      EXPECT_EQ(each.at("params").at("subgroup_size"), GetParam()) << each.at("id");
  }

  Sandbox sandbox;
};

TEST_P(WideLanes, EveryTunedKernelIsRight) {
  // Any lanes may take this vote, so the real instruction will do.
  sandbox.plant("expand/parent_index.glsl", "gb_any(has_more)", "!subgroupAll(!has_more)");
  const std::string layout = R"("layout": {"counts": [3, 0, 700, 1, 40], "rounds": 5})";
  // The scan has more tiles than one step of the look-back sees.
  expect_right_in_one_subgroup(fmt::format(R"(
      {{"primitive": "scan", "size": {1}, "variants": {{"variant": "single-pass", "withhold_every": 128}}}},
      {{"primitive": "reduce", "size": 2001, "variants": "single-pass"}},
      {{"primitive": "append", "size": 2001, "ordered": true, "per_item": [1, 9], "variants": "tiled"}},
      {{"primitive": "expand", "layout": {{"counts": [3, 0, 9], "rounds": 400}},
        "variants": {{"variant": "balanced", "by_subgroups": [false, true]}}}},
      {{"primitive": "segmented-scan", "layout": {{"counts": [3, 0, 9], "rounds": 400}}, "variants": "balanced"}},
      {{"primitive": "segmented-reduce", {0}, "per_segment": false,
        "variants": [{{"variant": "balanced", "streams": true}}, {{"variant": "balanced", "walks": [false, true]}}]}},
      {{"primitive": "sort", "size": 1501, "payload": "u32", "end_bit": 10,
        "variants": {{"variant": "adaptive", "merges": false, "ballots": true}}}},
      {{"primitive": "reduce-by-key", {0}, "variants": "single-pass"}})",
                                           layout, 4 * GetParam() * (GetParam() + 9)),
                               12);
}

TEST_P(WideLanes, ScansOfSomeLanesAndTheClassicAppendAreRight) {
  sandbox.plant("local_scan/repeat.comp", "if (takes_part || HAS_BARRIERS) {",
                "is_lane_active = takes_part; {");
  expect_right(
      sandbox,
      fmt::format(
          R"({{"primitive": "local-scan", "size": 300, "repeats": 1, "mode": "exclusive", "group_size": {0},
                         "active": [16, "scattered"], "variants": "shuffle"}},
       {{"primitive": "append", "size": 999, "variants": {{"variant": "subgroup-atomic", "group_size": {0}}}}})",
          GetParam()),
      3);
}

INSTANTIATE_TEST_SUITE_P(Emulated, WideLanes, testing::Values(32, 64, 128),
                         testing::PrintToStringParamName());

TEST(Portability, AGroupOfPartialSubgroupsIsSkippedOnlyIfItCountsOnFullOnes) {
  const Sandbox sandbox;
  sandbox.write("sum.comp", R"(#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = GROUP) in;
#if LIBRARY
#include <gpubench/sum.glsl>
#else
#define gb_sum_group_reduce subgroupAdd
#define gb_thread() uint(!subgroupElect())
#endif
layout(binding = 0) buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target; };
void main() {
  const uint total = gb_sum_group_reduce(source[gl_GlobalInvocationID.x]);
  if (gb_thread() == 0) atomicAdd(target, total);
})");
  const Outcome outcome = sandbox.run(
      R"({"primitive": "reduce", "size": 48, "variants": {"variant": "mine", "kernel": "sum.comp",
      "defines": {"GROUP": [4, 12], "LIBRARY": [0, 1]}, "zero": "target", "groups": "size / GROUP"}})");
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  for (const Json& each : sandbox.cases()) {
    const bool uses_library =
        each.at("id").get<std::string>().find("LIBRARY=1") != std::string::npos;
    EXPECT_EQ(each.at("status"), uses_library ? "skipped" : "ok") << each.at("id");
    EXPECT_THAT(each.value("reason", ""), HasSubstr(uses_library ? "no multiple of 8 lanes" : ""));
  }
}

TEST(Portability, InfinitiesAreAskedForOrDoneWithout) {
  Sandbox sandbox;
  const auto disassembly = [&](const std::string& folder) {
    const Outcome outcome = sandbox.run(
        R"({"primitive": "scan", "size": 2501, "type": ["f32", "f64"], "op": ["min", "max"],
                                            "mode": "exclusive", "variants": "single-pass"})",
        {"--dump-spirv", folder});
    EXPECT_THAT(outcome.out, testing::EndsWith("\n4 ok\n")) << outcome.err;
    return sandbox
        .shell({"sh", "-c", "for each in $0/single_pass*; do spirv-dis $each; done", folder})
        .out;
  };
  EXPECT_THAT(disassembly("with"),
              AllOf(HasSubstr("SignedZeroInfNanPreserve 32"),
                    HasSubstr("SignedZeroInfNanPreserve 64"), HasSubstr("FMin")));
  sandbox.inject("no-infinities");
  EXPECT_THAT(disassembly("without"), AllOf(HasSubstr("OpSelect"), Not(HasSubstr("SignedZeroInf")),
                                            Not(HasSubstr("FMin")), Not(HasSubstr("FMax"))));
}

TEST(Portability, TheMemoryModelStaysOffWithoutItsDeviceScope) {
  Sandbox sandbox;
  sandbox.write("k.comp", R"(#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target; };
void main() { target = source[0]; })");
  const std::string workload = R"({"primitive": "reduce", "size": 1, "variants":
      ["single-pass", {"variant": "mine", "kernel": "k.comp", "groups": 1}]})";
  expect_right(sandbox, workload, 2);
  sandbox.inject("no-device-scope");
  EXPECT_EQ(sandbox.run(workload).code, 0);
  EXPECT_EQ(sandbox.cases().at(0).at("status"), "ok");
  EXPECT_THAT(sandbox.cases().at(1).value("reason", ""), HasSubstr("VulkanMemoryModel"));
}

TEST(Portability, AWarmRunSaysWhereTheCacheMayHaveBeenEmptied) {
  Sandbox sandbox;
  const auto warnings = [&](const std::string& cache) {
    const Outcome outcome =
        sandbox.run(R"({"primitive": "reduce", "size": 99, "variants": "single-pass"})",
                    {"--set", "cache=" + cache});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return sandbox.cases().at(0).dump();
  };
  const auto doubts = HasSubstr("need not have been warm");
  EXPECT_THAT(warnings("warm"), Not(doubts));
  sandbox.inject("radv");
  EXPECT_THAT(warnings("warm"), doubts);
  EXPECT_THAT(warnings("cold"), Not(doubts));
}

// With one lane to a subgroup, neighbouring threads leave the walk's loops at different turns.
TEST(Portability, SwiftShaderWalksSegmentsWithoutSubgroups) {
  if (!std::filesystem::exists(swiftshader().icd)) GTEST_SKIP() << "needs SwiftShader";
  expect_right(Sandbox(swiftshader()), R"({"primitive": "segmented-reduce",
      "layout": {"distribution": "uniform", "items": 1500, "min": 20, "max": 60},
      "variants": {"variant": "balanced", "walks": true, "subgroups": false}})",
               1);
}

// Its compiler hangs on a loop that holds many branches which choose a value.
TEST(Portability, SwiftShaderCompilesTheLongestTilesInALoop) {
  if (!std::filesystem::exists(swiftshader().icd)) GTEST_SKIP() << "needs SwiftShader";
  const Sandbox sandbox(swiftshader());
  const auto looping = [](std::string_view primitive, std::string_view variant) {
    return fmt::format(
        R"({{"primitive": "{}", "layout": {{"counts": [3, 700], "rounds": 9}}, "count": "device",
        "target_offset": 7, "variants": {{"variant": "{}", "items_per_thread": 32, "looping_groups": 3}}}})",
        primitive, variant);
  };
  expect_right(
      sandbox,
      looping("segmented-scan", "balanced") + "," + looping("reduce-by-key", "single-pass"), 2);
}

class Amd : public testing::TestWithParam<std::string> {
 protected:
  Amd() {
    sandbox.environment = {{"VK_DRIVER_FILES", RADV_ICD}, {"RADV_FORCE_FAMILY", GetParam()}};
  }

  Sandbox sandbox;
};

TEST_P(Amd, EveryHeadlineKernelCompilesWithNoSpills) {
  const Outcome outcome = sandbox.gpubench({"inspect", "headline", "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const Json cases = Json::parse(outcome.out).at("cases");
  ASSERT_GT(cases.size(), 30U);
  for (const Json& each : cases) {
    ASSERT_EQ(each.at("status"), "ok") << each;
    for (const Json& pass : each.at("passes")) {
      EXPECT_GT(pass.at("registers"), 0) << each.at("id");
      EXPECT_EQ(pass.at("spills"), 0) << each.at("id");
      EXPECT_EQ(pass.at("private_bytes"), 0) << each.at("id");
      EXPECT_THAT(pass.at("statistics").dump(), Not(HasSubstr("ash")));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Generations, Amd, testing::Values("polaris10", "navi21", "gfx1100"),
                         [](const auto& generation) { return generation.param; });

TEST(Inspect, ShowsAUsersKernelAndRefusesToRunOnADeviceThatOnlyCompiles) {
  Sandbox sandbox;
  sandbox.environment = {{"VK_DRIVER_FILES", RADV_ICD}, {"RADV_FORCE_FAMILY", "navi21"}};
  ASSERT_EQ(sandbox.gpubench({"init", "histogram"}).code, 0);
  const Outcome outcome = sandbox.gpubench({"inspect", "histogram.json", "--filter", "mine"});
  EXPECT_THAT(outcome.out,
              testing::ContainsRegex("registers +spills.*\n.* [0-9]+ +0 +0 +1,024 +[0-9]+\n"))
      << outcome.err;
  const Outcome run = sandbox.gpubench({"run", "histogram.json"});
  EXPECT_EQ(run.code, 4);
  EXPECT_THAT(run.err, HasSubstr("only `inspect` can use it"));
}

TEST(Checkup, FitsItsCasesToTheMemoryAndTheTimeAndKeepsAFailureOfTheSweep) {
  Sandbox sandbox;
  sandbox.inject("small-heap");
  sandbox.plant("scan/store_tile.glsl", "if (has_partial)", "if (has_partial && input_size > 99)");
  sandbox.write(
      "cases.json",
      R"({"measure": {"budget_ms": 0, "evict_bytes": "64Ki", "checked_runs": 1}, "workloads": [
      {"primitive": "reduce", "size": ["2^12", "2^28"], "variants": "single-pass"}]})");
  const Outcome outcome =
      sandbox.gpubench({"checkup", "cases.json", "--seconds", "1", "-o", "result.json"});
  EXPECT_EQ(outcome.code, 3) << outcome.out << outcome.err;
  std::map<std::string, std::string> statuses;
  for (const Json& each : sandbox.cases()) statuses[each.at("id")] = each.at("status");
  EXPECT_THAT(statuses, testing::Contains(testing::Pair(testing::StartsWith("scan/"), "wrong")));
  EXPECT_EQ(statuses["reduce/single-pass/size=4096"], "ok");
  EXPECT_EQ(statuses["reduce/single-pass/size=65536"], "skipped");
  EXPECT_EQ(sandbox.gpubench({"run", "result.json", "--filter", "^scan/", "-o", "again.json"}).code,
            3);
}

}  // namespace
}  // namespace gpubench
