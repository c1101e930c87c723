// What a run found. docs/results.md describes the file that holds it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "measure/timing.hpp"
#include "plan/device_info.hpp"
#include "plan/settings.hpp"
#include "support/platform.hpp"

namespace gpubench {

enum class Status : uint8_t { kOk, kWrong, kSkipped, kError };
inline constexpr std::array<std::string_view, 4> kStatusNames{"ok", "wrong", "skipped", "error"};
inline std::string_view name_of(Status status) {
  return kStatusNames.at(static_cast<size_t>(status));
}

// The start of the warning on a time that is well under its ceiling.
inline constexpr std::string_view kSuspect = "suspect";

struct PassResult {
  std::string label;
  std::string kernel;
  std::string fingerprint;
  std::map<std::string, uint64_t> statistics;
  std::optional<double> median_ns;
};

struct CaseResult {
  std::string id;
  std::string workload;
  std::string problem;  // the id without the variant: cases that share it did the same work
  std::string primitive;
  std::string variant;
  std::string label;  // the variant with the options that the user gave
  std::string description;
  bool tuned = false;
  Settings params;

  Status status = Status::kOk;
  std::string reason;
  bool expected_failure = false;
  bool checked = true;  // or else nothing says what its outputs should be
  std::vector<std::string> warnings;

  uint64_t items = 0;
  uint64_t bytes = 0;
  std::optional<uint64_t> operations;
  std::string input_fingerprint;
  std::string kernel_fingerprint;
  std::vector<PassResult> passes;

  std::optional<Timing> timing;  // only while the status is ok
  std::optional<double> ceiling_ns;
  std::optional<double> wall_ns;  // that the tool spent on all the cases of the problem

  [[nodiscard]] std::optional<double> median_ns() const;
  [[nodiscard]] std::optional<double> operation_ns() const;
  [[nodiscard]] std::optional<double> share_of_ceiling() const;
  [[nodiscard]] bool is_unsteady() const { return timing && !timing->clock.steady; }

  // The status, or what is doubtful about an ok case: "unsteady", "suspect" or "noisy", after
  // "unchecked" where that holds.
  [[nodiscard]] std::string verdict() const;

  // The passes that have times, each under a name that no other of the case has.
  [[nodiscard]] std::vector<std::pair<std::string, double>> pass_times() const;

  // Sets a status other than ok, and drops every time.
  void fail(Status failure, std::string why);

  // Leaves only the names of the files that the texts mention, since folders can name the user.
  void drop_folders();
};

struct RunResult {
  std::string file;  // where it was read from, as a private path
  bool complete = false;
  std::string command;  // "run" or "verify"
  std::string tool_name;
  std::string tool_version;
  std::string tool_commit;
  DeviceIdentity device;
  HostInfo host;
  std::string start_time;
  Settings measure;
  std::string workloads_json;     // the config's, without sweeps
  std::string files_fingerprint;  // of the kernels and data files that were read, if any
  std::optional<double> timer_step_ns;
  std::optional<double> empty_dispatch_ns;
  std::vector<CaseResult> cases;

  [[nodiscard]] bool is_peer() const { return tool_name != "gpubench"; }
  // To stand before the device's name.
  [[nodiscard]] std::string peer_prefix() const { return is_peer() ? "CUB on " : ""; }
  [[nodiscard]] std::string device_title() const { return peer_prefix() + device.name; }
  [[nodiscard]] std::string cache() const;
  [[nodiscard]] size_t count(Status status) const;
};

}  // namespace gpubench
