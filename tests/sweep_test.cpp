// Sweeps: how a config writes them, and how a result shows them.
#include <fmt/format.h>

#include "harness/results.hpp"

namespace gpubench {
namespace {

class Sweeps : public WithoutVulkan {
 protected:
  [[nodiscard]] Outcome listed(std::string_view keys, Arguments more = {}) const {
    sandbox.write("c.json", fmt::format(R"({{"workloads": {{"name": "w", {}}}}})", keys));
    more.insert(more.begin(), {"run", "c.json", "--dry-run"});
    return sandbox.gpubench(more);
  }

  [[nodiscard]] Outcome sizes(std::string_view size) const {
    return listed(
        fmt::format(R"("primitive": "scan", "variants": "single-pass", "size": {})", size));
  }

  static std::string ids(std::initializer_list<int> sizes) {
    std::string text;
    for (const int size : sizes) text += fmt::format("w/single-pass/size={}\n", size);
    return text;
  }
};

TEST_F(Sweeps, AnyNumberTakesAFormulaAndARangeDoubles) {
  EXPECT_EQ(sizes(R"(["2^20+1", "1920*1080", "(4k - 1) * 2"])").out, ids({1048577, 2073600, 7998}));
  EXPECT_EQ(sizes(R"("2^10..2^12")").out, ids({1024, 2048, 4096}));
  EXPECT_EQ(sizes(R"([1, "3 .. 13", "0..500 step 250", "16..1000 STEP *4"])").out,
            ids({1, 3, 6, 12, 0, 250, 500, 16, 64, 256}));
  EXPECT_EQ(
      listed(R"("primitive": "scan", "variants": "single-pass")", {"--set", "size=1k..2k"}).out,
      ids({1000, 2000}));
  EXPECT_THAT(listed(R"("primitive": "append", "size": 9, "keep": "0.1..3/10 step 0.1")").out,
              HasSubstr("keep=0.3,"));
  for (const char* set : {"size=[2^2, 2*4]", "size=4,8"})
    EXPECT_EQ(listed(R"("primitive": "scan", "variants": "single-pass")", {"--set", set}).out,
              ids({4, 8}));
  EXPECT_EQ(listed(R"("primitive": "scan", "variants": "single-pass")",
                   {"--set", "size=min(2^12,9999)", "--filter", "size=2^12$"})
                .out,
            ids({4096}));
  expect_refusal(listed(R"("primitive": "scan")", {"--set", "size=10,240"}),
                 "one number or a list");
  expect_refusal(sizes(R"("8..4")"), "a rising range");
  expect_refusal(sizes(R"("1..8 step 0")"), "a rising range");
  expect_refusal(sizes(R"("0..8")"), "must start above 0");
  expect_refusal(sizes(R"("1..2^30 step 1")"), "more than 100,000 values");
  expect_refusal(sizes(R"("1920/7")"), "size: found");
  expect_refusal(sizes(R"("2^29..2^40")"), "size: found");
}

TEST_F(Sweeps, AMacroThatTheCompilerCanWorkOutKeepsItsText) {
  sandbox.write("k.comp", "");
  EXPECT_EQ(
      listed(R"("primitive": "scan", "size": 9, "variants": {"variant": "v", "kernel": "k.comp",
                      "groups": 1, "defines": {"A": ["1+2", "2^4+1", "64..128"]}})")
          .out,
      "w/v/A=1+2,size=9\nw/v/A=17,size=9\nw/v/A=64,size=9\nw/v/A=128,size=9\n");
}

TEST_F(Sweeps, MarkdownNamesEachCrossoverEvenOfTheSlowerVariants) {
  const std::map<std::string, std::vector<double>> times{{"best", {1, 1, 1, 1}},
                                                         {"early", {5, 6, 9, 9}},
                                                         {"late", {9, 6, 5, 5}},
                                                         {"middle", {20, 3, 20, 20}}};
  std::vector<Json> cases;
  for (const auto& [variant, column] : times) {
    for (size_t row = column.size(); row-- > 0;)
      cases.push_back(sized_case(1024 << 4 * row, variant, 1e4 * column[row]));
  }
  cases.back().update({{"status", "wrong"}, {"reason", "its sum is off"}});
  cases.back().erase("median_ns");
  store("r.json", result_with(cases));
  EXPECT_THAT(
      sandbox.gpubench({"export", "r.json", "--format", "markdown"}).out,
      AllOf(HasSubstr("| size | ceiling | best | early | late | middle |\n"),
            HasSubstr("| 2^10 | 1.00 us | \\*10.0 us | 50.0 us | 90.0 us | wrong |\n| 2^14 |"),
            HasSubstr(
                "From 2^18 up, early beats middle.\n\nFrom 2^18 up, late beats early and middle."),
            HasSubstr("At every size, best beats early and late."),
            HasSubstr("At 2^14, middle beats early and late."),
            HasSubstr("middle at 2^10: wrong: its sum is off")));
}

TEST(SweepTable, ARunPrintsOneTableForEachSweepThatFitsTheTerminal) {
  const Sandbox sandbox;
  const std::string workload =
      R"({"primitive": "reduce", "size": "2^9..2^11", "op": ["add", "max"]})";
  const std::string out = sandbox.run(workload).out;
  EXPECT_THAT(out, AllOf(HasSubstr("reduce: op=add (reduce)\n  size  ceiling"),
                         HasSubstr("reduce: op=max (reduce)\n"), HasSubstr("\n  2^10 "),
                         HasSubstr(" beats "), Not(HasSubstr("vs best")),
                         Not(testing::ContainsRegex("[^\n]{101}"))));
  EXPECT_THAT(sandbox.run(workload, {"--details", "--filter", "single-pass"}).out,
              HasSubstr("vs best"));
}

}  // namespace
}  // namespace gpubench
