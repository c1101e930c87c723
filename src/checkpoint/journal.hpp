#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "base/error.hpp"
#include "checkpoint/result_place.hpp"

namespace gpubench {

// A result that is being made. New cases reach its file within a second, however long the next one
// takes, or later once saving would take over 2% of the time.
class Journal {
 public:
  using Summary = std::function<std::string(const RunResult&, bool colour)>;

  Journal(ResultPlace place, RunResult start);

  // Runs `work`, which adds the cases, and then `conclude`. Saves the result and prints its
  // summary, even if they throw or an exit is forced; but a run that finished no case replaces no
  // file.
  ExitCode keep(const std::function<void()>& work, const std::function<void(RunResult&)>& conclude,
                const Summary& summary);

  void add(CaseResult result);
  [[nodiscard]] size_t size() const { return result_.cases.size(); }

  // Saves at once. `presumed` is added to that file alone, as what holds if the process dies.
  void save_now(std::optional<CaseResult> presumed);

 private:
  void save_when_due(const std::stop_token& stop);
  // The two steps of ending. Each happens once, on whichever thread comes first.
  void close();
  void publish(const Summary& summary);

  ResultPlace place_;
  RunResult result_;  // never changes once it is closed
  bool is_saved_ = true;
  bool has_presumed_ = false;
  bool is_closed_ = false;
  std::exception_ptr save_error_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool is_published_ = false;
  std::mutex publish_mutex_;
};

}  // namespace gpubench
