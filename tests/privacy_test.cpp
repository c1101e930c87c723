// What gets published names neither the machine nor the user.
#include <sys/utsname.h>

#include "harness/own_kernel.hpp"
#include "harness/results.hpp"

namespace gpubench {
namespace {

class Privacy : public testing::Test {
 protected:
  void expect_private(const std::string& text) const {
    EXPECT_THAT(text, AllOf(Not(HasSubstr("account")), Not(HasSubstr("workstation")),
                            Not(HasSubstr(sandbox.path("").parent_path().filename().string()))));
  }

  void expect_all_made_from_it_private(const std::string& result) const {
    const std::string file = sandbox.path(result);
    std::vector<Arguments> commands{{"report", file, "-o", "-"}};
    for (const char* format :
         {"google-benchmark", "github-action", "bencher", "csv", "junit", "markdown"})
      commands.push_back({"export", file, "--format", format});
    for (const char* format : {"markdown", "json"})
      commands.push_back({"compare", file, file, "--format", format});
    for (const Arguments& command : commands) {
      const Outcome outcome = sandbox.gpubench(command);
      EXPECT_EQ(outcome.code, 0) << outcome.err;
      expect_private(outcome.out);
    }
  }

  Sandbox sandbox;
};

TEST_F(Privacy, AResultAwayFromItsKernelsHidesTheUserAndStillRuns) {
  sandbox.environment["HOME"] = sandbox.path("people/account");
  write_project(sandbox, "people/account/my work");
  write_project(sandbox, "people/other/my work");
  sandbox.write("people/other/my work/body.glsl", "#error the wrong user's\n");
  const std::string config = sandbox.path("people/account/my work/c.json");
  // No device has groups of the second size, and the reason names the kernel.
  const Arguments run{"run", config, "--set", "constants.0=64,65536", "-o", "out/r.json"};
  ASSERT_EQ(sandbox.gpubench(run).code, 0);
  expect_private(sandbox.read("out/r.json"));
  const Json result = sandbox.read_json("out/r.json");
  EXPECT_THAT(result.at("cases").at(1).value("reason", ""), testing::StartsWith("sum.comp has"));
  EXPECT_THAT(result.at("config").dump(), HasSubstr("\"../people/*/my work/values.txt\""));
  utsname system{};
  uname(&system);
  EXPECT_THAT(result.dump(), Not(HasSubstr(fmt::format("\"{}\"", &system.nodename[0]))));

  EXPECT_EQ(sandbox.gpubench({"run", "out/r.json", "--resume"}).code, 0);
  ASSERT_EQ(sandbox.gpubench({"run", "out/r.json", "-o", "again.json"}).code, 0);
  expect_private(sandbox.read("again.json"));
  ASSERT_EQ(sandbox.gpubench({"tune", config, "-o", "tuned.json", "--dump-spirv", "spirv"}).code,
            0);
  expect_private(sandbox.read("tuned.json"));
  for (const auto& entry : std::filesystem::directory_iterator(sandbox.path("spirv")))
    expect_private(sandbox.read(entry.path()));
  EXPECT_EQ(sandbox.gpubench({"run", "tuned.json", "--dry-run"}).code, 0);
}

TEST_F(Privacy, AnotherUsersHomeIsHiddenTooAndFoundIfOnlyOneFits) {
  write_project(sandbox, "home/account");
  ASSERT_EQ(sandbox.gpubench({"run", "home/account/c.json", "-o", "out/r.json"}).code, 0);
  expect_private(sandbox.read("out/r.json"));
  EXPECT_EQ(sandbox.gpubench({"run", "out/r.json", "--dry-run"}).code, 0);
  write_project(sandbox, "home/second");
  sandbox.environment["HOME"] = sandbox.path("home/second");
  expect_refusal(sandbox.gpubench({"run", "out/r.json", "--dry-run"}), "home/**/sum.comp");
}

TEST_F(Privacy, AFolderWithTheUsersNameInItIsNotMistakenForItsNeighbours) {
  sandbox.environment["USER"] = "account";
  write_project(sandbox, "account-new");
  for (const std::string neighbour : {"account", "other-new"})
    sandbox.write(neighbour + "/sum.comp", "another kernel");
  ASSERT_EQ(sandbox.gpubench({"run", "account-new/c.json", "-o", "r.json"}).code, 0);
  EXPECT_THAT(sandbox.read_json("r.json").at("config").dump(), HasSubstr("\"*-new/sum.comp\""));
  EXPECT_EQ(sandbox.gpubench({"run", "r.json", "--resume"}).code, 0);
}

TEST_F(Privacy, WhatAnEarlierResultHoldsIsNotPassedOn) {
  Json skipped = failed_case("w", "b", "skipped");
  skipped["reason"] = "/home/account/my account files/k.comp takes 1/8 of it, as size / 2 does";
  Json result = result_with({timed_case("w", "a", 5000), skipped});
  result["host"]["name"] = "workstation";
  sandbox.environment["USER"] = "account";
  sandbox.write("account/old.json", result.dump());
  expect_all_made_from_it_private("account/old.json");
  EXPECT_THAT(sandbox.gpubench({"export", "account/old.json", "--format", "csv"}).out,
              HasSubstr("\"k.comp takes 1/8 of it, as size / 2 does\""));
}

TEST_F(Privacy, ALabelNamesTheMachine) {
  write_project(sandbox, ".");
  const Outcome run = sandbox.gpubench({"run", "c.json", "-o", "r.json", "--label", "rig 2"});
  EXPECT_THAT(run.out, HasSubstr("rig 2: llvmpipe"));
  ASSERT_EQ(sandbox.gpubench({"run", "r.json", "--resume"}).code, 0);
  EXPECT_EQ(sandbox.read_json("r.json").at("host").at("name"), "rig 2");
  EXPECT_THAT(sandbox.gpubench({"export", "r.json", "--format", "google-benchmark"}).out,
              HasSubstr(R"("host_name": "rig 2")"));
  EXPECT_THAT(sandbox.gpubench({"report", "r.json", "-o", "-"}).out, HasSubstr("(rig 2)"));
}

}  // namespace
}  // namespace gpubench
