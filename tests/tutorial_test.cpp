// Follows docs/tutorial.md, on its own files.
#include <regex>

#include "harness/sandbox.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

class Tutorial : public testing::Test {
 protected:
  Tutorial() { std::filesystem::copy(kSourceDir / "docs/tutorial", sandbox.path("")); }

  [[nodiscard]] Outcome run(const std::string& config, const Arguments& more = {}) const {
    Arguments arguments{"run",   config,           "--set", "budget_ms=0",
                        "--set", "checked_runs=0", "-o",    "result.json"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return sandbox.gpubench(arguments);
  }

  void apply_the_pages_fix() const {
    std::smatch diff;
    ASSERT_TRUE(std::regex_search(page, diff, std::regex("```diff\n-(.*)\n\\+(.*)\n")));
    std::string source = sandbox.read("scan.comp");
    sandbox.write("scan.comp",
                  source.replace(source.find(diff.str(1)), diff.length(1), diff.str(2)));
  }

  std::string page = read_file(kSourceDir / "docs/tutorial.md", kMiB);
  Sandbox sandbox;
};

TEST_F(Tutorial, TheBugIsFoundWhereThePageSays) {
  EXPECT_EQ(run("scan.json").code, 3);
  EXPECT_EQ(sandbox.cases().at(1).at("status"), "ok");
  const std::string reason = sandbox.cases().at(3).at("reason");
  EXPECT_THAT(std::regex_replace(page, std::regex("\\s+"), " "), HasSubstr(reason));
}

TEST_F(Tutorial, VerifyFindsTheBugFromASizeThatHidesIt) {
  EXPECT_EQ(sandbox
                .gpubench({"verify", "scan.json", "--set", "size=1000", "--filter", "mine",
                           "--exclude", kLargestSizes})
                .code,
            3);
}

TEST_F(Tutorial, VerifyForcesTheFallbackOfAUsersLookBack) {
  const Arguments verify{"verify",    "look_back.json", "--set",    "size=1",
                         "--exclude", kLargestSizes,    "--filter", "look-back.*withhold"};
  EXPECT_EQ(sandbox.gpubench(verify).code, 0);
  sandbox.write("look_back.comp",
                std::regex_replace(sandbox.read("look_back.comp"), std::regex("total \\+= source"),
                                   "total ^= source"));
  EXPECT_EQ(sandbox.gpubench(verify).code, 3);
}

TEST_F(Tutorial, TheFixedScanVerifiesTunesAndIsRanked) {
  apply_the_pages_fix();
  EXPECT_EQ(sandbox
                .gpubench({"verify", "scan.json", "--set", "checked_runs=1", "--filter", "mine",
                           "--exclude", kLargestSizes})
                .code,
            0);
  const Outcome tune = sandbox.gpubench({"tune", "scan.json", "--filter", "mine", "--set",
                                         "budget_ms=0", "--set", "checked_runs=0", "--set",
                                         "defines.GROUP=64,128,256,512", "-o", "tuned.json"});
  ASSERT_EQ(tune.code, 0) << tune.out << tune.err;
  EXPECT_THAT(tune.out, HasSubstr("of 4 candidates"));
  EXPECT_EQ(run("tuned.json").code, 0);
  EXPECT_EQ(sandbox.cases().size(), 2U);
  EXPECT_EQ(run("scan.json").code, 0);
}

TEST_F(Tutorial, TheLookBackKernelIsRight) {
  EXPECT_EQ(
      run("look_back.json", {"--set", "size=1,8191,8192,100003", "--filter", "look-back"}).code, 0);
  EXPECT_EQ(sandbox.cases().size(), 4U);
}

}  // namespace
}  // namespace gpubench
