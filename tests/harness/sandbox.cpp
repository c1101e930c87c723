#include "harness/sandbox.hpp"

#include <cstdlib>
#include <fstream>
#include <thread>

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/numeric.hpp"
#include "support/files.hpp"

namespace gpubench {

Sandbox::Sandbox(const Driver& driver) : environment(driver.environment()) {
  std::string name = (std::filesystem::temp_directory_path() / "gpubench-test-XXXXXX").string();
  folder_ = mkdtemp(name.data());
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void Sandbox::write(const std::string& name, std::string_view contents) const {
  std::filesystem::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << contents;
}

std::string Sandbox::read(const std::string& name) const { return read_file(path(name), kGiB); }

Json Sandbox::read_json(const std::string& name) const { return Json::parse(read(name)); }

pid_t Sandbox::start(Arguments command) const {
  const pid_t process = fork();
  if (process != 0) return process;
  std::filesystem::current_path(folder_);
  for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
  std::vector<char*> argv;
  for (std::string& argument : command) argv.push_back(argument.data());
  argv.push_back(nullptr);
  if (std::freopen(".stdout", "w", stdout) != nullptr &&
      std::freopen(".stderr", "w", stderr) != nullptr) {
    execvp(argv.front(), argv.data());
  }
  _exit(127);
}

Outcome Sandbox::wait(pid_t process) const {
  int status = 0;
  waitpid(process, &status, 0);
  Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".stdout"),
                  read(".stderr")};
  EXPECT_THAT(outcome.out + outcome.err,
              AllOf(Not(HasSubstr("Validation Error")), Not(HasSubstr("Validation Warning")),
                    Not(HasSubstr("Sanitizer")), Not(HasSubstr("runtime error"))));
  return outcome;
}

Outcome Sandbox::gpubench(Arguments arguments) const {
  arguments.insert(arguments.begin(), kProgram);
  if (has_planted_) arguments.insert(arguments.end(), {"--kernel-dir", "kernels"});
  return shell(arguments);
}

void Sandbox::await(const std::string& name) const {
  for (int step = 0; step < 12'000 && !exists(path(name)); ++step)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  ASSERT_TRUE(exists(path(name)));
}

Outcome Sandbox::run(std::string_view workloads, const Arguments& more) const {
  write("config.json",
        fmt::format(R"({{"measure": {{"budget_ms": 0, "evict_bytes": "64Ki", "checked_runs": 2}},
                      "workloads": [{}]}})",
                    workloads));
  Arguments arguments{"run", "config.json", "-o", "result.json"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return gpubench(arguments);
}

void Sandbox::plant(const std::string& kernel, std::string_view original, std::string_view faulty) {
  std::string source = read_file(kSourceDir / "kernels" / kernel, kMiB);
  const size_t at = source.find(original);
  ASSERT_NE(at, std::string::npos) << kernel << " does not contain " << original;
  write("kernels/" + kernel, source.replace(at, original.size(), faulty));
  has_planted_ = true;
}

void Sandbox::inject(const std::string& fault) {
  environment["LD_LIBRARY_PATH"] = BINARY_DIR "/faulty_loader";
  environment["FAULT"] = fault;
}

void expect_right(const Sandbox& sandbox, std::string_view workloads, size_t cases) {
  const Outcome outcome = sandbox.run(workloads);
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, testing::EndsWith(fmt::format("\n{} ok\n", cases)));
}

void expect_refusal(const Outcome& outcome, const std::string& message) {
  EXPECT_EQ(outcome.code, 2) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr(message));
}

}  // namespace gpubench
