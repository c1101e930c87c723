#include "checkpoint/resume.hpp"

#include "results/reader.hpp"
#include "support/log.hpp"

namespace gpubench {

RunResult resumed_result(const ResultPlace& place, RunResult fresh) {
  if (!exists(place.path())) return fresh;
  RunResult stored = read_result(place.path().string());
  const auto require_same = [&](std::string_view what, const auto& then, const auto& now) {
    if (then == now) return;
    throw InputError("--resume: {} was made with another {}; run without --resume to replace it",
                     stored.file, what);
  };
  require_same("command", stored.command, fresh.command);
  require_same("build of the tool", std::tie(stored.tool_name, stored.tool_commit),
               std::tie(fresh.tool_name, fresh.tool_commit));
  require_same("device or driver",
               std::tie(stored.device.uuid, stored.device.name, stored.device.driver_version,
                        stored.device.queue_family),
               std::tie(fresh.device.uuid, fresh.device.name, fresh.device.driver_version,
                        fresh.device.queue_family));
  require_same("\"measure\"", stored.measure.text(), fresh.measure.text());
  require_same("config, --set or --filter", stored.workloads_json, fresh.workloads_json);
  require_same("version of a kernel or data file", stored.files_fingerprint,
               fresh.files_fingerprint);
  log(LogLevel::kInfo, "{} holds {} finished cases", stored.file, stored.cases.size());
  if (!fresh.host.name.empty()) stored.host.name = fresh.host.name;
  return stored;
}

void find_crashing_case(Runner& runner, Config& config, Journal& journal,
                        const Runner::Listener& listener, const Attempt& attempt) {
  // More than are compiled ahead of a checkpoint.
  constexpr size_t kMostCasesAlone = 256;
  size_t done = 0;
  for (const Workload& workload : config.workloads) {
    for (const CaseSpec& spec : workload.cases) {
      if (done == kMostCasesAlone) break;
      CaseResult presumed = blank_result(workload, spec);
      presumed.fail(Status::kError, "the process crashed while this case ran alone");
      journal.save_now(presumed);
      attempt.note_progress();
      const Workload alone = workload.with_only(spec);
      try {
        runner.run({&alone, 1}, listener);
      } catch (const std::exception&) {
        journal.save_now(std::nullopt);
        throw;
      }
      ++done;
    }
  }
  journal.save_now(std::nullopt);
  config.keep_cases([done, seen = size_t{0}](const std::string&) mutable { return ++seen > done; });
}

}  // namespace gpubench
