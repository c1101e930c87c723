#include "measure/sampler.hpp"

#include <algorithm>
#include <limits>

#include "support/platform.hpp"

namespace gpubench {
namespace {

constexpr size_t kFewestRounds = 5;
constexpr size_t kRoundsToTrustInterval = 10;
constexpr size_t kMostRounds = 1000;
constexpr double kLongRunNs = 0.3 * kNsPerMs;
constexpr double kVeryLongRunNs = 2 * kNsPerMs;

Length length_of(double run_ns) { return run_ns < kLongRunNs ? Length::kShort : Length::kLong; }

// A batch's canaries take some 0.6 ms, which must not eat the budget of a kernel that varies.
uint32_t runs_per_batch(double run_ns) {
  if (run_ns < kLongRunNs) return 5;
  return run_ns < kVeryLongRunNs ? 3 : 1;
}

}  // namespace

struct Sampler::Contender {
  CheckedJob checked;
  bool is_wrong = false;
  std::optional<double> first_run_ns;
  std::vector<Batch> batches;
  uint32_t retaken_samples = 0;
};

void Sampler::take_batch(Contender& contender) {
  if (!contender.first_run_ns)
    contender.first_run_ns = stopwatch_.time_once(*contender.checked.job);
  const double run_ns = *contender.first_run_ns;
  auto batch = stopwatch_.time(contender.checked, runs_per_batch(run_ns), length_of(run_ns));
  contender.is_wrong = !batch;
  if (batch) clock_.observe(contender.batches.emplace_back(*std::move(batch)));
}

// Looks at every batch, since a new peak can discredit those that were accepted before.
bool Sampler::drop_slow_batches(Contender& contender, double& patience_ns) const {
  return std::erase_if(contender.batches, [&](const Batch& batch) {
           if (patience_ns <= 0 || clock_.at_peak(batch.canary)) return false;
           patience_ns -= batch.elapsed_ns;
           contender.retaken_samples += static_cast<uint32_t>(batch.run_ns.size());
           return true;
         }) > 0;
}

bool Sampler::is_spent(const Contender& contender) const {
  double spent_ns = 0;
  for (const Batch& batch : contender.batches) spent_ns += batch.elapsed_ns;
  const size_t rounds = contender.batches.size();
  return contender.is_wrong || rounds >= kMostRounds ||
         (rounds >= kFewestRounds && spent_ns >= policy_.budget_ns);
}

Timing Sampler::timing_of(const Contender& contender) const {
  Timing timing{.clock = {.retaken_samples = contender.retaken_samples}};
  Canary& slowest = timing.clock.slowest;
  std::vector<double> host_ns;
  for (const Batch& batch : contender.batches) {
    timing.samples.add_round(batch.run_ns);
    host_ns.insert(host_ns.end(), batch.host_finish_ns.begin(), batch.host_finish_ns.end());
    slowest.shader_ns = std::max(slowest.shader_ns, batch.canary.shader_ns);
    slowest.memory_ns = std::max(slowest.memory_ns, batch.canary.memory_ns);
  }
  const double step_ns = stopwatch_.step_ns();
  timing.summary = summarise(timing.samples, step_ns);
  timing.precise =
      timing.summary.margin_ns() <= std::max(policy_.precision * timing.summary.median_ns, step_ns);
  if (contender.checked.job->plan().host_finish) timing.host_ns = median(host_ns);
  clock_.judge(timing.clock);
  return timing;
}

bool Sampler::is_done(const Contender& contender) const {
  return is_spent(contender) ||
         (contender.batches.size() >= kRoundsToTrustInterval && timing_of(contender).precise);
}

std::vector<std::optional<Timing>> Sampler::sample(std::span<const CheckedJob> jobs) {
  std::vector<Contender> contenders;
  for (const CheckedJob& job : jobs) contenders.push_back({job});
  clock_.find_peak();
  double patience_ns = clock_.patience_ns();

  const auto done = [&](const Contender& contender) { return is_done(contender); };
  for (size_t round = 0; !std::ranges::all_of(contenders, done); ++round) {
    // Those that are precise go on as well, so that all meet the same drift.
    for (size_t turn = 0; turn < contenders.size(); ++turn) {
      throw_if_interrupted();
      Contender& contender = contenders[(round + turn) % contenders.size()];
      if (!is_spent(contender)) take_batch(contender);
    }
    bool dropped = false;
    for (Contender& contender : contenders) dropped |= drop_slow_batches(contender, patience_ns);
    if (dropped) clock_.regain_peak(patience_ns);
  }

  std::vector<std::optional<Timing>> timings;
  timings.reserve(contenders.size());
  for (const Contender& contender : contenders)
    timings.push_back(contender.is_wrong ? std::nullopt : std::optional(timing_of(contender)));
  return timings;
}

size_t Sampler::fastest(std::span<Job* const> jobs) {
  constexpr int kRounds = 2;
  clock_.find_peak();
  double patience_ns = clock_.patience_ns();
  clock_.regain_peak(patience_ns);
  std::vector<double> best(jobs.size(), std::numeric_limits<double>::max());
  for (size_t index = 0; index < jobs.size(); ++index) {
    Contender contender{{jobs[index]}};
    for (int round = 0; round < kRounds; ++round) {
      take_batch(contender);
      best[index] = std::min(best[index], median(contender.batches.back().run_ns));
    }
  }
  return std::ranges::min_element(best) - best.begin();
}

std::vector<double> Sampler::pass_medians(const CheckedJob& checked) {
  Job& job = *checked.job;
  const Length length = length_of(stopwatch_.time_once(job));
  std::vector<std::vector<double>> by_pass(job.plan().passes.size());
  for (size_t round = 0; round < kFewestRounds; ++round) {
    const auto spans = stopwatch_.time_passes(checked, length);
    if (!spans) return {};
    for (size_t pass = 0; pass < by_pass.size(); ++pass) by_pass[pass].push_back(spans->at(pass));
  }
  std::vector<double> medians;
  medians.reserve(by_pass.size());
  for (auto& spans : by_pass) medians.push_back(median(std::move(spans)));
  return medians;
}

}  // namespace gpubench
