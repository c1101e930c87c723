#include "checkup/checkup.hpp"

#include <algorithm>
#include <numeric>

#include "support/text.hpp"
#include "tune/search.hpp"
#include "verify/sweep_cases.hpp"

namespace gpubench {
namespace {

// The shares of the time by which verifying and timing end. Tuning gets what is left.
constexpr double kVerifiedBy = 0.2;
constexpr double kTimedBy = 0.8;

struct OutOfTime : std::exception {};

// Quarters a size until the buffers leave room for scratch. Returns the work that is left.
uint64_t fit_to_memory(Workload& workload, const DeviceInfo& device) {
  for (;;) {
    const ProblemShape shape = workload.primitive->make_problem(workload.given, device)->shape();
    uint64_t bytes = 0;
    for (const Port& port : shape.ports) bytes += port.bytes;
    const bool fits =
        2 * bytes <= device.limits.memory_bytes &&
        std::ranges::max(shape.ports, {}, &Port::bytes).bytes < device.limits.buffer_bytes;
    if (fits || !workload.given.values().contains("size") || shape.contract.size == 0)
      return shape.work;
    workload.given.put("size", shape.contract.size / 4);
  }
}

}  // namespace

Checkup::Checkup(Runner& runner, Runner::Listener listener, Seconds allowed)
    : runner_(runner), listener_(std::move(listener)), allowed_(allowed) {}

Config Checkup::run(const Catalogue& catalogue, Config timed) {
  Config config{.measure = timed.measure};
  verify(catalogue, config);

  std::vector<uint64_t> works;
  std::set<std::string> ids;
  std::vector<Workload> workloads;
  for (Workload& workload : timed.workloads) {
    const uint64_t work = fit_to_memory(workload, runner_.device_info());
    if (!ids.insert(workload.id()).second) continue;
    works.push_back(work);
    workloads.push_back(workload);
  }
  runner_.time_with(MeasurePolicy(config.measure));
  // A launch is most of a small case's time, whatever its options.
  constexpr uint64_t kWorthTuning = uint64_t{1} << 20;
  for (const auto& [index, took] : time(workloads, works)) {
    if (works[index] >= kWorthTuning) tune(workloads[index], took);
  }
  std::ranges::move(workloads, std::back_inserter(config.workloads));
  return config;
}

// Each tuned variant gets an equal share of the time, and what the earlier ones left.
void Checkup::verify(const Catalogue& catalogue, Config& config) {
  constexpr size_t kWorkloadsAtOnce = 8;
  std::vector<SweptVariant> variants = variants_to_sweep(catalogue);
  std::erase_if(variants, [](const SweptVariant& each) { return !each.variant->tuned; });
  runner_.verify_with(MeasurePolicy(config.measure));
  const auto fingerprint = [&](const Plan& plan) { return runner_.code_fingerprint(plan); };
  const auto finished = [&](const Workload& workload, CaseResult each) {
    verified_ += static_cast<size_t>(each.status == Status::kOk);
    if (each.status != Status::kWrong && each.status != Status::kError) return;
    ++failed_;
    config.workloads.push_back(workload);
    listener_.finished(workload, std::move(each));
  };
  double turns = 0;
  for (const SweptVariant& variant : variants) {
    const Seconds end = allowed_ * kVerifiedBy * ++turns / static_cast<double>(variants.size());
    const Config sweep =
        sweep_cases({}, {variant}, runner_.device_info(), fingerprint, {.share = 0.25});
    std::span<const Workload> left = sweep.workloads;
    do {
      const auto now = left.first(std::min(left.size(), kWorkloadsAtOnce));
      runner_.run(now, {listener_.starting, finished});
      left = left.subspan(now.size());
    } while (!left.empty() && elapsed() < end);
  }
}

// The smallest come first, and each one's time says whether there is enough left for the next.
std::vector<Checkup::Timed> Checkup::time(std::span<const Workload> workloads,
                                          std::span<const uint64_t> works) {
  std::vector<size_t> order(workloads.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::stable_sort(order, {}, [&](size_t index) { return works[index]; });
  // Compiling and sampling take about as long as checking so much work, however small the case.
  const uint64_t fixed_work = runner_.device_info().is_software() ? 1 << 18 : 1 << 24;
  const auto cost_of = [&](uint64_t work) { return static_cast<double>(fixed_work + work); };
  std::vector<Timed> timed;
  for (const size_t index : order) {
    const Workload& workload = workloads[index];
    const Seconds start = elapsed();
    Seconds expected{};
    if (!timed.empty())
      expected = timed.back().took * cost_of(works[index]) / cost_of(works[timed.back().workload]);
    if (start + expected <= allowed_ * kTimedBy || timed.empty()) {
      runner_.run({&workload, 1}, listener_);
      timed.push_back({index, elapsed() - start});
      continue;
    }
    for (const CaseSpec& spec : workload.cases) {
      CaseResult skipped = blank_result(workload, spec);
      skipped.fail(Status::kSkipped, std::string(kNoTimeLeft));
      ++left_out_;
      listener_.finished(workload, std::move(skipped));
    }
  }
  return timed;
}

// The default stays in the result, to meet the same case in other results, and a faster shape joins
// it.
void Checkup::tune(Workload& workload, Seconds one_case) try {
  const TimeCases time_cases = [&](const Workload& candidates) {
    if (elapsed() + one_case * candidates.cases.size() > allowed_) throw OutOfTime();
    listener_.starting(candidates);
    return runner_.run(candidates);
  };
  for (const Tuning& tuning : tune_workload(workload, runner_.device_info().limits, time_cases)) {
    ++tuned_;
    for (const CaseResult& each : tuning.failed) {
      if (each.id == tuning.before.id) continue;
      ++failed_;
      listener_.finished(workload, each);
    }
    if (tuning.after.id == tuning.before.id) continue;
    ++improved_;
    workload.cases.push_back(tuning.chosen);
    listener_.finished(workload, tuning.after);
  }
} catch (const OutOfTime&) {
  return;  // another workload may be quicker
}

std::string Checkup::summary() const {
  return fmt::format(
      "{} awkward cases of the built-in kernels were right, and {} failed. There was no time to "
      "run {} of the config's cases. There was time to tune {}, and {} got faster.",
      count_text(verified_), count_text(failed_), count_text(left_out_), tuned_, improved_);
}

}  // namespace gpubench
