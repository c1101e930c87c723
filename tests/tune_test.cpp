// `tune`: its search on scripted times, and the command on a real driver.
#include "config/reader.hpp"
#include "harness/sandbox.hpp"
#include "plan/options.hpp"
#include "primitives/catalogue.hpp"
#include "tune/search.hpp"

namespace gpubench {
namespace {

// `time_of` gets a candidate's options and how many cases time_cases with it. Zero means a wrong
// output.
Tuning tune_scripted(const std::function<double(const std::string&, size_t)>& time_of) {
  const Config config = parse_config(
      R"({"workloads": [{"primitive": "scan", "size": 9, "variants": "single-pass"}]})", "",
      catalogue());
  const TimeCases time_cases = [&](const Workload& workload) {
    std::vector<CaseResult> results;
    for (const CaseSpec& spec : workload.cases) {
      const double ns = time_of(spec.options.text(), workload.cases.size());
      results.push_back(
          {.id = workload.id_of(spec), .timing = Timing{.summary = {ns, ns, ns, ns - 1, ns + 1}}});
      if (ns == 0) results.back().fail(Status::kWrong, "scripted");
    }
    return results;
  };
  return tune_workload(config.workloads.front(), {}, time_cases).front();
}

bool has(const std::string& options, std::string_view option) {
  return options.find(option) != std::string::npos;
}

TEST(TuneSearch, FindsOptionsThatHelpOnlyTogetherAndNeverAWrongOne) {
  const Tuning tuning = tune_scripted([](const std::string& options, size_t) {
    if (has(options, "group_size=1024")) return 0;
    if (!has(options, "group_size=128") || !has(options, "items_per_thread=16")) return 100;
    return has(options, "tickets=false") ? 40 : 50;
  });
  EXPECT_EQ(tuning.chosen.options.text(), "group_size=128,items_per_thread=16,tickets=false");
  EXPECT_FALSE(tuning.failed.empty());
}

TEST(TuneSearch, AWinnerThatFreshSamplesDoNotConfirmIsDropped) {
  const Tuning tuning = tune_scripted([](const std::string& options, size_t racing) {
    return has(options, "group_size=128") && racing > 2 ? 50 : 100;
  });
  EXPECT_EQ(tuning.chosen.options.text(), "");
}

TEST(Tune, WritesAConfigThatRunsAndLeavesOutWhatIsWrong) {
  Sandbox sandbox;
  sandbox.plant("scan/multi_level.comp", "void main() {",
                "void main() { if (GROUP_SIZE == 128) return;");
  sandbox.write("config.json", R"({"measure": {"budget_ms": 0}, "workloads": [
      {"primitive": "scan", "size": 5000, "variants": "multi-level"}]})");
  const Outcome outcome = sandbox.gpubench({"tune", "config.json", "-o", "tuned.json"});
  EXPECT_EQ(outcome.code, 3) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("wrong with multi-level group_size=128"));
  EXPECT_EQ(sandbox.gpubench({"run", "tuned.json", "-o", "result.json"}).code, 0);
  EXPECT_EQ(sandbox.cases().size(), 1U);
}

}  // namespace
}  // namespace gpubench
