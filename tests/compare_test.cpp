// `compare` and its gate.
#include "harness/results.hpp"

namespace gpubench {
namespace {

class Compare : public WithoutVulkan {
 protected:
  [[nodiscard]] Outcome compare(const std::vector<Json>& results,
                                const Arguments& more = {}) const {
    Arguments arguments{"compare"};
    for (const Json& result : results) {
      arguments.push_back(std::to_string(arguments.size()) + ".json");
      store(arguments.back(), result);
    }
    arguments.insert(arguments.end(), more.begin(), more.end());
    return sandbox.gpubench(arguments);
  }

  [[nodiscard]] Json findings(const std::vector<Json>& results) const {
    return Json::parse(compare(results, {"--format", "json"}).out);
  }

  // Of one case, against a baseline of 100 us.
  [[nodiscard]] Outcome gate(const Json& now, Arguments more = {}) const {
    more.emplace_back("--gate");
    const Json other = timed_case("other", "v", 1e5);
    return compare({result_with({timed_case("w", "v", 1e5), other}), result_with({now, other})},
                   more);
  }
};

TEST_F(Compare, GivesRatiosAndAMeanOverMatchedCasesOnly) {
  Json other_work = timed_case("c", "v", 1e9);
  other_work["input_fingerprint"] = "0123";
  const Json found =
      findings({result_with({timed_case("a", "v", 1e4, 0.03), timed_case("b", "v", 1e4),
                             timed_case("c", "v", 1e4), timed_case("gone", "v", 1e4),
                             timed_case("d", "v", 1e4)}),
                result_with({timed_case("b", "v", 8e4), timed_case("a", "v", 2e4, 0.04), other_work,
                             failed_case("d", "v", "wrong")})});
  const Json& ratio = found.at("matches").at(0).at("cases").at(1);
  EXPECT_DOUBLE_EQ(ratio.at("ratio"), 2);
  EXPECT_NEAR(ratio.at("ratio_high"), 2.1, 1e-9);
  EXPECT_DOUBLE_EQ(ratio.at("share_of_ceiling"), 0.05);
  EXPECT_DOUBLE_EQ(found.at("geometric_means").at(1), 4);
  EXPECT_EQ(found.at("unmatched"), Json::parse(R"([{"name": "c/v", "why": "other work in B"},
                                                   {"name": "gone/v", "why": "not in B"}])"));
}

TEST_F(Compare, NamesTheWinnersWithTiesAndWhatDiffers) {
  Json second = result_with({timed_case("w", "x", 1e4, 0.01), timed_case("w", "y", 1.01e4, 0.01)});
  second["device"]["name"] = "Another GPU";
  second["config"]["measure"]["cache"] = "warm";
  second["cases"][0]["kernel_fingerprint"] = "0123";
  const std::vector results{result_with({timed_case("w", "x", 2e4), timed_case("w", "y", 1e4)}),
                            second};
  EXPECT_EQ(findings(results).at("winners").at(0).at("variants"),
            Json::parse(R"([["y"], ["x", "y"]])"));
  EXPECT_THAT(compare(results).out, AllOf(HasSubstr("B Another GPU"), HasSubstr("A cold; B warm"),
                                          HasSubstr("B differ in 1 cases"), HasSubstr("x = y")));
}

TEST_F(Compare, SetsTheBestVariantBesideAPeer) {
  Json peer = result_with({timed_case("w", "cub", 3e4)});
  peer["tool"]["name"] = "gpubench-cub";
  const Json cases =
      findings({result_with({timed_case("w", "x", 9e4), timed_case("w", "y", 2e4)}), peer})
          .at("matches")
          .at(0)
          .at("cases");
  EXPECT_EQ(cases.at(0).at("id"), "w/y");
  EXPECT_DOUBLE_EQ(cases.at(1).at("ratio"), 1.5);
}

TEST_F(Compare, NoMatchAtAllIsAnError) {
  const std::vector results{result_with({timed_case("a", "v", 1e4)}),
                            result_with({timed_case("b", "v", 1e4)})};
  expect_refusal(compare(results), "no case");
  expect_refusal(compare(results, {"--gate"}), "no case");
}

using Gating = Compare;

TEST_F(Gating, FailsOnlyPastTheThreshold) {
  EXPECT_EQ(gate(timed_case("w", "v", 0.5e5)).code, 0);
  EXPECT_EQ(gate(timed_case("w", "v", 1.029e5)).code, 0);
  const Json slower = timed_case("w", "v", 1.031e5);
  EXPECT_EQ(gate(slower).code, 1);
  EXPECT_THAT(gate(slower).out, testing::ContainsRegex("w/v.*\\+3.1%.*slower, FAIL"));
  EXPECT_EQ(gate(slower, {"--threshold", "4%"}).code, 0);
  EXPECT_EQ(gate(slower, {"--threshold", "w=4"}).code, 0);
  EXPECT_EQ(gate(slower, {"--threshold", "other=4"}).code, 1);
  expect_refusal(gate(slower, {"--threshold", "typo=4"}), "no workload is named typo");
}

TEST_F(Gating, AFewTimerStepsAreNoSlowdown) {
  const Json base = result_with({timed_case("w", "v", 3200)});
  EXPECT_EQ(compare({base, result_with({timed_case("w", "v", 3392)})}, {"--gate"}).code, 0);
  EXPECT_EQ(compare({base, result_with({timed_case("w", "v", 3520)})}, {"--gate"}).code, 1);
}

TEST_F(Gating, ACaseThatWasOkMustStayOk) {
  for (const std::string status : {"wrong", "skipped", "error"}) {
    const Outcome outcome = gate(failed_case("w", "v", status));
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out, HasSubstr("is now " + status));
  }
  const Outcome missing = gate(timed_case("renamed", "v", 1e5));
  EXPECT_EQ(missing.code, 1);
  EXPECT_THAT(missing.out, HasSubstr("is now missing"));
}

TEST_F(Gating, AnIncompleteRunFails) {
  const Json base = result_with({timed_case("w", "v", 1e5)});
  Json now = base;
  now["complete"] = false;
  EXPECT_EQ(compare({base, now}, {"--gate"}).code, 1);
}

TEST_F(Gating, ANoisyCaseIsNamedWithItsCommandAndJudgedByItsMedian) {
  const Outcome within = gate(timed_case("w", "v", 1.02e5, 0.2));
  EXPECT_EQ(within.code, 0);
  EXPECT_THAT(within.out,
              AllOf(HasSubstr("too noisy"), HasSubstr("gpubench run '2.json' --filter '^w/v$'")));
  EXPECT_EQ(gate(timed_case("w", "v", 1.05e5, 0.2)).code, 1);
}

TEST_F(Gating, SeveralBaselinesTeachTheNoiseBetweenRuns) {
  std::vector<Json> runs;
  for (const double ns : {0.985e5, 1.015e5, 1e5, 1.035e5})
    runs.push_back(result_with({timed_case("w", "v", ns)}));
  EXPECT_EQ(compare(runs, {"--gate"}).code, 0);
  EXPECT_EQ(compare({runs[2], runs[3]}, {"--gate"}).code, 1);
}

TEST_F(Gating, AnotherModelIsRefusedAndAnotherDriverIsNot) {
  const Json base = result_with({timed_case("w", "v", 1e5)});
  Json now = base;
  now["device"]["driver_version"] = "99.1";
  EXPECT_EQ(compare({base, now}, {"--gate"}).code, 0);
  now["device"]["device_id"] = 77;
  expect_refusal(compare({base, now}, {"--gate"}), "--across-devices");
  EXPECT_EQ(compare({base, now}, {"--gate", "--across-devices"}).code, 0);
}

}  // namespace
}  // namespace gpubench
