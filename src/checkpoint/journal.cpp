#include "checkpoint/journal.hpp"

#include <algorithm>

#include "support/forced_exit.hpp"
#include "support/log.hpp"

namespace gpubench {
namespace {

ExitCode exit_code_of(const RunResult& result) {
  const auto any = [&](Status status) {
    return std::ranges::any_of(result.cases, [&](const CaseResult& each) {
      return each.status == status && !each.expected_failure;
    });
  };
  if (any(Status::kWrong)) return ExitCode::kWrongOutput;
  const bool all_skipped = result.count(Status::kSkipped) == result.cases.size();
  return any(Status::kError) || all_skipped ? ExitCode::kDeviceError : ExitCode::kDone;
}

}  // namespace

Journal::Journal(ResultPlace place, RunResult start)
    : place_(std::move(place)), result_(std::move(start)) {}

ExitCode Journal::keep(const std::function<void()>& work,
                       const std::function<void(RunResult&)>& conclude, const Summary& summary) {
  const ExitSteps steps([this] { close(); }, [&] { publish(summary); });
  const auto finish = [&] {
    // Saving comes first, since printing into a closed pipe ends the process.
    close();
    publish(summary);
  };
  try {
    {
      const std::jthread saver([this](const std::stop_token& stop) { save_when_due(stop); });
      work();
    }
    RunResult concluded = result_;  // a forced exit may be saving the original
    conclude(concluded);
    concluded.complete = true;
    const std::scoped_lock lock(mutex_);
    if (!is_closed_) result_ = std::move(concluded);
  } catch (const std::exception&) {
    finish();
    throw;
  }
  finish();
  return exit_code_of(result_);
}

void Journal::add(CaseResult result) {
  result.drop_folders();
  const std::scoped_lock lock(mutex_);
  if (is_closed_) return;
  result_.cases.push_back(std::move(result));
  is_saved_ = false;
  changed_.notify_all();
}

void Journal::save_now(std::optional<CaseResult> presumed) {
  const std::scoped_lock lock(mutex_);
  if (is_closed_) return;
  RunResult saved = result_;
  has_presumed_ = presumed.has_value();
  if (presumed) saved.cases.push_back(*std::move(presumed));
  place_.save(saved);
  is_saved_ = true;
}

void Journal::save_when_due(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  constexpr Clock::duration kPeriod = std::chrono::seconds(1);
  constexpr int kRunTimePerSaveTime = 50;
  std::unique_lock lock(mutex_);
  bool has_warned = false;
  for (Clock::duration pause = kPeriod; place_.is_file();) {
    changed_.wait_for(lock, stop, pause, [] { return false; });
    changed_.wait(lock, stop, [&] { return !is_saved_; });
    if (stop.stop_requested() || is_closed_) return;
    const auto start = Clock::now();
    try {
      place_.save(result_);
    } catch (const std::exception& error) {
      if (!std::exchange(has_warned, true)) {
        log(LogLevel::kWarning, "{}; the last checkpoint stands, and the run goes on",
            error.what());
      }
    }
    is_saved_ = true;
    pause = std::max(kPeriod, kRunTimePerSaveTime * (Clock::now() - start));
  }
}

void Journal::close() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(is_closed_, true) || !place_.is_file()) return;
  try {
    if (result_.complete || !result_.cases.empty() || has_presumed_) place_.save(result_);
  } catch (const InputError&) {
    save_error_ = std::current_exception();  // the summary still shows what was measured
  }
}

void Journal::publish(const Summary& summary) {
  const std::scoped_lock lock(publish_mutex_);
  if (std::exchange(is_published_, true)) return;
  if (!result_.complete && result_.cases.empty()) {
    log(LogLevel::kInfo, "no case finished, so nothing was saved");
    return;
  }
  try {
    if (!place_.is_file()) place_.save(result_);
  } catch (const InputError&) {
    save_error_ = std::current_exception();
  }
  if (!place_.is_stdout()) {
    std::fputs(summary(result_, use_colour(stdout)).c_str(), stdout);
    std::fflush(stdout);
    if (!save_error_) log(LogLevel::kInfo, "saved {}", place_.path().string());
  }
  if (save_error_) std::rethrow_exception(save_error_);
}

}  // namespace gpubench
