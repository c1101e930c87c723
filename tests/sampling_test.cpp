// The sampling policy, on scripted clocks and timers.
#include <cmath>

#include <gmock/gmock.h>

#include "harness/scripted_device.hpp"
#include "measure/sampler.hpp"
#include "support/random.hpp"

namespace gpubench {
namespace {

constexpr double kKernelNs = 50'000;

class Sampling : public testing::Test {
 protected:
  // Samples jobs named "a", "b" and so on, which take these times at full speed.
  std::vector<Timing> sample(const std::vector<double>& times_ns) {
    if (!sampler) {
      const MeasurePolicy policy(resolve_measure(measure, device.info()));
      stopwatch = std::make_unique<Stopwatch>(device, policy);
      clock = std::make_unique<ClockWatch>(*stopwatch, device.info(), policy.clock_tolerance);
      sampler = std::make_unique<Sampler>(*stopwatch, *clock, policy);
    }
    std::vector<Job> jobs;
    jobs.reserve(times_ns.size());
    std::vector<CheckedJob> checked;
    for (const double ns : times_ns) {
      const std::string label(1, static_cast<char>('a' + jobs.size()));
      checked.push_back({&jobs.emplace_back(device.job(label, ns))});
    }
    std::vector<Timing> timings;
    for (const auto& timing : sampler->sample(checked))
      timings.push_back(timing.value_or(Timing{}));
    return timings;
  }

  Timing sample_one() { return sample({kKernelNs}).front(); }

  void set_clock(const std::function<double(double seconds)>& slowdown) {
    device.slowdown = [=](const std::string&, double ns) { return slowdown(ns / kNsPerSecond); };
  }

  // Makes the kernel, and not the canary, vary by up to this share.
  void add_noise(double share) {
    device.slowdown = [=](const std::string& label, double ns) {
      return label.size() > 1 ? 1 : 1 + share * Random(1).unit(static_cast<uint64_t>(ns));
    };
  }

  ScriptedDevice device;
  Settings measure;
  std::unique_ptr<Stopwatch> stopwatch;
  std::unique_ptr<ClockWatch> clock;
  std::unique_ptr<Sampler> sampler;
};

TEST_F(Sampling, WaitsOutARampWithAFalsePlateau) {
  set_clock([](double seconds) {
    if (seconds < 0.2) return 5.7;
    return seconds < 0.45 ? 3.1 : 1.0;
  });
  const Timing timing = sample_one();
  EXPECT_NEAR(timing.summary.median_ns, kKernelNs, 1);
  EXPECT_TRUE(timing.clock.steady);
}

TEST_F(Sampling, RetakesSamplesAfterTheClockHasFallen) {
  sample_one();
  const double fell = device.now_ns / kNsPerSecond;
  set_clock([=](double seconds) { return seconds < fell + 0.45 ? 3.1 : 1; });
  const Timing timing = sample_one();
  EXPECT_THAT(timing.samples.ns, testing::Each(testing::DoubleNear(kKernelNs, 1)));
  EXPECT_GT(timing.clock.retaken_samples, 0U);
  EXPECT_TRUE(timing.clock.steady);
}

TEST_F(Sampling, NoticesAMemoryClockThatFallsAlone) {
  sample_one();
  const double recovers_ns = device.now_ns + 0.3 * kNsPerSecond;
  device.slowdown = [=](const std::string& label, double ns) {
    return label != "canary" && ns < recovers_ns ? 2.0 : 1.0;
  };
  EXPECT_NEAR(sample_one().summary.median_ns, kKernelNs, 1);
}

TEST_F(Sampling, APeakThatShowsLaterDiscreditsEarlierCases) {
  set_clock([](double) { return 2; });
  Timing early = sample_one();
  ASSERT_TRUE(early.clock.steady);
  set_clock([](double) { return 1; });
  sample_one();
  clock->judge(early.clock);
  EXPECT_FALSE(early.clock.steady);
}

TEST_F(Sampling, SteadyDriftFavoursNoVariant) {
  // The kernels slow down by a tenth while they are sampled, which the canary does not see.
  sample_one();
  device.slowdown = [start = device.now_ns](const std::string& label, double ns) {
    return label.size() > 1 ? 1 : 1 + (ns - start) / (3 * kNsPerSecond);
  };
  const auto timings = sample({kKernelNs, kKernelNs, kKernelNs});
  const Summary& first = timings.front().summary;
  for (const Timing& timing : timings) {
    EXPECT_NEAR(timing.summary.median_ns / first.median_ns, 1, 0.001);
    EXPECT_TRUE(timing.summary.overlaps(first));
  }
  EXPECT_GT(first.margin_ns(), 0.001 * kKernelNs);
}

TEST_F(Sampling, AClockThatNeverSettlesEndsInBoundedTimeAsUnsteady) {
  measure.put("budget_ms", 100.0);  // which the bounds below include
  set_clock([](double seconds) { return seconds < 0.01 ? 1 : 1.5 + 0.3 * std::sin(seconds * 50); });
  EXPECT_FALSE(sample_one().clock.steady);
  EXPECT_LT(device.now_ns, 5 * kNsPerSecond);

  const double before_ns = device.now_ns;
  EXPECT_FALSE(sample_one().clock.steady);
  EXPECT_LT(device.now_ns - before_ns, 0.2 * kNsPerSecond) << "later cases must not wait as long";
}

TEST_F(Sampling, AClockThatKeepsRisingEndsInBoundedTime) {
  set_clock([](double seconds) { return std::pow(0.9, seconds); });
  sample_one();
  EXPECT_LT(device.now_ns, 9 * kNsPerSecond);
}

TEST_F(Sampling, ACounterThatWrapsGivesTrueTimes) {
  device.info().timer.valid_bits = 20;
  device.stamp = [](uint64_t ticks) { return ticks % (1 << 20); };
  EXPECT_THAT(sample_one().samples.ns, testing::Each(testing::DoubleNear(kKernelNs, 1)));
}

TEST_F(Sampling, AFractionalPeriodGivesTrueTimes) {
  constexpr double kTickNs = 52.0833;
  device.info().timer.tick_ns = kTickNs;
  const Summary summary = sample({1e7}).front().summary;
  EXPECT_NEAR(summary.median_ns, 1e7, kTickNs);
}

TEST_F(Sampling, TheIntervalAllowsForTheTimersStep) {
  device.stamp = [](uint64_t ticks) { return ticks / 1024 * 1024; };
  const Summary summary = sample({5000}).front().summary;
  EXPECT_EQ(stopwatch->step_ns(), 1024);
  EXPECT_LE(summary.low_ns, 5000);
  EXPECT_GE(summary.high_ns, 5000);
}

TEST_F(Sampling, SamplesThatAgreeToTheTimersStepAreNotNoisy) {
  measure.put("budget_ms", 0.0);
  device.stamp = [](uint64_t ticks) { return ticks / 32 * 32; };
  int runs = 0;
  // One round of five is slow, in three of its samples. Each sample has 16 untimed runs too.
  device.slowdown = [&](const std::string& label, double) {
    return label == "a" && ++runs / (3 * 17) == 2 ? 1.1 : 1;
  };
  const Timing timing = sample({4480}).front();
  EXPECT_GT(timing.summary.margin_ns(), 32);
  EXPECT_TRUE(timing.precise);
}

TEST_F(Sampling, StampsThatAreAlwaysZeroAreAnError) {
  device.stamp = [](uint64_t) { return 0; };
  EXPECT_THROW(sample_one(), DeviceError);
}

TEST_F(Sampling, StampsThatAreSometimesZeroAreTakenAgain) {
  device.stamp = [&](uint64_t ticks) { return device.submissions.size() % 4 == 0 ? 0 : ticks; };
  EXPECT_THAT(sample_one().samples.ns, testing::Each(testing::DoubleNear(kKernelNs, 1)));
}

TEST_F(Sampling, StampsThatOutrunTheHostAreAnError) {
  device.stamp = [](uint64_t ticks) { return ticks * 1000; };
  EXPECT_THROW(sample_one(), DeviceError);
}

TEST_F(Sampling, NoiseTakesMoreSamplesUntilThePrecisionIsMet) {
  const size_t quiet_rounds = sample_one().samples.round_sizes.size();
  add_noise(0.1);
  const Timing timing = sample_one();
  EXPECT_GT(timing.samples.round_sizes.size(), quiet_rounds);
  EXPECT_TRUE(timing.precise);
  EXPECT_LE(timing.summary.margin_ns(), 0.005 * timing.summary.median_ns);
}

TEST_F(Sampling, TheBudgetEndsSamplingThatCannotBePrecise) {
  measure.put("budget_ms", 30.0);
  sample_one();
  add_noise(1);
  const double before_ns = device.now_ns;
  EXPECT_FALSE(sample_one().precise);
  EXPECT_NEAR(device.now_ns - before_ns, 30 * kNsPerMs, 3 * kNsPerMs);
}

TEST_F(Sampling, OnlyTheRunLiesBetweenItsStamps) {
  using Labels = std::vector<std::string>;
  sample_one();
  EXPECT_THAT(device.submissions, testing::Contains(Labels{"|", "a", "stream", "|", "a", "|"}));
  sampler.reset();
  measure.put("cache", "warm");
  sample_one();
  EXPECT_THAT(device.submissions, testing::Contains(Labels{"|", "a", "|", "a", "|"}));
}

TEST(CheckedSampling, PoisonsBeforeTheCacheIsSetAndChecksAfterTheStamps) {
  using Labels = std::vector<std::string>;
  for (const auto& [cache, sample] :
       {std::pair{"cold", Labels{"|", "a", "b", "stream", "|", "a", "|"}},
        {"warm", Labels{"|", "b", "a", "|", "a", "|"}}}) {
    ScriptedDevice device;
    Stopwatch stopwatch(
        device, MeasurePolicy(resolve_measure(Settings().put("cache", cache), device.info())));
    Job job = device.job("a", kKernelNs);
    Job poisoning = device.job("b", kKernelNs);
    CheckedJob checked{&job};
    poisoning.record(checked.poison);
    std::vector<Labels> before_checks;
    checked.is_right = [&] {
      before_checks.push_back(device.submissions.back());
      return before_checks.size() < 3;
    };
    EXPECT_FALSE(stopwatch.time(checked, 5, Length::kShort));
    EXPECT_EQ(before_checks, std::vector(3, sample));
  }
}

// The driver's own small fills would empty the instruction caches that the first run has filled.
TEST(CheckedSampling, AKernelPoisonsSmallOutputs) {
  ScriptedDevice device;
  Stopwatch stopwatch(device, MeasurePolicy(resolve_measure({}, device.info())));
  Job job = device.job("a", kKernelNs);
  const auto buffer = device.allocate(kGiB);
  const Slice word{buffer.get(), 0, kWordBytes};
  const CheckedJob checked{
      &job, {command::Fill{word}, command::Copy{word, word}, command::Fill{word.part(0, kGiB)}}};
  ASSERT_TRUE(stopwatch.time(checked, 1, Length::kShort));
  EXPECT_THAT(device.submissions,
              testing::Contains(std::vector<std::string>{"|", "write", "write", "a", "write",
                                                         "write", "stream", "|", "a", "|"}));
}

TEST(CheckedSampling, AnInputThatIsUsedUpIsRestoredBeforeEachOfATinyCasesRuns) {
  ScriptedDevice device;
  Stopwatch stopwatch(
      device, MeasurePolicy(resolve_measure(Settings().put("cache", "warm"), device.info())));
  Job job = device.job("a", 4000);
  const auto buffer = device.allocate(kWordBytes);
  const Slice word{buffer.get(), 0, kWordBytes};
  ASSERT_TRUE(stopwatch.time({&job, {command::Copy{word, word}}}, 1, Length::kTiny));
  std::vector<std::string> sample{"|"};
  for (int run = 0; run < 16; ++run) sample.insert(sample.end(), {"write", "a"});
  sample.insert(sample.end(), {"write", "|", "a", "|"});
  EXPECT_THAT(device.submissions, testing::Contains(sample));
}

TEST_F(Sampling, ASlowRunHasASubmissionToItself) {
  measure.put("cache", "warm");
  sample({300 * kNsPerMs});
  for (const auto& labels : device.submissions) EXPECT_LE(std::ranges::count(labels, "a"), 1);
}

TEST(Statistics, TheIntervalCoversTheTruthWhenRoundsDiffer) {
  constexpr int kTrials = 400;
  const Random random(7);
  uint64_t draw = 0;
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    Samples samples;
    for (int round = 0; round < 10; ++round) {
      const double level = 1000 + 100 * (random.unit(draw) + random.unit(draw + 1) - 1);
      draw += 2;
      std::vector<double> values(5);
      for (double& value : values) value = level + random.unit(draw++) - 0.5;
      samples.add_round(values);
    }
    const Summary summary = summarise(samples, 1);
    covered += static_cast<int>(summary.low_ns <= 1000 && 1000 <= summary.high_ns);
  }
  EXPECT_GE(covered, 0.93 * kTrials);
}

}  // namespace
}  // namespace gpubench
