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

TEST_F(Compare, TheVerdictNamesWhereARunIsFasterAndAFilterNarrowsIt) {
  const std::vector results{result_with({timed_case("a", "v", 2e4), timed_case("a", "u", 3e4),
                                         timed_case("b", "v", 1e4)}),
                            result_with({timed_case("a", "v", 1e4), timed_case("b", "v", 3e4)})};
  EXPECT_THAT(compare(results).out,
              testing::EndsWith("B is faster than A in 1 of 2:\n  a/v (2.00x)\nB is slower than A "
                                "in 1 of 2:\n  b/v (3.00x)\n"));
  EXPECT_EQ(findings(results).at("winners"),
            Json::parse(R"([{"problem": "a", "variants": [["v"], ["v"]]}])"));
  EXPECT_EQ(compare(results, {"--gate", "--filter", "a/v"}).code, 0);
  EXPECT_EQ(compare(results, {"--gate", "--exclude", "a/"}).code, 1);
  expect_refusal(compare(results, {"--filter", "zzz"}), "no case matches");
}

TEST_F(Compare, ATunedCaseMeetsTheFastestOfItsVariant) {
  const auto with_option = [](const std::string& option, double ns) {
    Json json = timed_case("w", "v", ns);
    json.update({{"id", "w/v/" + option}, {"label", "v " + option}});
    return json;
  };
  const Json base = result_with({with_option("g=1", 2e5), with_option("g=2", 1e5)});
  const Outcome tuned = compare({base, result_with({with_option("g=3", 0.9e5)})}, {"--gate"});
  EXPECT_EQ(tuned.code, 0);
  EXPECT_THAT(tuned.out, AllOf(HasSubstr("-10.0%"), testing::ContainsRegex("w/v/g=3 +A +w/v/g=2")));
  EXPECT_EQ(compare({base, result_with({with_option("g=1", 2e5)})}, {"--gate"}).code, 1);
  EXPECT_EQ(
      compare({base, result_with({with_option("g=2", 1e5), with_option("g=3", 1e5)})}, {"--gate"})
          .code,
      1);
  EXPECT_DOUBLE_EQ(
      findings({base, result_with({with_option("g=3", 0.9e5)})}).at("geometric_means").at(1), 0.9);
}

TEST_F(Compare, ASlowdownFarBeyondTheNoiseIsSlowerEvenIfUnsteadyAndMarkdownLeadsWithIt) {
  Json now = timed_case("w", "v", 6.29e5, 0.05);
  now["steady"] = false;
  EXPECT_THAT(gate(now, {"--format", "markdown"}).out,
              testing::StartsWith("### The gate FAILS on 1 of 2 cases. In all: 1 same, 1 "
                                  "slower\n\nslower:\n\n- w/v (+529.0%)\n"));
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
  EXPECT_THAT(compare(results).out,
              AllOf(HasSubstr("B Another GPU"), HasSubstr("A cold; B warm"),
                    HasSubstr("B differ from A in 1 of 2"), HasSubstr("x = y")));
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

TEST_F(Compare, TakesTheEmptyLaunchesOffShortCasesBesideAPeer) {
  Json ours = result_with({timed_case("short", "x", 4e3), timed_case("long", "x", 4e4)});
  Json peer = result_with({timed_case("short", "cub", 7e3), timed_case("long", "cub", 7e4)});
  ours["empty_dispatch_ns"] = 2e3;
  peer["empty_dispatch_ns"] = 4e3;
  peer["tool"]["name"] = "gpubench-cub";
  const Json matches = findings({ours, peer}).at("matches");
  EXPECT_DOUBLE_EQ(matches.at(0).at("cases").at(1).at("ratio_after_launch"), 1.5);
  EXPECT_FALSE(matches.at(1).at("cases").at(1).contains("ratio_after_launch"));
  EXPECT_THAT(compare({ours, peer}).out, testing::ContainsRegex("short.* 1.750 .* 1.50"));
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

Json edited_case(double median_ns) {
  Json json = timed_case("w", "v", median_ns);
  json["kernel_fingerprint"] = "0123";
  return json;
}

TEST_F(Gating, AFewTimerStepsAreNoSlowdown) {
  const Json base = result_with({timed_case("w", "v", 3200)});
  EXPECT_EQ(compare({base, result_with({edited_case(3392)})}, {"--gate"}).code, 0);
  EXPECT_EQ(compare({base, result_with({edited_case(3520)})}, {"--gate"}).code, 1);
}

TEST_F(Gating, OnlyAShortCaseWithUnchangedKernelsMayShift) {
  const auto gate_from = [&](double base_ns, const Json& now) {
    return compare({result_with({timed_case("w", "v", base_ns)}), result_with({now})}, {"--gate"});
  };
  const Outcome shifted = gate_from(6000, timed_case("w", "v", 6544));
  EXPECT_EQ(shifted.code, 0);
  EXPECT_THAT(shifted.out, testing::ContainsRegex("w/v.*\\+9.1%.*shifted"));
  EXPECT_EQ(gate_from(6000, edited_case(6544)).code, 1);
  EXPECT_EQ(gate_from(6000, timed_case("w", "v", 6640)).code, 1);
  EXPECT_EQ(gate_from(20'000, timed_case("w", "v", 20'620)).code, 1);
}

TEST_F(Gating, AnyWrongCaseFails) {
  const Json ok = timed_case("other", "v", 1e5);
  const Json wrong = failed_case("w", "v", "wrong");
  for (const std::vector<Json>& before : std::vector<std::vector<Json>>{
           {ok}, {ok, wrong}, {ok, failed_case("w", "v", "skipped")}, {wrong}}) {
    const Outcome outcome = compare({result_with(before), result_with({ok, wrong})}, {"--gate"});
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("is now wrong: a <reason>"), HasSubstr("1 wrong")));
  }
}

TEST_F(Gating, ANewErrorFailsAndAKnownErrorOrANewSkipIsListed) {
  const Json ok = timed_case("other", "v", 1e5);
  const Json crashing = result_with({ok, failed_case("w", "v", "error")});
  EXPECT_EQ(compare({result_with({ok}), crashing}, {"--gate"}).code, 1);
  const Outcome known = compare({crashing, crashing}, {"--gate"});
  EXPECT_EQ(known.code, 0);
  EXPECT_THAT(known.out, testing::ContainsRegex("w/v +error"));
  const Json skipping = result_with({ok, failed_case("w", "v", "skipped")});
  EXPECT_EQ(compare({result_with({ok}), skipping}, {"--gate"}).code, 0);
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
  EXPECT_THAT(gate(failed_case("w", "v", "ok")).out, HasSubstr("has a time in only one"));
}

TEST_F(Gating, AnIncompleteRunFails) {
  const Json base = result_with({timed_case("w", "v", 1e5)});
  Json now = base;
  now["complete"] = false;
  EXPECT_EQ(compare({base, now}, {"--gate"}).code, 1);
  expect_refusal(compare({now, base}, {"--gate"}), "1.json is incomplete");
  expect_refusal(compare({base, now, base}, {"--gate"}), "2.json is incomplete");
}

TEST_F(Gating, RunsMustBeMeasuredInTheSameWay) {
  const Json base = result_with({timed_case("w", "v", 1e5)});
  const auto measured = [&](const std::string& key, const Json& value) {
    Json json = base;
    json["config"]["measure"][key] = value;
    return json;
  };
  for (const auto& [key, value] : std::map<std::string, Json>{
           {"cache", "warm"}, {"evict_bytes", 65536}, {"clock_tolerance_percent", 500}}) {
    expect_refusal(compare({base, measured(key, value)}, {"--gate"}), "same way: " + key);
  }
  EXPECT_EQ(compare({base, measured("budget_ms", 2000)}, {"--gate"}).code, 0);
  Json card = measured("evict_bytes", 1 << 28);
  card["device"].update({{"type", "discrete"}, {"device_id", 77}});
  EXPECT_EQ(compare({base, card}, {"--gate", "--across-devices"}).code, 0);
}

TEST_F(Gating, ValuesDecideWhatIsTheSameWorkAndProseDoesNot) {
  const auto gate_with = [&](const std::string& pointer, const Json& value) {
    Json now = timed_case("w", "v", 1e5);
    now[Json::json_pointer(pointer)] = value;
    return gate(now);
  };
  EXPECT_EQ(gate_with("/description", "reworded").code, 0);
  EXPECT_EQ(gate_with("/params/group_size", 512).code, 0) << "a variant was retuned";
  EXPECT_EQ(gate_with("/params/subgroup_size", 32).code, 0);
  const Outcome other = gate_with("/params/mode", "exclusive");
  EXPECT_EQ(other.code, 1);
  EXPECT_THAT(other.out, HasSubstr("mode was inclusive, and is now exclusive"));
  EXPECT_EQ(gate_with("/input_fingerprint", "0123").code, 1);
  EXPECT_EQ(gate_with("/input_fingerprint", "").code, 1);
}

TEST_F(Gating, AScanOfASubgroupIsOtherWorkWithOtherLanes) {
  for (const auto& [scope, code] : {std::pair{"subgroup", 1}, {"group", 0}}) {
    Json scan = timed_case("w", "v", 1e5);
    scan.update({{"primitive", "local-scan"}, {"params", {{"scope", scope}}}});
    Json wider = result_with({scan});
    wider["device"]["subgroup_size"] = 64;
    EXPECT_EQ(compare({result_with({scan}), wider}, {"--gate"}).code, code) << scope;
  }
}

// The fixture must never be edited: it stands for the baselines that users have stored.
TEST(StoredBaseline, GatesAFreshRunOfEveryPrimitive) {
  const Sandbox sandbox;
  copy_file(kSourceDir / "tests/fixtures/result-0.1.0-every-primitive.json",
            sandbox.path("stored.json"));
  sandbox.write("counts.csv", "name,count\na,5\nb,0\nc,70\nd,9\n");
  sandbox.write("values.txt", "0.5\n-7\n1e3\n");
  ASSERT_EQ(sandbox.gpubench({"run", "stored.json", "-o", "fresh.json"}).code, 0);
  // The times are another machine's.
  const Outcome outcome = sandbox.gpubench(
      {"compare", "stored.json", "fresh.json", "--gate", "--threshold", "1e6", "--format", "json"});
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  const Json cases = Json::parse(outcome.out).at("cases");
  ASSERT_EQ(cases.size(), 8U);
  for (const Json& each : cases) EXPECT_TRUE(each.contains("base_ns")) << each;
}

TEST_F(Gating, ANoisyCaseIsNamedWithItsCommandAndJudgedByItsMedian) {
  const Outcome within = gate(timed_case("w", "v", 1.02e5, 0.2));
  EXPECT_EQ(within.code, 0);
  EXPECT_THAT(within.out,
              AllOf(HasSubstr("too noisy"), HasSubstr("-o 2-again.json --filter '^(w/v)$'")));
  EXPECT_EQ(gate(timed_case("w", "v", 1.05e5, 0.2)).code, 1);
}

TEST_F(Gating, AFurtherBaselineNeverExcusesASlowdown) {
  const auto gate_times = [&](const std::vector<double>& times_us) {
    std::vector<Json> runs;
    runs.reserve(times_us.size());
    for (const double us : times_us) runs.push_back(result_with({timed_case("w", "v", us * 1000)}));
    return compare(runs, {"--gate"});
  };
  EXPECT_THAT(gate_times({200, 100, 150}).out, testing::ContainsRegex("w/v +B .*\\+50.0%.*FAIL"));
  EXPECT_EQ(gate_times({100, 105, 105.5}).code, 1);
  EXPECT_EQ(gate_times({105, 100, 105, 105, 105.5}).code, 1);
  EXPECT_EQ(gate_times({100, 101.5, 99.5, 102}).code, 0);

  const Json tight = result_with({timed_case("w", "v", 1e5)});
  const Json slower = result_with({timed_case("w", "v", 1.04e5)});
  Json coarse = result_with({timed_case("w", "v", 1e5, 0.03)});
  coarse["timer_step_ns"] = 10'000;
  ASSERT_EQ(compare({coarse, slower}, {"--gate"}).code, 0);
  EXPECT_EQ(compare({tight, coarse, slower}, {"--gate"}).code, 1);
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
