#include "bench/campaign.hpp"

#include <algorithm>

#include "bench/conformance.hpp"
#include "bench/contest_queue.hpp"
#include "support/fingerprint.hpp"
#include "support/log.hpp"

namespace gpubench {

Campaign::Campaign(Opener open)
    : open_(std::move(open)),
      device_(open_()),
      info_(device_->info()),
      policy_(resolve_measure({}, info_)) {}

void Campaign::time_with(const MeasurePolicy& policy) {
  policy_ = policy;
  times_ = true;
  open();
}

void Campaign::verify_with(const MeasurePolicy& policy) { policy_ = policy; }

uint64_t Campaign::code_fingerprint(const Plan& plan) {
  open();
  std::vector<uint64_t> parts;
  for (const Pass& pass : plan.passes)
    parts.insert(parts.end(),
                 {device_->pipeline(pass.kernel)->fingerprint, pass.kernel.subgroup_size});
  return hash_of(parts);
}

void Campaign::open() {
  if (!device_) device_ = open_();
  if (times_ && !bench_) bench_.emplace(*device_, policy_);
}

void Campaign::close() {
  bench_.reset();
  device_.reset();
}

// A mistake in a shader should not wait for its turn in an hour's run.
void Campaign::build_custom_kernels(std::span<const Workload> workloads) {
  std::set<std::pair<const Variant*, std::string>> seen;
  for (const Workload& workload : workloads) {
    const auto is_custom = [](const CaseSpec& spec) { return spec.variant->custom != nullptr; };
    if (std::ranges::none_of(workload.cases, is_custom)) continue;
    const Settings kind = without_input(workload.given);
    Workload unseen = workload;
    std::erase_if(unseen.cases, [&](const CaseSpec& spec) {
      return !is_custom(spec) ||
             !seen.emplace(spec.variant.get(), kind.with(spec.options).text()).second;
    });
    try {
      Contest(*device_, unseen).for_each_standing([&](const Contest::Entrant& entrant) {
        for (const Pass& pass : entrant.plan.passes) std::ignore = device_->pipeline(pass.kernel);
      });
    } catch (const DeviceError& error) {
      log(LogLevel::kDebug, "left for the case itself to meet: {}", error.what());
    }
  }
}

void Campaign::run(std::span<const Workload> workloads, const Listener& listener) {
  open();
  build_custom_kernels(workloads);
  while (!workloads.empty()) {
    workloads = run_until_failure(workloads, listener);
    for (; !retries_.empty(); retries_.pop_front())
      run_until_failure({&retries_.front(), 1}, listener);
  }
}

std::vector<CaseResult> Campaign::run(const Workload& workload) {
  std::map<std::string, CaseResult> by_id;
  run({&workload, 1},
      {.starting = [](const Workload&) {},
       .finished = [&](const Workload&, const CaseResult& result) { by_id[result.id] = result; }});
  std::vector<CaseResult> results;
  results.reserve(workload.cases.size());
  for (const CaseSpec& spec : workload.cases) results.push_back(by_id.at(workload.id_of(spec)));
  return results;
}

std::span<const Workload> Campaign::run_until_failure(std::span<const Workload> workloads,
                                                      const Listener& listener) {
  open();
  std::optional<std::string> failure;
  for (ContestQueue queue(*device_, workloads); !workloads.empty() && !failure;
       workloads = workloads.subspan(1)) {
    listener.starting(workloads.front());
    const auto contest = queue.next();
    if (failure = examine(*contest); failure) {
      settle(*contest, *failure, listener);
    } else {
      for (CaseResult& result : contest->results())
        listener.finished(workloads.front(), std::move(result));
    }
  }
  if (failure) close();
  return workloads;
}

std::optional<std::string> Campaign::examine(Contest& contest) {
  try {
    if (bench_) {
      bench_->run(contest);
    } else {
      verify_cases(contest, *device_, policy_);
    }
    return std::nullopt;
  } catch (const DeviceError& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    return "out of host memory";
  }
}

// The cases that still stand have not met all their checks, so they run again. Where the failure
// came amid their interleaved samples, each runs alone, which shows whose it is.
void Campaign::settle(const Contest& contest, const std::string& failure,
                      const Listener& listener) {
  const Workload& workload = contest.workload();
  log(LogLevel::kWarning, "{}: {}", workload.id(), failure);
  std::vector<CaseResult> results = contest.results();
  const auto any_blamed = [&] {
    return std::ranges::count(results, Status::kError, &CaseResult::status) > 0;
  };
  if (!any_blamed() && std::ranges::count(results, Status::kOk, &CaseResult::status) == 1) {
    std::ranges::find(results, Status::kOk, &CaseResult::status)->fail(Status::kError, failure);
  }
  Workload rest{workload.name, workload.primitive, workload.given, {}, workload.origin};
  for (size_t index = 0; index < results.size(); ++index) {
    if (results[index].status == Status::kOk) {
      rest.cases.push_back(workload.cases[index]);
    } else {
      listener.finished(workload, results[index]);
    }
  }
  if (!any_blamed()) {
    for (const CaseSpec& spec : rest.cases) retries_.push_back(rest.with_only(spec));
  } else if (!rest.cases.empty()) {
    retries_.push_back(std::move(rest));
  }
}

void Campaign::conclude(RunResult& result) {
  try {
    open();
    if (bench_) bench_->conclude(result);
  } catch (const DeviceError& error) {
    log(LogLevel::kWarning, "the empty dispatch was not timed: {}", error.what());
  }
}

}  // namespace gpubench
