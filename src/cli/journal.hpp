#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "cli/app.hpp"
#include "cli/result_place.hpp"
#include "config/config.hpp"

namespace gpubench {

RunResult start_result(const Tool& tool, std::string command, const DeviceInfo& device,
                       const Config& config, const ResultPlace& place);

// A result that is being made. New cases reach its file within a second, however long the next one
// takes, or later once saving would take over 2% of the time.
class Journal {
 public:
  using Summary = std::string (*)(const RunResult&, bool colour);

  Journal(ResultPlace place, RunResult start);

  // Runs `work`, which adds the cases, and then `conclude`. Saves the result and prints its
  // summary, even if they throw; but a run that finished no case replaces no file.
  ExitCode keep(const std::function<void()>& work, const std::function<void(RunResult&)>& conclude,
                Summary summary);

  void add(CaseResult result);
  [[nodiscard]] size_t size() const { return result_.cases.size(); }

  // Saves at once. `presumed` is added to that file alone, as what holds if the process dies.
  void save_now(std::optional<CaseResult> presumed);

 private:
  void save_when_due(const std::stop_token& stop);
  void finish(Summary summary);

  ResultPlace place_;
  RunResult result_;
  bool is_saved_ = true;
  std::mutex mutex_;
  std::condition_variable_any changed_;
};

}  // namespace gpubench
