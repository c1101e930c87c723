// The HTML report, in headless browsers. tests/report_probe.js acts as the user.
#include <fmt/format.h>
#include <unistd.h>

#include "base/numeric.hpp"
#include "harness/results.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

const std::string kHostile =
    "</script><script>console.error(1)</script><img src=x onerror=console.error(2)>";

class Report : public WithoutVulkan {
 protected:
  // Two nights on one card, a warm run, a second card of the model, and CUB. The second night is
  // slower at one size and breaks a kernel. CUB is faster at that size, but has a lower ceiling.
  Report() {
    const auto run_of = [](const std::string& start, double small_ns, const Json& last) {
      Json result = result_with({sized_case(4096, "x", small_ns), sized_case(1 << 28, "x", 9e5),
                                 timed_case(kHostile, "x", 7770), last});
      result["start_time"] = start + "T00:00:00Z";
      result["device"].update({{"name", "GPU"}, {"uuid", "1"}});
      return result;
    };
    Json first = run_of("2030-01-01", 4000, timed_case("w", "y", 1e4, 0.01));
    for (int variant = 1; variant <= 20; ++variant)
      first["cases"].push_back(timed_case("many", fmt::format("v{}", variant), 1e4 * variant));
    Json warm = run_of("2029-01-01", 2000, timed_case("w", "y", 2000));
    warm["config"]["measure"]["cache"] = "warm";
    Json card = run_of("2029-02-01", 8000, timed_case("w", "y", 2e4));
    card["device"]["uuid"] = "2";
    Json peer = run_of("2030-02-01", 1, {});
    peer["tool"]["name"] = "gpubench-cub";
    peer["cases"] = {sized_case(1 << 28, "cub", 18e5), sized_case(4096, "cub", 4000)};
    peer["cases"][1]["ceiling_ns"] = 500;
    Arguments arguments{"report", "-o", "report.html"};
    for (const Json& run :
         {first, run_of("2030-01-02", 5000, failed_case("w", "y", "wrong")), warm, card, peer})
      store(arguments.emplace_back(fmt::format("{}.json", arguments.size())), run);
    EXPECT_EQ(sandbox.gpubench(arguments).code, 0);
    sandbox.write("probed.html",
                  fmt::format("{}<script>{}</script>", sandbox.read("report.html"),
                              read_file(kSourceDir / "tests/report_probe.js", kMiB)));
  }

  [[nodiscard]] Json seen_by(Arguments browser) const {
    browser.insert(browser.begin(), {"env", "-u", "LD_LIBRARY_PATH", "timeout", "120"});
    browser.push_back("file://" + sandbox.path("probed.html").string());
    const Outcome page = sandbox.shell(browser);
    const std::string log = page.out.substr(0, page.out.find("<!DOCTYPE")) + page.err;
    EXPECT_THAT(log,
                Not(testing::ContainsRegex("Uncaught|JavaScript error: file|CONSOLE.*\"[12]\"")));
    const size_t start = log.find("seen:") + 5;
    const Json bytes = Json::parse(log.substr(start, log.find(":end", start) - start));
    return Json::parse(bytes.get<std::vector<uint8_t>>());
  }

  static void expect_the_answers(const Json& seen) {
    const Json expected = Json::parse(R"-({
      "opensOn": "GPU, card 1, cold, 2030-01-02 00:00:00",
      "runs": ["CUB on GPU", "GPU, card 1, cold, 2030-01-02 00:00:00", "GPU, card 1, cold, 2030-01-01 00:00:00",
               "GPU, card 2, cold", "GPU, card 1, warm"],
      "summary": ["", "1.25× slower", "tie", "tie"],
      "firstVerdict": "wrong: a <reason> & more",
      "resorted": ["", "tie", "tie", "1.25× slower"],
      "history": [["GPU, card 1, cold", "9900 to 10100", "wrong"]],
      "curves": ["x", "best of GPU, card 1, cold, 2030-01-01 00:00:00", "best of GPU, card 1, warm",
                 "best of GPU, card 2, cold", "best of CUB on GPU", "ceiling"],
      "ticks": ["2^12", "2^28"],
      "repeatedBins": 0,
      "olderDevices": "4.00 µs · 2.00× · GPU, card 1, cold, 2030-01-01 00:00:00",
      "olderShare": "13% · GPU, card 1, cold, 2030-01-01 00:00:00",
      "afterBack": ["GPU, card 1, cold, 2030-01-02 00:00:00", "5.00 µs · 2.50× · GPU, card 1, cold, 2030-01-02 00:00:00"],
      "rankedBars": ["1.00 µs", "10.0 µs · 1.00×", "20.0 µs · 2.00×"],
      "wrong": ["w / y"],
      "sorted": ["s: size=2^12 / cub", "s: size=2^28 / cub"],
      "keepsFocus": "cases-by-0",
      "takeKeys": [true, true],
      "opened": ["CUB on GPU", "s: size=2^12"],
      "overflows": false,
      "themed": true})-");
    ASSERT_FALSE(seen.contains("error")) << seen;
    for (const auto& [key, value] : expected.items()) EXPECT_EQ(seen.at(key), value) << key;
    const auto list = [&](const char* key) { return seen.at(key).get<std::vector<std::string>>(); };
    EXPECT_EQ(list("findings").at(0), "1 wrong in this run: w / y (right in the run before)");
    EXPECT_THAT(list("findings"), testing::Contains(testing::ContainsRegex(
                                      R"(^Against CUB.* slower in 1: s: size=2\^12 / x \(1.25)")));
    EXPECT_THAT(list("words"), testing::IsSupersetOf({"noisy", "unsteady", "ceiling"}));
    EXPECT_THAT(list("shares").at(0), testing::StartsWith("10% "));
    EXPECT_THAT(list("shares"), testing::Contains("13% · CUB on GPU"));
    EXPECT_THAT(seen.at("address").get<std::string>(),
                AllOf(HasSubstr("run=0"), HasSubstr("4096")));
    EXPECT_THAT(list("ranked"), AllOf(testing::SizeIs(20), testing::Contains("1. v1")));
    EXPECT_THAT(list("byNumber"), AllOf(testing::SizeIs(4), testing::Each(kHostile + " / x")));
    EXPECT_EQ(seen.at("rowLayout"), seen.at("width") < 640 ? "flex" : "table-row");
  }
};

TEST_F(Report, AnswersTheUsersQuestionsInChromiumWideAndNarrow) {
  if (!std::filesystem::exists(CHROMIUM)) {
    ASSERT_EQ(std::getenv("CI"), nullptr) << "Chromium must be installed in CI";
    GTEST_SKIP() << "Chromium is not installed";
  }
  EXPECT_THAT(sandbox.read("report.html"), Not(testing::ContainsRegex("(src|href)=\"(http|//)")));
  for (const std::string width : {"1280", "500"}) {
    Arguments command{CHROMIUM,
                      "--headless",
                      "--disable-gpu",
                      "--no-first-run",
                      "--disable-background-networking",
                      "--disable-component-update",
                      "--disable-sync",
                      "--user-data-dir=profile",
                      "--enable-logging=stderr",
                      "--window-size=" + width + ",800",
                      "--virtual-time-budget=20000",
                      "--dump-dom"};
    // It does not start as root otherwise.
    if (geteuid() == 0) command.emplace_back("--no-sandbox");
    expect_the_answers(seen_by(command));
  }
}

TEST_F(Report, AnswersThemInFirefoxToo) {
  if (!std::filesystem::exists(FIREFOX)) GTEST_SKIP() << "Firefox is not installed";
  sandbox.write("profile/user.js", R"(
      user_pref("devtools.console.stdout.content", true);
      user_pref("dom.allow_scripts_to_close_windows", true);
      // Whatever it would fetch by itself goes nowhere.
      user_pref("network.dns.disabled", true);
      user_pref("datareporting.policy.dataSubmissionEnabled", false);)");
  expect_the_answers(seen_by({FIREFOX, "--headless", "--no-remote", "--profile", "profile"}));
}

}  // namespace
}  // namespace gpubench
