#include "primitives/layouts/layout_settings.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "primitives/inputs/data_files.hpp"
#include "primitives/inputs/parameters.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kItemsPerTask = uint64_t{1} << 16;

enum class Distribution : uint8_t { kUniform, kPowerLaw };

const auto kLayoutCounts = key_with_role<CountList>(ParameterRole::kLayout, "layout.counts",
                                                    "a pattern of counts", Counts{});
const auto kLayoutRounds = key_with_role<uint64_t>(ParameterRole::kSize, "layout.rounds",
                                                   "how often the pattern repeats (default 1)",
                                                   Whole{.most = kMostSegments});
const auto kDistribution =
    key_with_role<Distribution>(ParameterRole::kLayout, "layout.distribution",
                                "draws the counts at random", Choice{{"uniform", "power-law"}});
const auto kLayoutItems = key_with_role<uint64_t>(
    ParameterRole::kSize, "layout.items", "how many counts to draw", Whole{.most = kMostSegments});
const auto kLayoutMin = key_with_role<uint64_t>(
    ParameterRole::kData, "layout.min", "the least uniform count", Whole{.most = kMostElements});
const auto kLayoutMax = key_with_role<uint64_t>(ParameterRole::kData, "layout.max",
                                                "the greatest count", Whole{.most = kMostElements});
const auto kExponent =
    key_with_role<double>(ParameterRole::kData, "layout.exponent",
                          "E in floor(u^-E), with u uniform in (0, 1]", Real{.most = 16});
const auto kZeros = key_with_role<double>(ParameterRole::kData, "layout.zeros",
                                          "the share of drawn counts that become zero (default 0)",
                                          Real{.most = 1});

const FileKeys kLayoutFile({"layout.file", "layout.column", "layout.format", "layout.header",
                            "layout.totals"},
                           "your own counts, or a sparse matrix");
const auto kHoldsOffsets =
    key_with_role<bool>(ParameterRole::kData, "layout.offsets",
                        "the file holds where each item starts, and the end of the last", Flag{});

// u^-exponent from the four basic operations alone, which unlike std::pow give the same bits on
// every platform.
double portable_inverse_power(double u, double exponent) {
  constexpr int kTerms = 17;
  int binary_exponent = 0;
  const double mantissa = 2 * std::frexp(u, &binary_exponent);
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int term = kTerms; term >= 0; --term) series = series * (z * z) + 1.0 / (2 * term + 1);
  const double log2 = -exponent * (binary_exponent - 1 + 2 * z * series * std::numbers::log2e);

  const double whole_part = std::floor(log2);
  const double x = (log2 - whole_part) * std::numbers::ln2;
  double power = 1;
  for (int term = kTerms; term > 0; --term) power = 1 + power * (x * (1.0 / term));
  return std::ldexp(power, static_cast<int>(whole_part));
}

struct CountRule {
  uint64_t items = 0;
  uint64_t largest = 0;               // a bound
  const Parameter* blamed = nullptr;  // for a total over the limit
  std::function<uint32_t(uint64_t item)> count;
  std::string origin;
};

void allow_only(const Settings& settings, std::string_view form, const Parameters& allowed) {
  for (const Parameter* parameter : layout_parameters_and({})) {
    if (settings.has(*parameter) && std::ranges::count(allowed, parameter) == 0) {
      throw BadSetting(*parameter, fmt::format("does not belong in a {} layout", form));
    }
  }
}

FileNumbers<uint32_t> file_counts(const Settings& settings) {
  const bool offsets = settings.find(kHoldsOffsets).value_or(false);
  NumberFile source = kLayoutFile.source(settings, kMostSegments + (offsets ? 1 : 0));
  source.meaning = offsets ? Meaning::kOffsets : Meaning::kCounts;
  if (!offsets) source.largest = kMostElements;
  FileNumbers<uint32_t> read = read_numbers<uint32_t>(source);
  if (offsets) {
    std::vector<uint32_t>& counts = read.numbers;
    std::adjacent_difference(counts.begin(), counts.end(), counts.begin());
    counts.erase(counts.begin());
  }
  return read;
}

CountRule pattern_rule(const Settings& settings, const CountList& pattern,
                       const Parameter& origin) {
  const auto& counts = pattern.counts();
  const uint64_t items = counts.size() * settings.find(kLayoutRounds).value_or(1);
  if (items > kMostSegments) {
    throw BadSetting(kLayoutRounds, fmt::format("makes {} items; expected at most {}",
                                                count_text(items), count_text(kMostSegments)));
  }
  return {items, counts.empty() ? 0 : std::ranges::max(counts), &origin,
          [pattern](uint64_t item) { return pattern.counts()[item % pattern.counts().size()]; }};
}

std::function<uint32_t(uint64_t)> drawn_counts(const Settings& settings, Random random) {
  const uint64_t most = settings.get(kLayoutMax);
  if (settings.get(kDistribution) == Distribution::kPowerLaw) {
    allow_only(settings, "power-law",
               {&kDistribution, &kLayoutItems, &kExponent, &kLayoutMax, &kZeros});
    return [random, most, exponent = settings.get(kExponent)](uint64_t item) {
      const double count = portable_inverse_power(random.unit(item), exponent);
      return static_cast<uint32_t>(std::min(count, static_cast<double>(most)));
    };
  }
  allow_only(settings, "uniform",
             {&kDistribution, &kLayoutItems, &kLayoutMin, &kLayoutMax, &kZeros});
  const uint64_t least = settings.get(kLayoutMin);
  if (least > most) {
    throw BadSetting(kLayoutMin, fmt::format("found {}; expected at most max, {}", least, most));
  }
  return [=](uint64_t item) {
    return static_cast<uint32_t>(least + random.below(most - least + 1, item));
  };
}

CountRule count_rule(const Settings& settings) {
  if (settings.has(kLayoutFile.file)) {
    allow_only(settings, "file", kLayoutFile.after({&kHoldsOffsets, &kLayoutRounds}));
    FileNumbers<uint32_t> read = file_counts(settings);
    CountRule rule = pattern_rule(settings, CountList(std::move(read.numbers)), kLayoutFile.file);
    rule.origin = ", from " + read.origin;
    return rule;
  }
  if (settings.has(kLayoutCounts)) {
    allow_only(settings, "pattern", {&kLayoutCounts, &kLayoutRounds});
    return pattern_rule(settings, settings.get(kLayoutCounts), kLayoutCounts);
  }
  if (!settings.has(kDistribution)) {
    throw BadSetting(kLayoutCounts,
                     R"(is missing; a layout needs "counts", "distribution" or "file")");
  }
  const Random random(settings.get(kSeed));
  return {settings.get(kLayoutItems), settings.get(kLayoutMax), &kLayoutItems,
          [draw = drawn_counts(settings, random.fork(100)), blank = random.fork(101),
           zeros = settings.find(kZeros).value_or(0)](uint64_t item) {
            return zeros > 0 && blank.unit(item) <= zeros ? 0 : draw(item);
          }};
}

// Drawing every count of a large layout takes seconds. A sample's capped mean is a lower bound on
// the true mean that varies little: the margin is over ten standard deviations.
bool is_surely_over_limit(const CountRule& drawn) {
  constexpr uint64_t kSample = uint64_t{1} << 22;
  constexpr uint32_t kCap = 1024;
  if (drawn.items < 4 * kSample) return false;
  uint64_t sum = 0;
  for (uint64_t item = 0; item < kSample; ++item) sum += std::min(drawn.count(item), kCap);
  return sum * drawn.items / kSample > kMostElements + kMostElements / 10;
}

Settings uniform_layout(uint64_t items, uint64_t least, uint64_t most) {
  return Settings()
      .set(kDistribution, Distribution::kUniform)
      .set(kLayoutItems, items)
      .set(kLayoutMin, least)
      .set(kLayoutMax, most);
}

}  // namespace

Parameters layout_parameters_and(const Parameters& others) {
  Parameters parameters =
      kLayoutFile.after({&kLayoutCounts, &kLayoutRounds, &kDistribution, &kLayoutItems, &kLayoutMin,
                         &kLayoutMax, &kExponent, &kZeros});
  parameters.push_back(&kHoldsOffsets);
  parameters.insert(parameters.end(), others.begin(), others.end());
  return parameters;
}

void validate_layout(const Settings& settings) {
  const CountRule rule = count_rule(settings);
  if (rule.items * rule.largest <= kMostElements) return;
  const auto refuse = [&] {
    throw BadSetting(*rule.blamed, fmt::format("the counts add up to more than the limit of {}",
                                               count_text(kMostElements)));
  };
  if (settings.has(kDistribution) && is_surely_over_limit(rule)) refuse();
  std::atomic<uint64_t> total = 0;
  parallel_ranges(rule.items, kItemsPerTask, [&](uint64_t begin, uint64_t end) {
    uint64_t sum = 0;
    for (uint64_t item = begin; item < end; ++item) sum += rule.count(item);
    if (total.fetch_add(sum) + sum > kMostElements) refuse();
  });
}

Layout make_layout(const Settings& settings) {
  const CountRule rule = count_rule(settings);
  Layout layout(rule.items, rule.count);
  layout.origin = rule.origin;
  return layout;
}

Settings pattern_layout(std::vector<uint32_t> counts, uint64_t rounds) {
  Settings settings;
  if (rounds != 1) settings.set(kLayoutRounds, rounds);
  return settings.set(kLayoutCounts, CountList(std::move(counts)));
}

std::vector<Settings> awkward_layouts(std::span<const uint64_t> edges) {
  std::vector<Settings> layouts;
  for (const uint64_t size : sizes_around(edges)) {
    layouts.push_back(uniform_layout(size, size == 1 ? 1 : 0, 3));
    layouts.push_back(pattern_layout({static_cast<uint32_t>(size)}));
  }
  layouts.insert(layouts.end(), {
                                    pattern_layout({0}, 9001),
                                    pattern_layout({1}, 9001),
                                    pattern_layout({0, 0, 0, 5, 1, 33}),
                                    pattern_layout({33, 1, 5, 0, 0, 0}),
                                    pattern_layout({0, 0, 32, 0, 64, 0}, 200),
                                    pattern_layout({1, 0, 2, 50'001, 0, 3}),
                                    uniform_layout(700, 100, 300),
                                    uniform_layout(9000, 20, 60),
                                    uniform_layout(20'000, 1, 900).set(kZeros, 0.995),
                                    Settings()
                                        .set(kDistribution, Distribution::kPowerLaw)
                                        .set(kLayoutItems, 5000)
                                        .set(kExponent, 1.2)
                                        .set(kLayoutMax, 1000),
                                });
  return layouts;
}

}  // namespace gpubench
