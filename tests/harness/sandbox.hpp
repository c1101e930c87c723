#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <sys/types.h>

#include "config/json.hpp"
#include "harness/drivers.hpp"

namespace gpubench {

using Arguments = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

inline const std::filesystem::path kSourceDir = SOURCE_DIR;
// GPUBENCH_PROGRAM puts another build under test, such as one with sanitizers.
inline const std::string kProgram = std::getenv("GPUBENCH_PROGRAM") != nullptr
                                        ? std::getenv("GPUBENCH_PROGRAM")
                                        : BINARY_DIR "/gpubench";

// Matches the ids of the cases that take most of a sweep's time on a software driver.
inline const std::string kLargestSizes = "=[0-9]{7}";

struct Outcome {
  int code = 0;  // 128 plus the signal, if one ended it
  std::string out;
  std::string err;
};

// A temporary folder in which the real binary runs, as a user would run it.
class Sandbox {
 public:
  explicit Sandbox(const Driver& driver = lavapipe());
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  void write(const std::string& name, std::string_view contents) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] Json read_json(const std::string& name) const;

  // Starts any program, and later waits for it. Any word from the validation layer fails the test.
  [[nodiscard]] pid_t start(Arguments command) const;
  [[nodiscard]] Outcome wait(pid_t process) const;
  [[nodiscard]] Outcome shell(const Arguments& command) const { return wait(start(command)); }

  [[nodiscard]] Outcome gpubench(Arguments arguments) const;

  // Returns once the file is there, and fails the test if that takes minutes.
  void await(const std::string& name) const;

  // Runs these workloads with the fewest samples, from config.json into result.json.
  [[nodiscard]] Outcome run(std::string_view workloads, const Arguments& more = {}) const;
  [[nodiscard]] Json cases() const { return read_json("result.json").at("cases"); }

  // Changes a built-in kernel for every later run.
  void plant(const std::string& kernel, std::string_view original, std::string_view faulty);

  // Has every later run meet this fault of tests/faulty_loader.
  void inject(const std::string& fault);

  Environment environment;

 private:
  std::filesystem::path folder_;
  bool has_planted_ = false;
};

// Runs the workloads, which must make so many cases, all of them ok.
void expect_right(const Sandbox& sandbox, std::string_view workloads, size_t cases);

// Exit code 2, with this in the message.
void expect_refusal(const Outcome& outcome, const std::string& message);

}  // namespace gpubench
