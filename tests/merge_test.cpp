// `merge`, and the gate's advice that uses it.
#include <sstream>

#include <fmt/format.h>

#include "harness/results.hpp"

namespace gpubench {
namespace {

using Merge = WithoutVulkan;

TEST_F(Merge, LaterCasesReplaceEarlierOnesOfOneDevice) {
  store("a.json", result_with({timed_case("w", "x", 1e4), failed_case("w", "y", "wrong")}));
  Json later = result_with({timed_case("w", "z", 3e4), timed_case("w", "y", 2e4)});
  store("b.json", later);
  const Arguments merge{"merge", "a.json", "b.json", "-o", "result.json"};
  EXPECT_THAT(sandbox.gpubench(merge).err, HasSubstr("w/y was wrong"));
  std::vector<double> medians;
  for (const Json& each : sandbox.cases()) medians.push_back(each.at("median_ns"));
  EXPECT_THAT(medians, testing::ElementsAre(1e4, 2e4, 3e4));

  expect_refusal(sandbox.gpubench({"merge", "a.json", "b.json", "-o", "./a.json"}),
                 "also an input");
  later["config"]["measure"]["cache"] = "warm";
  store("b.json", later);
  expect_refusal(sandbox.gpubench(merge), "cache is cold and warm");
  later["device"]["name"] = "Another GPU";
  store("b.json", later);
  expect_refusal(sandbox.gpubench(merge), "one device's times");
}

TEST(MergedResult, RunsAsAConfigFromAnotherFolder) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox.gpubench({"init", "reduce", "-o", "own"}).code, 0);
  for (const std::string file : {"a.json", "b/b.json"}) {
    ASSERT_EQ(sandbox
                  .gpubench({"run", "own/reduce.json", "--set", "size=99", "--set", "budget_ms=0",
                             "--set", "checked_runs=0", "--filter",
                             file == "a.json" ? "mine" : "mine|single-pass", "-o", file})
                  .code,
              0);
  }
  ASSERT_EQ(sandbox.gpubench({"merge", "a.json", "b/b.json", "-o", "c/d/m.json"}).code, 0);
  const Outcome listed = sandbox.gpubench({"run", "c/d/m.json", "--dry-run"});
  EXPECT_EQ(std::ranges::count(listed.out, '\n'), sandbox.read_json("b/b.json").at("cases").size())
      << listed.err;
}

TEST(MergedResult, MovesEveryPathAndNothingThatIsOnlyNamedLikeOne) {
  const Sandbox sandbox;
  sandbox.write("n.json", "[1, 2]");
  sandbox.write("k.comp", R"(#version 460
layout(local_size_x = 2) in;
layout(binding = 0) buffer Kernel { uint kernel[]; };
layout(binding = 1) buffer File { uint file[]; };
void main() { file[gl_LocalInvocationIndex] = kernel[gl_LocalInvocationIndex]; })");
  const auto custom = [](std::string_view name, std::string_view check) {
    return fmt::format(R"({{"name": "{}", "primitive": "custom", "check": {},
        "buffers": {{"kernel": {{"fill": {{"file": "n.json"}}}}, "file": {{"count": 2, "role": "output"}}}},
        "variants": {{"variant": "v", "kernel": "k.comp", "groups": 1}}}},)",
                       name, check);
  };
  const Outcome outcome = sandbox.run(
      custom("a", R"({"files": {"file": "n.json"}})") + custom("b", R"({"against": "v"})") +
      R"({"primitive": "segmented-reduce", "layout": {"counts": [2]}, "values": {"file": "n.json"}, "variants": "balanced"},
         {"primitive": "expand", "layout": {"file": "n.json"}, "variants": "balanced"})");
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  ASSERT_EQ(sandbox.gpubench({"merge", "result.json", "result.json", "-o", "c/d/m.json"}).code, 0);
  const Outcome listed = sandbox.gpubench({"run", "c/d/m.json", "--dry-run"});
  EXPECT_EQ(std::ranges::count(listed.out, '\n'), 4) << listed.err;
}

TEST(GateAdvice, WorksAsPrinted) {
  const Sandbox sandbox;
  const std::string workload =
      R"-({"name": "it's (w)", "primitive": "scan", "size": [5, 6], "variants": "single-pass"})-";
  ASSERT_EQ(sandbox.run(workload).code, 0);
  Json result = sandbox.read_json("result.json");
  const auto set_time = [&](size_t index, double ns, double margin) {
    const Json timed = timed_case("", "", ns, margin);
    for (const char* key : {"median_ns", "interval_low_ns", "interval_high_ns", "steady",
                            "round_sizes", "samples_ns"})
      result["cases"][index][key] = timed.at(key);
  };
  set_time(0, 1e9, 0.001);
  set_time(1, 1e9, 0.001);
  sandbox.write("base.json", result.dump());
  set_time(1, 1.2e9, 0.3);
  sandbox.write("my runs/new.json", result.dump());
  const Outcome gate =
      sandbox.gpubench({"compare", "base.json", "my runs/new.json", "--gate", "--threshold", "4"});
  ASSERT_EQ(gate.code, 1);

  std::string script = "gpubench() { '" + kProgram + "' \"$@\"; }; set -e\n";
  std::istringstream lines(gate.out);
  for (std::string line; std::getline(lines, line);)
    script += line.starts_with("  gpubench ") ? line + "\n" : "";
  const Outcome again = sandbox.shell({"bash", "-c", script});
  EXPECT_EQ(again.code, 0) << script << again.err;
  EXPECT_THAT(again.out,
              AllOf(HasSubstr("The gate passes. In all: 1 faster, 1 same"), HasSubstr(" 4% ")));
}

}  // namespace
}  // namespace gpubench
