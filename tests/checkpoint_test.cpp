// Whatever ends a run, the finished cases are kept, and `--resume` does the rest.
#include <csignal>
#include <numeric>

#include <fmt/ranges.h>

#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

class Checkpoint : public testing::Test {
 protected:
  // Each case samples for its whole budget, so the run outlasts a checkpoint on any machine.
  static constexpr size_t kCases = 40;

  void SetUp() override {
    std::vector<int> sizes(kCases);
    std::iota(sizes.begin(), sizes.end(), 1);
    sandbox.write("config.json", fmt::format(R"({{
        "measure": {{"budget_ms": 60, "precision_percent": 0, "evict_bytes": "64Ki"}},
        "workloads": [{{"primitive": "reduce", "variants": "tree", "size": [{}]}}]}})",
                                             fmt::join(sizes, ", ")));
  }

  [[nodiscard]] Outcome run_until(int signal, const Arguments& more = {}) const {
    Arguments command{kProgram, "run", "config.json", "-o", "result.json"};
    command.insert(command.end(), more.begin(), more.end());
    const pid_t process = sandbox.start(command);
    sandbox.await("result.json");
    kill(process, signal);
    return sandbox.wait(process);
  }

  void expect_resume_finishes(const Arguments& command) const {
    EXPECT_EQ(sandbox.read_json("result.json").at("complete"), false);
    const Json before = sandbox.cases();
    ASSERT_FALSE(before.empty());
    EXPECT_EQ(before.at(0).at("status"), "ok");
    const Outcome outcome = sandbox.gpubench(command);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(sandbox.read_json("result.json").at("complete"), true);
    const Json after = sandbox.cases();
    ASSERT_EQ(after.size(), kCases);
    for (size_t index = 0; index < before.size(); ++index)
      EXPECT_EQ(after[index].at("samples_ns"), before[index].at("samples_ns"));
  }

  Sandbox sandbox;
};

TEST_F(Checkpoint, CtrlCSavesTheFinishedCasesAndTheResultResumesByItself) {
  EXPECT_EQ(run_until(SIGINT).code, 130);
  expect_resume_finishes({"run", "result.json", "--resume"});
}

TEST_F(Checkpoint, AKilledRunResumesFromItsConfig) {
  EXPECT_EQ(run_until(SIGKILL).code, 128 + SIGKILL);
  expect_resume_finishes({"run", "config.json", "-o", "result.json", "--resume"});
}

TEST_F(Checkpoint, AResumingRunCanBeInterruptedToo) {
  EXPECT_EQ(run_until(SIGINT, {"--resume"}).code, 130);
  EXPECT_EQ(sandbox.read_json("result.json").at("complete"), false);
}

TEST_F(Checkpoint, TheChildOfAResumingRunGetsAPipedConfigAndLeavesNothingBehind) {
  std::filesystem::create_directory(sandbox.path("tmp"));
  sandbox.environment["TMPDIR"] = sandbox.path("tmp");
  const Outcome outcome = sandbox.shell(
      {"sh", "-c", R"(cat config.json | "$0" run /dev/stdin -o result.json --resume --set size=1)",
       kProgram});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(sandbox.cases().size(), 1U);
  EXPECT_TRUE(is_empty(sandbox.path("tmp")));
}

TEST_F(Checkpoint, ResumeRefusesToMixRunsOrToReplaceAConfig) {
  ASSERT_EQ(run_until(SIGINT).code, 130);
  const std::string before = sandbox.read("result.json");
  expect_refusal(
      sandbox.gpubench({"run", "config.json", "-o", "result.json", "--resume", "--set", "op=max"}),
      "another config");
  expect_refusal(sandbox.gpubench({"run", "result.json", "--resume", "--set", "cache=warm"}),
                 "another \"measure\"");
  expect_refusal(sandbox.gpubench({"run", "config.json", "--resume"}), "not a gpubench result");
  EXPECT_EQ(sandbox.read("result.json"), before);
}

TEST_F(Checkpoint, AFullDiskLeavesTheLastFileWhole) {
  sandbox.write("result.json", "precious");
  // The shell's limit on the size of files, which is in blocks of 512 bytes, stands for the disk.
  const Outcome outcome = sandbox.shell(
      {"sh", "-c", R"(ulimit -f 2; exec "$0" run config.json -o result.json --set size=1)",
       kProgram});
  expect_refusal(outcome, "File too large");
  EXPECT_THAT(outcome.out, HasSubstr("tree")) << "the table still shows what was measured";
  EXPECT_EQ(sandbox.read("result.json"), "precious");
  for (const auto& entry : std::filesystem::directory_iterator(sandbox.path("")))
    EXPECT_NE(entry.path().extension(), ".tmp");
}

TEST_F(Checkpoint, AFailedStartLeavesAnExistingResultAlone) {
  sandbox.write("result.json", "precious");
  sandbox.environment["VK_DRIVER_FILES"] = "/nonexistent.json";
  const Outcome outcome = sandbox.gpubench({"run", "config.json", "-o", "result.json"});
  EXPECT_EQ(outcome.code, 4);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("mesa-vulkan-drivers"), HasSubstr("libEGL")));
  EXPECT_EQ(sandbox.read("result.json"), "precious");
}

TEST_F(Checkpoint, TheOutputIsCheckedBeforeAnyDeviceIsOpened) {
  sandbox.environment["VK_DRIVER_FILES"] = "/nonexistent.json";
  expect_refusal(sandbox.gpubench({"run", "config.json", "-o", "/proc/x/y.json"}),
                 "cannot write /proc/x/y.json");
  expect_refusal(sandbox.gpubench({"run", "config.json", "-o", "config.json"}), "also an input");
}

TEST(HostMemory, ACaseThatWouldNotFitIsSkippedWithTheSizes) {
  Sandbox sandbox;
  sandbox.environment["MALLOC_ARENA_MAX"] = "1";  // or many cores would fill the address space
  sandbox.write("config.json", R"({"workloads": [
      {"primitive": "scan", "size": [2.4e8, 99], "variants": "multi-level"}]})");
  const Outcome outcome = sandbox.shell(
      {"sh", "-c", R"(ulimit -v 2000000; exec "$0" run config.json -o result.json)", kProgram});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(sandbox.cases().at(0).at("status"), "skipped");
  EXPECT_THAT(sandbox.cases().at(0).value("reason", ""),
              testing::ContainsRegex("1.* GiB of host memory"));
  EXPECT_EQ(sandbox.cases().at(1).at("status"), "ok");
}

}  // namespace
}  // namespace gpubench
