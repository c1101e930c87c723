// A first look at a device, within a set time: a share of the sweep, then some cases, then tuning.
#pragma once

#include <chrono>

#include "bench/runner.hpp"

namespace gpubench {

inline constexpr std::string_view kNoTimeLeft = "the checkup had no time left for it";

class Checkup {
 public:
  using Seconds = std::chrono::duration<double>;

  // `listener` hears of the cases that belong in the result: the timed ones, and the sweep's
  // failures.
  Checkup(Runner& runner, Runner::Listener listener, Seconds allowed);

  // Gives the workloads of all those cases.
  Config run(const Catalogue& catalogue, Config timed);

  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  // What was done, and what there was no time for.
  [[nodiscard]] std::string summary() const;

 private:
  struct Timed {
    size_t workload = 0;
    Seconds took{};
  };

  void verify(const Catalogue& catalogue, Config& config);
  std::vector<Timed> time(std::span<const Workload> workloads, std::span<const uint64_t> works);
  void tune(Workload& workload, Seconds one_case);

  Runner& runner_;
  Runner::Listener listener_;
  Seconds allowed_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  size_t verified_ = 0;
  size_t failed_ = 0;
  size_t left_out_ = 0;
  size_t tuned_ = 0;
  size_t improved_ = 0;
};

}  // namespace gpubench
