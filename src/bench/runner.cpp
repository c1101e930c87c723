#include "bench/runner.hpp"

#include <algorithm>
#include <chrono>

#include "base/fingerprint.hpp"
#include "bench/case_set_queue.hpp"
#include "bench/conformance.hpp"
#include "support/log.hpp"

namespace gpubench {

namespace {

// Throws InputError for a shader that does not compile or cannot be bound. Returns the keys that no
// pass has a use for.
std::vector<std::string> check_shaders(Device& device, const Plan& plan) {
  std::map<std::string, bool> uses;
  for (const Pass& pass : plan.passes) {
    if (!pass.supply) continue;
    const auto pipeline = device.pipeline(pass.kernel);
    std::ignore = bind_shader(pass, pipeline->shader);
    for (const auto& [key, is_used] : key_uses(pass, pipeline->shader)) uses[key] |= is_used;
  }
  std::vector<std::string> unused;
  for (const auto& [key, is_used] : uses) {
    if (!is_used) unused.push_back(key);
  }
  return unused;
}

}  // namespace

Runner::Runner(Opener open)
    : open_(std::move(open)),
      device_(open_()),
      info_(device_->info()),
      policy_(resolve_measure({}, info_)) {}

void Runner::time_with(const MeasurePolicy& policy) {
  policy_ = policy;
  times_ = true;
  open();
}

void Runner::verify_with(const MeasurePolicy& policy) { policy_ = policy; }

uint64_t Runner::code_fingerprint(const Plan& plan) {
  open();
  std::vector<uint64_t> parts;
  for (const Pass& pass : plan.passes)
    parts.insert(parts.end(),
                 {device_->pipeline(pass.kernel)->fingerprint, pass.kernel.subgroup_size});
  return hash_of(parts);
}

void Runner::open() {
  if (!device_) device_ = open_();
  if (times_ && !bench_) bench_.emplace(*device_, policy_);
}

void Runner::close() {
  bench_.reset();
  device_.reset();
}

// A mistake in a shader should not wait for its turn in an hour's run.
void Runner::build_custom_kernels(std::span<const Workload> workloads) {
  std::set<std::pair<const Variant*, std::string>> seen;
  for (const Workload& workload : workloads) {
    const auto is_custom = [](const CaseSpec& spec) { return spec.variant->custom != nullptr; };
    if (std::ranges::none_of(workload.cases, is_custom)) continue;
    const Settings kind = without_input(workload.given, *workload.primitive);
    Workload unseen = workload;
    std::erase_if(unseen.cases, [&](const CaseSpec& spec) {
      return !is_custom(spec) ||
             !seen.emplace(spec.variant.get(), kind.with(spec.options).text()).second;
    });
    try {
      CaseSet(*device_, unseen).for_each_ok([&](const CaseSet::Case& each) {
        for (const std::string& key : check_shaders(*device_, each.plan)) {
          const std::string warning =
              fmt::format("{}: {} matches nothing that its shaders use", each.result.variant, key);
          if (warnings_.insert(warning).second) log_message(LogLevel::kWarning, warning);
        }
      });
    } catch (const DeviceError& error) {
      log(LogLevel::kDebug, "left for the case itself to meet: {}", error.what());
    }
  }
}

void Runner::run(std::span<const Workload> workloads, const Listener& listener) {
  open();
  build_custom_kernels(workloads);
  while (!workloads.empty()) {
    workloads = run_until_failure(workloads, listener);
    for (; !retries_.empty(); retries_.pop_front())
      run_until_failure({&retries_.front(), 1}, listener);
  }
}

std::vector<CaseResult> Runner::run(const Workload& workload) {
  std::map<std::string, CaseResult> by_id;
  run({&workload, 1},
      {.starting = [](const Workload&) {},
       .finished = [&](const Workload&, const CaseResult& result) { by_id[result.id] = result; }});
  std::vector<CaseResult> results;
  results.reserve(workload.cases.size());
  for (const CaseSpec& spec : workload.cases) results.push_back(by_id.at(workload.id_of(spec)));
  return results;
}

std::span<const Workload> Runner::run_until_failure(std::span<const Workload> workloads,
                                                    const Listener& listener) {
  open();
  std::optional<std::string> failure;
  for (CaseSetQueue queue(*device_, workloads); !workloads.empty() && !failure;
       workloads = workloads.subspan(1)) {
    listener.starting(workloads.front());
    const auto start = std::chrono::steady_clock::now();
    const auto case_set = queue.next();
    if (dump_) case_set->dump_outputs(*dump_);
    if (failure = examine(*case_set); failure) {
      settle(*case_set, *failure, listener);
    } else {
      const std::chrono::duration<double, std::nano> wall =
          std::chrono::steady_clock::now() - start;
      for (CaseResult& result : case_set->results()) {
        result.wall_ns = wall.count();
        listener.finished(workloads.front(), std::move(result));
      }
    }
  }
  if (failure) close();
  return workloads;
}

std::optional<std::string> Runner::examine(CaseSet& case_set) {
  try {
    if (bench_) {
      bench_->run(case_set);
    } else {
      verify_cases(case_set, *device_, policy_);
    }
    return std::nullopt;
  } catch (const DeviceError& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    return "out of host memory";
  }
}

// The cases that are still ok have not met all their checks, so they run again. Where the failure
// came amid their interleaved samples, each runs alone, which shows whose it is.
void Runner::settle(const CaseSet& case_set, const std::string& failure, const Listener& listener) {
  const Workload& workload = case_set.workload();
  log(LogLevel::kWarning, "{}: {}", workload.id(), failure);
  std::vector<CaseResult> results = case_set.results();
  const auto any_blamed = [&] {
    return std::ranges::count(results, Status::kError, &CaseResult::status) > 0;
  };
  if (!any_blamed() && std::ranges::count(results, Status::kOk, &CaseResult::status) == 1) {
    std::ranges::find(results, Status::kOk, &CaseResult::status)->fail(Status::kError, failure);
  }
  Workload rest = workload.with_cases({});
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

void Runner::conclude(RunResult& result) {
  try {
    open();
    if (bench_) bench_->conclude(result);
  } catch (const DeviceError& error) {
    log(LogLevel::kWarning, "the empty dispatch was not timed: {}", error.what());
  }
}

}  // namespace gpubench
