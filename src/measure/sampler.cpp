#include "measure/sampler.hpp"

#include <algorithm>
#include <limits>

#include "support/platform.hpp"

namespace gpubench {
namespace {

constexpr size_t kFewestRounds = 5;
constexpr size_t kRoundsToTrustInterval = 10;
constexpr size_t kMostRounds = 1000;
constexpr double kTinyRunNs = 15'000;
constexpr double kLongRunNs = 0.3 * kNsPerMs;
constexpr double kVeryLongRunNs = 2 * kNsPerMs;

Length length_of(double run_ns) {
  if (run_ns < kTinyRunNs) return Length::kTiny;
  return run_ns < kLongRunNs ? Length::kShort : Length::kLong;
}

// A batch's canaries take some 0.6 ms, which must not eat the budget of a kernel that varies.
uint32_t runs_per_batch(double run_ns) {
  if (run_ns < kLongRunNs) return 5;
  return run_ns < kVeryLongRunNs ? 3 : 1;
}

}  // namespace

struct Sampler::Series {
  CheckedJob checked;
  bool is_wrong = false;
  std::optional<double> first_run_ns;
  std::vector<Batch> batches;
  uint32_t retaken_samples = 0;
};

void Sampler::take_batch(Series& series) {
  if (!series.first_run_ns) series.first_run_ns = stopwatch_.time_once(*series.checked.job);
  const double run_ns = *series.first_run_ns;
  auto batch = stopwatch_.time(series.checked, runs_per_batch(run_ns), length_of(run_ns));
  series.is_wrong = !batch;
  if (batch) clock_.observe(series.batches.emplace_back(*std::move(batch)));
}

// Looks at every batch, since a new peak can discredit those that were accepted before.
bool Sampler::drop_slow_batches(Series& series, double& patience_ns) const {
  return std::erase_if(series.batches, [&](const Batch& batch) {
           if (patience_ns <= 0 || clock_.at_peak(batch.canary)) return false;
           patience_ns -= batch.elapsed_ns;
           series.retaken_samples += static_cast<uint32_t>(batch.run_ns.size());
           return true;
         }) > 0;
}

bool Sampler::is_spent(const Series& series) const {
  double spent_ns = 0;
  for (const Batch& batch : series.batches) spent_ns += batch.elapsed_ns;
  const size_t rounds = series.batches.size();
  return series.is_wrong || rounds >= kMostRounds ||
         (rounds >= kFewestRounds && spent_ns >= policy_.budget_ns);
}

Timing Sampler::timing_of(const Series& series) const {
  Timing timing{.clock = {.retaken_samples = series.retaken_samples}};
  Canary& slowest = timing.clock.slowest;
  std::vector<double> host_ns;
  for (const Batch& batch : series.batches) {
    timing.samples.add_round(batch.run_ns);
    host_ns.insert(host_ns.end(), batch.host_finish_ns.begin(), batch.host_finish_ns.end());
    slowest.shader_ns = std::max(slowest.shader_ns, batch.canary.shader_ns);
    slowest.memory_ns = std::max(slowest.memory_ns, batch.canary.memory_ns);
  }
  const double step_ns = stopwatch_.step_ns();
  timing.summary = summarise(timing.samples, step_ns);
  // No number of samples can say more than the timer's step, and an outlying round does not move a
  // median on which half of the samples agree.
  const Summary& summary = timing.summary;
  timing.precise =
      summary.margin_ns() <= std::max(policy_.precision * summary.median_ns, step_ns) ||
      (is_spent(series) && summary.q3_ns - summary.q1_ns < 1.5 * step_ns);
  if (series.checked.job->plan().host_finish) timing.host_ns = median(host_ns);
  clock_.judge(timing.clock);
  return timing;
}

bool Sampler::is_done(const Series& series) const {
  return is_spent(series) ||
         (series.batches.size() >= kRoundsToTrustInterval && timing_of(series).precise);
}

std::vector<std::optional<Timing>> Sampler::sample(std::span<const CheckedJob> jobs) {
  std::vector<Series> all_series;
  for (const CheckedJob& job : jobs) all_series.push_back({job});
  clock_.find_peak();
  double patience_ns = clock_.patience_ns();

  const auto done = [&](const Series& series) { return is_done(series); };
  for (size_t round = 0; !std::ranges::all_of(all_series, done); ++round) {
    // Those that are precise go on as well, so that all meet the same drift.
    for (size_t turn = 0; turn < all_series.size(); ++turn) {
      throw_if_interrupted();
      Series& series = all_series[(round + turn) % all_series.size()];
      if (!is_spent(series)) take_batch(series);
    }
    bool dropped = false;
    for (Series& series : all_series) dropped |= drop_slow_batches(series, patience_ns);
    if (dropped) clock_.regain_peak(patience_ns);
  }

  std::vector<std::optional<Timing>> timings;
  timings.reserve(all_series.size());
  for (const Series& series : all_series)
    timings.push_back(series.is_wrong ? std::nullopt : std::optional(timing_of(series)));
  return timings;
}

size_t Sampler::fastest(std::span<Job* const> jobs) {
  constexpr int kRounds = 2;
  clock_.find_peak();
  double patience_ns = clock_.patience_ns();
  clock_.regain_peak(patience_ns);
  std::vector<double> best(jobs.size(), std::numeric_limits<double>::max());
  for (size_t index = 0; index < jobs.size(); ++index) {
    Series series{{jobs[index]}};
    for (int round = 0; round < kRounds; ++round) {
      take_batch(series);
      best[index] = std::min(best[index], median(series.batches.back().run_ns));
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
