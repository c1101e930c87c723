#include "primitives/local_scan/problem.hpp"

#include <algorithm>
#include <bit>

#include "base/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kMostThreads = 1 << 24;

const Key<uint64_t> kThreads{{
    .name = kSize.name,
    .help = "threads",
    .domain = Whole{.most = kMostThreads},
    .fallback = whole(1 << 16),
    .role = ParameterRole::kSize,
}};

const Key<Scope> kScope{{
    .name = "scope",
    .help = "the threads that one scan spans",
    .domain = Choice{{"subgroup", "group"}},
    .fallback = "subgroup",
}};

const Key<std::string> kActive{{
    .name = "active",
    .help = "the lanes that take part: all, a random half, or so many leading ones",
    .domain =
        Choice{{"all", "scattered", "1", "2", "4", "8", "16", "32", "64", "128", "256", "512"}},
    .fallback = "all",
    .samples = {"scattered", "2", "16"},
}};

const Key<std::string> kWidth{{
    .name = "width",
    .help = "components of a vector, or columns x rows of a matrix",
    .domain =
        Choice{{"1", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"}},
    .fallback = "1",
    .samples = {"2", "3", "4x4"},
}};

const Key<uint32_t> kScanRepeats{{
    .name = "repeats",
    .help = "scans in a thread's chain, each depending on the last",
    .domain = Whole{.least = 1, .most = 1 << 16},
    .fallback = whole(256),
    .role = ParameterRole::kData,
}};

std::vector<Settings> awkward_thread_counts(std::span<const uint64_t> edges) {
  std::vector<Settings> inputs = awkward_sizes(edges);
  for (Settings& input : inputs) input.set(kScanRepeats, 3);
  return inputs;
}

std::vector<Settings> large_thread_counts(uint64_t size) {
  return {Settings().set(kThreads, std::min(size, kMostThreads)).set(kScanRepeats, 1)};
}

}  // namespace

LocalScan::LocalScan(const Settings& settings, const DeviceInfo& device)
    : size(settings.get(kThreads)),
      fold(fold_of(settings)),
      mode(settings.get(kMode)),
      scope(settings.get(kScope)),
      repeats(settings.get(kScanRepeats)),
      seed(settings.get(kSeed)),
      // Every device runs groups of 128, so that the default is the same work everywhere.
      group_size(settings.find(kGroupSize).value_or(128)),
      span(scope == Scope::kGroup
               ? group_size
               : settings.find(kSubgroupSize).value_or(device.identity.subgroup_size)) {
  const std::string width = settings.get(kWidth);
  rows = width.back() - '0';
  if (width.size() > 1) columns = width.front() - '0';
  const std::string active = settings.get(kActive);
  if (active != "scattered") {
    leading_lanes = active == "all" ? span : std::min<uint32_t>(std::stoi(active), span);
  }
}

ProblemShape LocalScanProblem::shape() const {
  const uint64_t bytes = elements() * fold.bytes();
  return {.ports = {source_port(fold, elements()),
                    {.name = "target",
                     .role = Role::kOutput,
                     .bytes = bytes,
                     .least_bytes = bytes,
                     .scalar = scalar_of(fold.type)},
                    {"mask", Role::kInput, size * kWordBytes, size * kWordBytes}},
          .items = size,
          .work = elements() * repeats,
          .operations = repeats,
          .description = fmt::format(
              "{} threads, {}{}, {}, {} of {} in a {}, {} repeats", count_text(size), fold.text(),
              elements() == size ? "" : fmt::format(" {}x{}", columns, rows),
              Settings::name_of(kMode, mode),
              leading_lanes ? std::to_string(*leading_lanes) : "a scattered half", span,
              Settings::name_of(kScope, scope), repeats),
          .contract = contract()};
}

Contract LocalScanProblem::contract() const {
  return {
      .size = size,
      .numbers = {{"repeats", repeats}},
      .macros = with_fold_macros(fold, {{"BENCH_EXCLUSIVE", macro_flag(mode == Mode::kExclusive)},
                                        {"BENCH_GROUP_SIZE", std::to_string(group_size)},
                                        {"BENCH_SPAN", std::to_string(span)},
                                        {"BENCH_COMPONENTS", std::to_string(columns * rows)}})};
}

std::unique_ptr<Problem> LocalScanProblem::shrunk(uint64_t factor) const {
  auto smaller = std::make_unique<LocalScanProblem>(*this);
  // Fewer repeats first: with fewer threads than fill the device, the time stops falling.
  smaller->repeats = static_cast<uint32_t>(divide_up(repeats, factor));
  smaller->size = divide_up(size, divide_up(factor * smaller->repeats, repeats));
  return smaller;
}

Primitive local_scan_primitive() {
  return {.name = "local-scan",
          .help = "the cost of one subgroup or group scan, as a building block",
          .parameters = {&kThreads, &kType, &kOp, &kMode, &kScope, &kActive, &kWidth, &kScanRepeats,
                         &kGroupSize, &kSubgroupSize, &kSeed},
          .validate = [](const Settings& settings) { fold_of(settings); },
          .make_problem =
              [](const Settings& settings, const DeviceInfo& device) {
                return std::make_unique<LocalScanProblem>(settings, device);
              },
          .awkward_inputs = awkward_thread_counts,
          .large_inputs = large_thread_counts,
          .variants = local_scan_variants()};
}

}  // namespace gpubench
