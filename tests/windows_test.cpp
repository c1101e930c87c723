// The program of the Windows .zip, alone in a fresh Wine prefix. scripts/windows runs these.
#include <csignal>

#include "harness/sandbox.hpp"

namespace gpubench {
namespace {

class Windows : public testing::Test {
 protected:
  void SetUp() override {
    const char* zip = std::getenv("GPUBENCH_WINDOWS_ZIP");
    if (zip == nullptr) GTEST_SKIP() << "scripts/windows runs this";
    ASSERT_EQ(sandbox.shell({"unzip", "-j", zip, "*/gpubench.exe"}).code, 0);
    sandbox.environment.insert({{"WINEPREFIX", sandbox.path("prefix")},
                                {"WINEDEBUG", "-all"},
                                {"LC_ALL", "C.UTF-8"},
                                {"WINEDLLOVERRIDES", "mscoree,mshtml="}});
    ASSERT_EQ(exe({"--version"}).code, 0);
  }

  void TearDown() override { std::ignore = sandbox.shell({"wineserver", "--kill"}); }

  [[nodiscard]] pid_t start(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"wine", "gpubench.exe"});
    return sandbox.start(arguments);
  }
  [[nodiscard]] Outcome exe(const Arguments& arguments) const {
    return sandbox.wait(start(arguments));
  }

  static Arguments quick(const std::string& result) {
    return {"run", "quick", "--set", "budget_ms=0", "--set", "checked_runs=2", "-o", result};
  }

  Sandbox sandbox;
};

TEST_F(Windows, RunsQuickAndDoesTheSameWorkAsLinux) {
  const Outcome outcome = exe(quick("windows.json"));
  ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("\r")));
  ASSERT_EQ(sandbox.gpubench(quick("linux.json")).code, 0);
  const Json windows = sandbox.read_json("windows.json");
  const Json linux_cases = sandbox.read_json("linux.json").at("cases");
  EXPECT_THAT(windows.at("host").dump(), HasSubstr("Windows"));
  ASSERT_EQ(windows.at("cases").size(), linux_cases.size());
  for (size_t index = 0; index < linux_cases.size(); ++index) {
    for (const char* key : {"id", "status", "input_fingerprint", "kernel_fingerprint"})
      EXPECT_EQ(windows.at("cases").at(index).value(key, ""), linux_cases.at(index).value(key, ""));
  }
  const Outcome gate =
      exe({"compare", "linux.json", "windows.json", "--gate", "--threshold", "1000"});
  EXPECT_EQ(gate.code, 0) << gate.out << gate.err;
  ASSERT_EQ(exe({"report", "linux.json", "windows.json", "-o", "pages\\report.html"}).code, 0);
  EXPECT_EQ(exe({"report", "linux.json", "windows.json", "-o", "-"}).out,
            sandbox.read("pages/report.html"));
}

TEST_F(Windows, RunsAUsersKernelInAFolderOfAnyName) {
  const std::string folder = "Größe 试验 𝄞";
  ASSERT_EQ(exe({"init", "scan", "-o", folder}).code, 0);
  sandbox.write(folder + "/größe.glsl", "// included\n");
  sandbox.write(folder + "/scan.comp",
                sandbox.read(folder + "/scan.comp") + "#include \"größe.glsl\"\n");
  const std::string result = folder + "/结果.json";
  for (const std::string& config : {folder + "\\scan.json", result}) {
    const Outcome outcome = exe({"run", config, "--set", "size=9999", "--set", "budget_ms=0", "-o",
                                 folder + "/" + (config == result ? "again.json" : "结果.json")});
    ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(folder));
  }
  EXPECT_EQ(sandbox.gpubench({"run", result, "--dry-run"}).code, 0);
  expect_refusal(exe({"run", folder + "/scan.json", "-o", folder + "/SCAN.comp"}),
                 "it is also an input");
  sandbox.write(folder + "/scan.comp",
                "#version 460\nvoid main() { int x = " + std::string(1'000'000, '(') + "1; }");
  EXPECT_EQ(exe({"run", folder + "/scan.json", "--set", "size=9"}).code, 2);
}

// Wine turns SIGINT into Ctrl-C.
TEST_F(Windows, ResumesARunThatWasKilledOrInterrupted) {
  for (const int signal : {SIGKILL, SIGINT}) {
    const std::string name = "my result " + std::to_string(signal) + ".json";
    const pid_t process = start(quick(name));
    sandbox.await(name);
    kill(process, signal);
    EXPECT_EQ(sandbox.wait(process).code, 128 + signal);
    const Json stopped = sandbox.read_json(name);
    ASSERT_EQ(stopped.at("complete"), false);
    const Outcome outcome = exe({"run", name, "--resume"});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    const Json resumed = sandbox.read_json(name);
    EXPECT_EQ(resumed.at("complete"), true);
    EXPECT_EQ(resumed.at("cases").front().at("samples_ns"),
              stopped.at("cases").front().at("samples_ns"));
  }
}

}  // namespace
}  // namespace gpubench
