// The scripts of docs/gpu-benchmarks.yml, run in a repository with a local remote.
#include <fmt/format.h>

#include "base/numeric.hpp"
#include "harness/results.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

class Workflow : public testing::Test {
 protected:
  Workflow() {
    sandbox.write("bin/.keep", "");
    std::filesystem::create_symlink(kProgram, sandbox.path("bin/gpubench"));
    sandbox.environment.insert(
        {{"PATH", fmt::format("{}:{}", sandbox.path("bin").string(), std::getenv("PATH"))},
         {"GIT_CONFIG_GLOBAL", "/dev/null"},
         {"GITHUB_RUN_ID", "7"},
         {"GITHUB_STEP_SUMMARY", sandbox.path("summary.md")},
         {"DEVICE", "cpu"},
         {"NOTES", "refs/notes/gpubench/card"}});
    sandbox.write("work/bench/gpu.json", R"({"measure": {"budget_ms": 0, "evict_bytes": "64Ki"},
        "workloads": [{"primitive": "reduce", "size": 9, "variants": "tree"}]})");
    EXPECT_EQ(bash("git init -q --bare ../remote; git init -q; git remote add origin ../remote; "
                   "git add bench")
                  .code,
              0);
    commit();
  }

  [[nodiscard]] Outcome bash(const std::string& script) const {
    return sandbox.shell({"bash", "-e", "-c", "cd work\n" + script});
  }

  void commit() const {
    EXPECT_EQ(bash("git -c user.name=test -c user.email= commit -q --allow-empty -m next").code, 0);
  }

  [[nodiscard]] Outcome step(const std::string& name) const {
    const std::string page = read_file(kSourceDir / "docs/gpu-benchmarks.yml", kMiB);
    const size_t begin = page.find('\n', page.find("run: |", page.find("- name: " + name + "\n")));
    return bash(page.substr(begin, page.find("\n\n", begin) - begin));
  }

  // The steps after the run, on main and on a runner that has no notes yet.
  Outcome job(double median_ns, bool accept = false) {
    sandbox.environment["ACCEPT"] = accept ? "true" : "false";
    sandbox.write("work/new.json", result_with({timed_case("w", "v", median_ns)}).dump());
    std::filesystem::remove_all(sandbox.path("work/.git/refs/notes"));
    const Outcome gate = accept ? Outcome{} : step("Gate");
    return gate.code != 0 ? gate : step("Store the baseline");
  }

  Sandbox sandbox;
};

TEST_F(Workflow, AMissingBaselineFailsTheJob) {
  const Outcome outcome = job(1e5);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("::error::No baseline"));
  ASSERT_EQ(job(1e5, true).code, 0);
  EXPECT_THAT(job(1e5).out, HasSubstr("No baseline")) << "a commit is not its own baseline";
}

TEST_F(Workflow, ASlowdownFailsUntilItIsAccepted) {
  ASSERT_EQ(job(1e5, true).code, 0);
  commit();
  EXPECT_EQ(job(1.02e5).code, 0);
  commit();
  EXPECT_EQ(job(1.04e5).code, 1) << "two steps of 2% are a drift";
  EXPECT_THAT(sandbox.read("summary.md"), HasSubstr("slower, FAIL"));
  EXPECT_EQ(job(1.04e5).code, 1) << "the job is run again";
  commit();
  EXPECT_EQ(job(1.04e5).code, 1);
  ASSERT_EQ(job(1.04e5, true).code, 0);
  commit();
  EXPECT_EQ(job(0.5e5).code, 0);
  commit();
  EXPECT_EQ(job(1e5).code, 1) << "a gain is kept";
}

TEST_F(Workflow, AnInterruptedResultSurvivesTheClean) {
  sandbox.write("work/stale.txt", "");
  ASSERT_EQ(step("Run").code, 0);
  EXPECT_FALSE(exists(sandbox.path("work/stale.txt")));
  EXPECT_FALSE(exists(sandbox.path("work/unfinished-7.json")));

  Json interrupted = sandbox.read_json("work/new.json");
  interrupted["complete"] = false;
  sandbox.write("work/unfinished-7.json", interrupted.dump());
  ASSERT_EQ(step("Run").code, 0);
  const Json resumed = sandbox.read_json("work/new.json");
  EXPECT_EQ(resumed.at("complete"), true);
  EXPECT_EQ(resumed.at("cases").at(0).at("samples_ns"),
            interrupted.at("cases").at(0).at("samples_ns"));
}

}  // namespace
}  // namespace gpubench
