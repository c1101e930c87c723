// Nothing that a user writes keeps the program from ending.
#include <chrono>
#include <csignal>
#include <thread>

#include <sys/stat.h>

#include "harness/own_kernel.hpp"

namespace gpubench {
namespace {

// Expands to 2^40 copies of `leaf`. Empty ones take time, and no memory.
std::string macro_bomb(std::string_view leaf) {
  std::string text = fmt::format("#define M0 {}\n", leaf);
  for (int level = 1; level <= 40; ++level)
    text += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
  return text + "M40\n";
}

class Hang : public testing::Test {
 protected:
  Hang() { write_project(sandbox, "."); }

  [[nodiscard]] Outcome filtered(const std::string& option, const std::string& pattern) const {
    sandbox.write("long.json",
                  fmt::format(R"({{"workloads": [{{"name": "{}", "primitive": "scan", "size": 1}},
                                  {{"name": "c++(", "primitive": "reduce", "size": 1}}]}})",
                              std::string(150, 'a')));
    return sandbox.gpubench({"run", "long.json", "--dry-run", option, pattern});
  }

  // Runs a built-in case, and then the project's kernel.
  [[nodiscard]] pid_t start_after_one_case(const Arguments& more) const {
    Json config = sandbox.read_json("c.json");
    Json& workloads = config["workloads"];
    workloads.insert(workloads.begin(),
                     Json{{"primitive", "reduce"}, {"size", 9}, {"variants", "naive-atomic"}});
    sandbox.write("two.json", config.dump());
    Arguments command{kProgram, "run", "two.json", "-o", "result.json"};
    command.insert(command.end(), more.begin(), more.end());
    return sandbox.start(command);
  }

  void expect_signal_ends(pid_t process, int signal) const {
    const auto start = std::chrono::steady_clock::now();
    kill(process, signal);
    const Outcome outcome = sandbox.wait(process);
    EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(2));
    EXPECT_EQ(outcome.code, 130) << outcome.err;
  }

  // Returns a little after a run with -v has come to the project's workload.
  void await_own_case() const {
    const auto has_come = [&] {
      return sandbox.read(".stderr").find("debug: w/") != std::string::npos;
    };
    sandbox.await(".stderr");
    for (int step = 0; step < 6000 && !has_come(); ++step)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_TRUE(has_come());
    std::this_thread::sleep_for(std::chrono::milliseconds(400));
  }

  Sandbox sandbox;
};

TEST_F(Hang, HeadersThatMultiplyAreRefusedAtOnce) {
  sandbox.write("body.glsl", "#include \"b.glsl\"\n#include \"c.glsl\"\n");
  sandbox.write("b.glsl", "#include \"c.glsl\"\n#include \"body.glsl\"\n");
  sandbox.write("c.glsl", "#include \"body.glsl\"\n#include \"b.glsl\"\n");
  expect_refusal(sandbox.gpubench({"run", "c.json"}), "does a file include itself?");

  sandbox.write("body.glsl", "#include \"0.glsl\"\n");
  for (int level = 0; level < 25; ++level) {
    sandbox.write(fmt::format("{}.glsl", level),
                  fmt::format("#include \"{0}.glsl\"\n#include \"{0}.glsl\"\n", level + 1));
  }
  sandbox.write("25.glsl", "");
  expect_refusal(sandbox.gpubench({"run", "c.json"}), "may include files 10,000 times");
}

TEST_F(Hang, ACompileHasALimitOnTimeAndOnMemory) {
  sandbox.write("body.glsl", macro_bomb(""));
  expect_refusal(sandbox.gpubench({"run", "c.json", "--compile-timeout", "0.3", "--resume", "-o",
                                   "result.json"}),
                 "cannot compile sum.comp: it takes over 0.3 s");
  sandbox.write("body.glsl", macro_bomb("target += 1;"));
  expect_refusal(
      sandbox.gpubench({"verify", "c.json", "--compile-memory", "64", "--compile-timeout", "600"}),
      "cannot compile sum.comp: it takes over 64 MiB");
}

TEST_F(Hang, AShaderThatOverflowsTheCompilersStackGetsAMessage) {
  sandbox.write("body.glsl", "#if " + std::string(4'000'000, '(') + "\n#endif\n");
  expect_refusal(sandbox.shell({"sh", "-c", R"(ulimit -s 4096; exec "$0" run c.json)", kProgram}),
                 "cannot compile sum.comp: the compiler crashed");
}

TEST_F(Hang, APatternTakesLinearTime) {
  expect_refusal(filtered("--filter", "(.*)*x$"), "no case matches");
  expect_refusal(filtered("--filter", std::string(30'000, '(')), "no regular expression");
  EXPECT_THAT(
      filtered("--filter", std::string(30'000, '(') + "TREE" + std::string(30'000, ')')).out,
      HasSubstr("/tree/"));
  expect_refusal(filtered("--filter", "^(?!a)"), "--exclude");
  EXPECT_THAT(filtered("--exclude", "^(a*)*/").out, AllOf(HasSubstr("c++("), Not(HasSubstr("aa"))));
  EXPECT_EQ(filtered("--filter", "c++(/tree/size=1").out, "c++(/tree/size=1\n");
}

TEST_F(Hang, ASignalEndsACompile) {
  sandbox.write("body.glsl", macro_bomb(""));
  const pid_t process = sandbox.start({kProgram, "tune", "c.json", "-o", "tuned.json", "-v"});
  await_own_case();
  expect_signal_ends(process, SIGINT);
}

TEST_F(Hang, ASignalEndsAWaitForAPipe) {
  ASSERT_EQ(mkfifo(sandbox.path("result.json").c_str(), S_IRWXU), 0);
  const pid_t process = start_after_one_case({"-v"});
  await_own_case();
  expect_signal_ends(process, SIGTERM);
}

// lavapipe leaves endless loops by itself.
TEST_F(Hang, ASignalEndsAnEndlessKernelWithTheFinishedCasesSaved) {
  if (!std::filesystem::exists(swiftshader().icd)) GTEST_SKIP() << "needs SwiftShader";
  sandbox.environment = swiftshader().environment();
  sandbox.write("body.glsl", "while (atomicOr(target, 0) == 0) {}\n");
  for (const Arguments& more : {Arguments{"-v"}, {"-v", "--resume"}}) {
    for (const char* file : {"result.json", ".stderr"}) std::filesystem::remove(sandbox.path(file));
    const pid_t process = start_after_one_case(more);
    await_own_case();
    expect_signal_ends(process, SIGTERM);
    EXPECT_EQ(sandbox.read_json("result.json").at("complete"), false);
    ASSERT_EQ(sandbox.cases().size(), 1U);
    EXPECT_EQ(sandbox.cases().at(0).at("status"), "ok");
    EXPECT_THAT(sandbox.read(".stdout"), HasSubstr("1 ok; the run is incomplete"));
  }
}

}  // namespace
}  // namespace gpubench
