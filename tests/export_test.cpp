// Each export against the rules of what reads it.
#include "harness/results.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

class Export : public WithoutVulkan {
 protected:
  Export() {
    Json unsteady = timed_case("b", "v", 7000);
    unsteady["steady"] = false;
    store("result.json",
          result_with({timed_case("a", "v", 5000, 0.01), unsteady, failed_case("c", "v", "wrong"),
                       failed_case("d", "v", "skipped"), failed_case("e", "v", "error")}));
  }

  // Into the file "out".
  void export_as(const std::string& format) const {
    EXPECT_EQ(sandbox.gpubench({"export", "result.json", "--format", format, "-o", "out"}).code, 0);
  }

  [[nodiscard]] std::string exported(const std::string& format) const {
    export_as(format);
    return sandbox.read("out");
  }

  [[nodiscard]] std::string xpath(const std::string& query) const {
    const Outcome outcome = sandbox.shell({"xmllint", "--xpath", "string(" + query + ")", "out"});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return std::string(trimmed(outcome.out));
  }

  // As Python's csv module reads it.
  [[nodiscard]] Json csv_rows() const {
    export_as("csv");
    return Json::parse(
        sandbox
            .shell({SYSTEM_PYTHON, "-c",
                    "import csv, json; print(json.dumps(list(csv.DictReader(open('out'), "
                    "strict=True))))"})
            .out);
  }
};

TEST_F(Export, GooglesCompareReadsIt) {
  store("slower.json", result_with({timed_case("a", "v", 7500)}));
  for (const std::string name : {"result", "slower"}) {
    ASSERT_EQ(sandbox
                  .gpubench({"export", name + ".json", "--format", "google-benchmark",
                             "--repetitions", "-o", name + "-google.json"})
                  .code,
              0);
  }
  const Outcome outcome = sandbox.shell({SYSTEM_PYTHON, GOOGLE_COMPARE, "--no-color", "benchmarks",
                                         "result-google.json", "slower-google.json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(testing::ContainsRegex("a/v +\\+0.5000"), HasSubstr("U Test"),
                                 Not(HasSubstr("unreliable"))));
}

TEST_F(Export, RepetitionsGiveEveryCaseTheSameWeightInGooglesMean) {
  const auto sampled = [](const std::string& name, double ns, size_t rounds, size_t each) {
    Json json = timed_case(name, "v", ns);
    json.update({{"round_sizes", std::vector(rounds, each)},
                 {"samples_ns", std::vector(rounds * each, ns)}});
    return json;
  };
  store("1.json", result_with({sampled("a", 1e3, 10, 5), sampled("b", 1e6, 40, 1)}));
  store("2.json", result_with({sampled("a", 1e3, 97, 5), sampled("b", 0.64e6, 5, 3)}));
  for (const std::string name : {"1.json", "2.json"}) {
    ASSERT_EQ(sandbox
                  .gpubench({"export", name, "--format", "google-benchmark", "--repetitions", "-o",
                             "google-" + name})
                  .code,
              0);
  }
  EXPECT_THAT(sandbox
                  .shell({SYSTEM_PYTHON, GOOGLE_COMPARE, "--no-color", "benchmarks",
                          "google-1.json", "google-2.json"})
                  .out,
              AllOf(testing::ContainsRegex("OVERALL_GEOMEAN +-0.2000"), HasSubstr("10 vs 15")));
}

TEST_F(Export, GoogleBenchmarkHasARowForEachOkCase) {
  const Json json = Json::parse(exported("google-benchmark"));
  EXPECT_TRUE(json.at("context").at("caches").is_array());
  ASSERT_EQ(json.at("benchmarks").size(), 2U);
  const Json& row = json.at("benchmarks").at(1);
  EXPECT_EQ(row.at("real_time"), 7000);
  EXPECT_EQ(row.at("cpu_time"), 7000);
  EXPECT_EQ(row.at("time_unit"), "ns");
  EXPECT_EQ(row.at("label"), "unsteady");
}

TEST_F(Export, GithubActionHasTimesOnlyAndIsNeverEmpty) {
  const Json rows = Json::parse(exported("github-action"));
  ASSERT_EQ(rows.size(), 4U) << "two cases, and the pass of each";
  EXPECT_EQ(rows[0].at("name"), "a/v");
  EXPECT_EQ(rows[0].at("value"), 5000);
  EXPECT_EQ(rows[0].at("unit"), "ns");
  EXPECT_EQ(rows[0].at("range"), "± 50");
  EXPECT_THAT(rows[2].value("extra", ""), HasSubstr("unsteady"));
  store("none.json", result_with({failed_case("c", "v", "wrong")}));
  expect_refusal(sandbox.gpubench({"export", "none.json", "--format", "github-action"}),
                 "no case has a time");
}

TEST_F(Export, BencherHasNothingButBenchmarks) {
  const Json json = Json::parse(exported("bencher"));
  EXPECT_EQ(json.size(), 4U) << "two cases, and the pass of each";
  EXPECT_EQ(
      json.at("a/v"),
      Json::parse(R"({"latency": {"lower_value": 4950, "upper_value": 5050, "value": 5000}})"));
  EXPECT_TRUE(json.at("b/v").contains("unsteady"));
}

TEST_F(Export, JunitCarriesEveryCaseWithItsReason) {
  export_as("junit");
  EXPECT_EQ(xpath("count(//testcase)"), "5");
  EXPECT_EQ(xpath("concat(//@tests, //@failures, //@errors, //@skipped)"), "5111");
  EXPECT_EQ(xpath("//testcase[@name='c/v']/failure/@message"), "a <reason> & more");
  EXPECT_EQ(xpath("name(//testcase[@name='d/v']/*)"), "skipped");
}

TEST_F(Export, CsvGivesNoTimeToACaseThatIsNotOk) {
  const Json rows = csv_rows();
  ASSERT_EQ(rows.size(), 5U);
  EXPECT_EQ(rows[0].at("median_ns"), "5000");
  EXPECT_EQ(rows[0].at("share_of_ceiling"), "0.2");
  EXPECT_EQ(rows[1].at("verdict"), "unsteady");
  EXPECT_EQ(rows[2].at("median_ns"), "");
  EXPECT_EQ(rows[2].at("share_of_ceiling"), "");
}

TEST_F(Export, AWorkloadsNameStaysText) {
  struct Name {
    std::string typed;
    std::string in_csv;
    std::string in_markdown;
  };
  for (const Name& name :
       {Name{"<script>", "<script>", "&#60;script&#62;"}, Name{"=1+1", "'=1+1", "=1+1"},
        Name{"a|b", "a|b", "a\\|b"}, Name{R"("x",y)", R"("x",y)", R"("x",y)"}}) {
    store("result.json", result_with({timed_case(name.typed, "v", 5000)}));
    const std::string id = name.typed + "/v";
    EXPECT_EQ(csv_rows().at(0).at("workload"), name.in_csv);
    EXPECT_THAT(exported("markdown"), HasSubstr("\n| " + name.in_markdown + " | 1 | v |"));
    EXPECT_THAT(
        sandbox.gpubench({"compare", "result.json", "result.json", "--format", "markdown"}).out,
        HasSubstr("\n| " + name.in_markdown + "/v |"));
    EXPECT_TRUE(Json::parse(exported("bencher")).contains(id));
    EXPECT_EQ(Json::parse(exported("github-action")).at(0).at("name"), id);
    EXPECT_EQ(Json::parse(exported("google-benchmark")).at("benchmarks").at(0).at("name"), id);
    export_as("junit");
    EXPECT_EQ(xpath("//testcase/@name"), id);
  }
}

TEST_F(Export, NeverReplacesItsInput) {
  expect_refusal(
      sandbox.gpubench({"export", "result.json", "--format", "csv", "-o", "./result.json"}),
      "also an input");
}

}  // namespace
}  // namespace gpubench
