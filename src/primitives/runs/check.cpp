#include "primitives/checks/mismatches.hpp"
#include "primitives/runs/problem.hpp"

namespace gpubench {
namespace {

class RunsData final : public DataSet {
 public:
  RunsData(const RunsProblem& problem, uint32_t variation)
      : runs_(variation == 0
                  ? problem.runs
                  : std::make_shared<const Layout>(problem.runs->rotated(variation, false))),
        capacity_(problem.capacity),
        total_bytes_(problem.fold.bytes()),
        variation_(variation),
        random_(Random(problem.seed).fork(~uint64_t{variation})) {
    if (problem.folds()) {
      values_ = make_fold_data({.fold = problem.fold,
                                .segments = runs_,
                                .input = problem.input,
                                .seed = problem.seed,
                                .variation = variation,
                                .capacity = capacity_});
    }
  }

  void fill(BufferId port, uint64_t offset, std::span<std::byte> block) const override {
    if (values_ && port == kBuffers.source) {
      values_->fill(port, offset, block);
      return;
    }
    std::span<uint32_t> keys = view_as<uint32_t>(block);
    uint64_t position = offset / kWordBytes;
    for (uint64_t run = runs_->item_at(position); !keys.empty(); ++run) {
      const uint64_t length = std::min<uint64_t>(runs_->end(run) - position, keys.size());
      std::ranges::fill(keys.first(length), key_of(run));
      keys = keys.subspan(length);
      position += length;
    }
  }

  [[nodiscard]] Fault check(Outputs& outputs) const override {
    const uint64_t written = std::min(runs_->items(), capacity_);
    const auto check_array = [&](BufferId port, std::string_view name, const auto& expected) {
      const Fault fault = check_words(outputs, port, name, written, expected);
      return fault ? fault : check_unwritten(outputs, port, name, kWordBytes, written, capacity_);
    };
    Fault fault = check_word(outputs, kBuffers.total, "total", 0, runs_->items());
    if (!fault)
      fault = check_array(kBuffers.run_keys, "run_keys", [&](uint64_t run) { return key_of(run); });
    if (fault) return fault;
    if (values_) {
      fault = values_->check(outputs);
      return fault ? fault
                   : check_unwritten(outputs, kBuffers.target, "target", total_bytes_, written,
                                     capacity_);
    }
    fault = check_array(kBuffers.run_starts, "run_starts",
                        [&](uint64_t run) { return runs_->begin(run); });
    return fault ? fault : check_array(kBuffers.target, "target", [&](uint64_t run) {
      return runs_->count(run);
    });
  }

  void fill_bounds(uint64_t offset, std::span<std::byte> low,
                   std::span<std::byte> high) const override {
    values_->fill_bounds(offset, low, high);
  }

  [[nodiscard]] std::string_view trait() const override { return "keys that differ in one bit"; }

 private:
  static constexpr Operands kBuffers{};

  // Later variations have few keys, which come again and again. A run at one end has the key that
  // lies beyond that end, in the guard band, or else zero, which a kernel is likely to pad with.
  [[nodiscard]] uint32_t key_of(uint64_t run) const {
    if (variation_ == 0) return static_cast<uint32_t>(random_.bits(run) << 1 | run % 2);
    const uint64_t from_end = variation_ % 2 == 0 ? run : runs_->items() - 1 - run;
    const std::array<uint32_t, 4> usual_keys{0, first_word_after(kGuardWord), kGuardWord, 0};
    const uint32_t usual = usual_keys.at(variation_ % usual_keys.size());
    return from_end % 2 == 0 ? usual : usual ^ 1U << random_.below(32, run);
  }

  std::shared_ptr<const Layout> runs_;
  uint64_t capacity_;
  uint64_t total_bytes_;
  uint32_t variation_;
  Random random_;
  std::unique_ptr<DataSet> values_;  // where it folds
};

}  // namespace

std::unique_ptr<DataSet> RunsProblem::data(uint32_t variation) const {
  return std::make_unique<RunsData>(*this, variation);
}

}  // namespace gpubench
