#include "harness/property.hpp"
#include "harness/sandbox.hpp"
#include "primitives/catalogue.hpp"
#include "support/text.hpp"
#include "verify/covering.hpp"

namespace gpubench {
namespace {

class Conformance : public OnEachDriver {};

TEST_P(Conformance, ASeededShareReachesEveryVariant) {
  const Sandbox sandbox(GetParam());
  // Each driver takes a different share.
  const std::string seed = std::to_string(GetParam().lanes + GetParam().name.size());
  const bool compiles_slowly = GetParam().name == "swiftshader" || GetParam().lanes == 16;
  const Outcome outcome = sandbox.gpubench({"verify", "--share", compiles_slowly ? "0.01" : "0.015",
                                            "--seed", seed, "-o", "result.json"});
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_EQ(sandbox.read_json("result.json").at("device").at("subgroup_size"), GetParam().lanes);

  std::map<std::pair<std::string, std::string>, int> passed;
  for (const Json& each : sandbox.cases()) {
    if (each.at("status") == "ok") ++passed[{each.at("primitive"), each.at("variant")}];
  }
  for (const Primitive& primitive : catalogue()) {
    for (const Variant& variant : primitive.variants) {
      EXPECT_GE((passed[{std::string(primitive.name), variant.name}]), 3) << variant.name;
    }
  }
}

TEST_P(Conformance, TheLookBackFallbackGivesTheSameAnswers) {
  const Sandbox sandbox(GetParam());
  const Outcome outcome = sandbox.run(
      R"({"primitive": "scan", "size": 30001, "direction": ["forward", "backward"],
          "variants": "single-pass"},
         {"primitive": "reduce", "size": 30001, "variants": "single-pass"},
         {"primitive": "append", "size": 30001, "ordered": true},
         {"primitive": "expand", "layout": {"counts": [3, 0, 1], "rounds": 9000}, "ordered": true},
         {"primitive": "segmented-scan", "layout": {"counts": [9000, 2, 0], "rounds": 3},
          "variants": "balanced"},
         {"primitive": "segmented-reduce", "layout": {"counts": [9000, 2, 0], "rounds": 3},
          "variants": {"variant": "balanced", "streams": [false, true]}},
         {"primitive": "reduce-by-key", "layout": {"counts": [9000, 2], "rounds": 3}, "variants": "single-pass"},
         {"primitive": "run-length", "layout": {"counts": [9000, 2], "rounds": 3}, "variants": "single-pass"})",
      {"--set", "withhold_every=2"});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::EndsWith("\n10 ok\n"));
}

INSTANTIATE_TEST_SUITE_P(Drivers, Conformance, testing::ValuesIn(all_drivers()), driver_name);

TEST(Verify, WithholdingReallyRunsTheFallback) {
  Sandbox sandbox;
  sandbox.plant("scan/single_pass.comp", "restarts = false;", "restarts = true;");
  EXPECT_EQ(sandbox
                .run(R"({"primitive": "scan", "size": 30001, "variants": "single-pass",
                            "withhold_every": 2})")
                .code,
            3);
}

class BrokenSweep : public testing::Test {
 protected:
  BrokenSweep() {
    // Wrong only once the groups no longer fit in one row of the dispatch.
    sandbox.plant("dispatch/kernel.glsl", "gl_WorkGroupID.y * gl_NumWorkGroups.x",
                  "gl_WorkGroupID.y * (gl_NumWorkGroups.x + uint(GROUP_SIZE == 64))");
    sandbox.write("config.json", R"({"workloads": [{"primitive": "scan", "size": 1, "type": "u32",
        "op": "add", "variants": {"variant": "multi-level", "group_size": 64}}]})");
  }

  Sandbox sandbox;
};

TEST_F(BrokenSweep, EachFailurePrintsAConfigThatReproducesIt) {
  const Outcome outcome = sandbox.gpubench({"verify", "config.json", "-o", "result.json"});
  ASSERT_EQ(outcome.code, 3) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, testing::ContainsRegex("scan +multi-level +[0-9]+ +[0-9]+ +0 +0  FAIL"));
  for (const Json& each : sandbox.cases()) {
    EXPECT_EQ(each.at("variant"), "multi-level");
    EXPECT_FALSE(each.contains("median_ns"));
  }
  const size_t config = outcome.out.find("{\"workloads\"");
  sandbox.write("one.json", outcome.out.substr(config, outcome.out.find('\n', config) - config));
  EXPECT_EQ(sandbox.gpubench({"run", "one.json", "-o", "result.json"}).code, 3);
  EXPECT_EQ(sandbox.cases().size(), 1U);
}

TEST_F(BrokenSweep, ExpectedFailuresDoNotFailTheSweep) {
  sandbox.write("known.txt", "\xEF\xBB\xBF# ours\r\n\r\nscan/*max_groups_x=3*\r\nreduce/*\r\n");
  const Outcome outcome =
      sandbox.gpubench({"verify", "config.json", "--expect-failures", "known.txt"});
  EXPECT_EQ(outcome.code, 0) << outcome.out;
  EXPECT_THAT(outcome.err, HasSubstr("expected failure reduce/*"));

  sandbox.write("known.txt", "scan/*size=1,*\n");
  EXPECT_EQ(sandbox.gpubench({"verify", "config.json", "--expect-failures", "known.txt"}).code, 3);
}

RC_GTEST_PROP(Covering, HoldsEveryPairThatWorksAndNoRowThatDoesNot, ()) {
  constexpr std::array<std::string_view, 4> kNames{"a", "b", "c", "d"};
  std::vector<Factor> factors;
  for (const std::string_view name : kNames) {
    Factor& factor = factors.emplace_back(Factor{name});
    for (int value = *rc::gen::inRange(1, 5); value > 0; --value)
      factor.values.push_back(whole(value));
  }
  const RowTest works = [](const Settings& row) { return !row.text().starts_with("a=1,b=1"); };
  const auto rows = pairwise_rows({}, factors, works);
  RC_ASSERT(std::ranges::all_of(rows, works));
  for (const Settings& wanted : all_rows({}, factors, works)) {
    if (wanted.values().size() != 2) continue;
    RC_ASSERT(
        std::ranges::any_of(rows, [&](const Settings& row) { return row.with(wanted) == row; }));
  }
}

}  // namespace
}  // namespace gpubench
