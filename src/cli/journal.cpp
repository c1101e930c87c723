#include "cli/journal.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>

#include "config/writer.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/fingerprint.hpp"
#include "support/log.hpp"

namespace gpubench {

namespace {

std::string files_fingerprint(const Config& config) {
  std::vector<uint64_t> hashes;
  for (const auto& file : config.files()) hashes.push_back(hash_of(read_file(file, UINT64_MAX)));
  std::ranges::sort(hashes);  // the paths' order may depend on the working folder
  return hashes.empty() ? "" : fingerprint_text(hash_of(hashes));
}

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

RunResult start_result(const Tool& tool, std::string command, const DeviceInfo& device,
                       const Config& config, const ResultPlace& place) {
  return {.command = std::move(command),
          .tool_name = std::string(tool.name),
          .tool_version = std::string(tool_version()),
          .tool_commit = std::string(tool_commit()),
          .device = device.identity,
          .host = host_info(),
          .start_time = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
          .measure = config.measure,
          .workloads_json = json_text(config_json(config, place.folder()).at("workloads")),
          .files_fingerprint = files_fingerprint(config)};
}

Journal::Journal(ResultPlace place, RunResult start)
    : place_(std::move(place)), result_(std::move(start)) {}

ExitCode Journal::keep(const std::function<void()>& work,
                       const std::function<void(RunResult&)>& conclude, Summary summary) {
  try {
    {
      const std::jthread saver([this](const std::stop_token& stop) { save_when_due(stop); });
      work();
    }
    conclude(result_);
  } catch (const std::exception&) {
    if (result_.cases.empty()) {
      log(LogLevel::kInfo, "no case finished, so nothing was saved");
    } else {
      finish(summary);
    }
    throw;
  }
  result_.complete = true;
  finish(summary);
  return exit_code_of(result_);
}

void Journal::add(CaseResult result) {
  const std::lock_guard lock(mutex_);
  result_.cases.push_back(std::move(result));
  is_saved_ = false;
  changed_.notify_all();
}

void Journal::save_now(std::optional<CaseResult> presumed) {
  const std::lock_guard lock(mutex_);
  RunResult saved = result_;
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
    if (stop.stop_requested()) return;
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

void Journal::finish(Summary summary) {
  const auto print = [&] {
    if (!place_.is_stdout()) fmt::print("{}", summary(result_, use_colour(stdout)));
    std::fflush(stdout);
  };
  // Saving comes first, since printing into a closed pipe ends the process.
  try {
    place_.save(result_);
  } catch (const InputError&) {
    print();
    throw;
  }
  print();
  if (!place_.is_stdout()) log(LogLevel::kInfo, "saved {}", place_.path().string());
}

}  // namespace gpubench
