#include "primitives/histogram/problem.hpp"

#include <atomic>
#include <thread>

#include "primitives/checks/mismatches.hpp"
#include "primitives/inputs/data_files.hpp"
#include "primitives/inputs/key_distribution.hpp"
#include "primitives/inputs/parameters.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

const Key<uint32_t> kBins{{
    .name = "bins",
    .help = "counters; an input of this number or more is ignored",
    .domain = Whole{.least = 1, .most = kMostBins},
    .fallback = whole(256),
    .samples = wholes(1, 1000, 20'001, 300'000),
}};

struct HistogramSpec {
  InputValues input;
  uint32_t bins;
  KeyDistribution keys;
  uint64_t seed;
};

class HistogramData final : public DataSet {
 public:
  HistogramData(const HistogramSpec& spec, uint32_t variation)
      : spec_(spec),
        given_(spec_.input.given<uint32_t>(variation)),
        variation_(variation),
        random_(Random(spec.seed).fork(variation)),
        drawn_(spec.keys, random_, spec.input.size),
        counts_(count_all()) {}

  void fill(BufferId /*port*/, uint64_t offset, std::span<std::byte> block) const override {
    uint64_t index = offset / kWordBytes;
    for (uint32_t& input : view_as<uint32_t>(block)) input = at(index++);
  }

  [[nodiscard]] Fault check(Outputs& outputs) const override {
    return check_words(outputs, Operands().target, "target", spec_.bins,
                       [&](uint64_t bin) { return counts_[bin]; });
  }

  [[nodiscard]] std::string_view trait() const override {
    return variation_ == 1 ? "some inputs past the last bin" : "all in the last bin";
  }

 private:
  // The timed keys are scaled to the bins, so that all of them count.
  [[nodiscard]] uint32_t at(uint64_t index) const {
    if (given_ != nullptr) return given_[index];
    const uint32_t bins = spec_.bins;
    if (variation_ == 0) return static_cast<uint32_t>(uint64_t{drawn_[index]} * bins >> 32);
    if (variation_ == 2) return bins - 1;
    const auto bin = static_cast<uint32_t>(random_.below(bins, index));
    // Some would fall into a bin if their high bits were dropped.
    const std::array<uint32_t, 8> edges{
        0, bins - 1, bins, ~0U, bin | 1U << 31, bin + (1U << 24), bin + (1U << 16), bin + bins};
    const uint64_t choice = random_.bits(index) % (2 * edges.size());
    return choice < edges.size() ? edges.at(choice) : bin;
  }

  // Each thread has its own counts, as far as a bound on their memory allows.
  [[nodiscard]] std::vector<uint32_t> count_all() const {
    constexpr uint64_t kMostCounters = 4 * kMostBins;
    constexpr uint64_t kWorthAThread = uint64_t{1} << 16;
    const uint64_t size = spec_.input.size;
    const uint64_t parts =
        std::max<uint64_t>(std::min({size / kWorthAThread, kMostCounters / spec_.bins,
                                     uint64_t{std::thread::hardware_concurrency()}}),
                           1);
    std::vector<std::vector<uint32_t>> counts(parts);
    parallel_for(parts, [&](uint64_t part) {
      counts[part].resize(spec_.bins + kLineBytes);  // so that no two parts share a cache line
      for (uint64_t index = part * size / parts; index < (part + 1) * size / parts; ++index) {
        if (const uint32_t bin = at(index); bin < spec_.bins) ++counts[part][bin];
      }
    });
    for (const auto& part : std::span(counts).subspan(1))
      std::ranges::transform(counts[0], part, counts[0].begin(), std::plus{});
    return std::move(counts[0]);
  }

  HistogramSpec spec_;
  const uint32_t* given_;
  uint32_t variation_;
  Random random_;
  DrawnKeys<uint32_t> drawn_;
  std::vector<uint32_t> counts_;
};

class HistogramProblem final : public Problem {
 public:
  explicit HistogramProblem(const Settings& settings)
      : spec_{InputValues(settings, {}), settings.get(kBins), settings.get(kKeys),
              settings.get(kSeed)} {
    if (spec_.input.elements && spec_.keys != KeyDistribution::kUniform)
      throw BadSetting(kKeys, R"(does not go with "values", which gives the inputs)");
  }

  [[nodiscard]] ProblemShape shape() const override {
    const InputValues& input = spec_.input;
    Description op{{.operation = Operation::kHistogram, .bins = spec_.bins}};
    op.allow({input.size});
    const uint64_t bin_bytes = spec_.bins * kWordBytes;
    const std::string origin =
        input.elements ? input.origin : fmt::format(", {}", Settings::name_of(kKeys, spec_.keys));
    Port source = array_port("source", Role::kInput, input.size);
    source.guard = 0;
    source.may_be_padded = true;
    source.identity = ~0U;
    return {.ports = {source, array_port("target", Role::kOutput, spec_.bins)},
            .items = input.size,
            .work = input.size,
            .host_bytes = input.host_bytes + bin_bytes,
            .description = fmt::format("{} inputs, {} bins{}", count_text(input.size),
                                       count_text(spec_.bins), origin),
            .operation = op,
            .contract = Contract{.size = input.size,
                                 .numbers = {{"bins", spec_.bins}},
                                 .macros = {{"BENCH_BINS", std::to_string(spec_.bins)}}}};
  }

  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override {
    return std::make_unique<HistogramData>(spec_, variation);
  }

  [[nodiscard]] uint32_t variations(Thoroughness thoroughness) const override {
    return thoroughness == Thoroughness::kRun ? 2 : 3;
  }

  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override {
    auto smaller = std::make_unique<HistogramProblem>(*this);
    smaller->spec_.input.resize(spec_.input.size / factor);
    return smaller;
  }

 private:
  HistogramSpec spec_;
};

}  // namespace

Primitive histogram_primitive() {
  return {.name = "histogram",
          .help = "how many inputs have each value",
          .parameters = with_value_file({&kSize, &kBins, &kKeys, &kSeed}),
          .validate = validate_as<HistogramProblem>,
          .make_problem = make_as<HistogramProblem>,
          .awkward_inputs = awkward_sizes,
          .large_inputs = large_sizes,
          .variants = histogram_variants()};
}

}  // namespace gpubench
