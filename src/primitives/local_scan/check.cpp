#include "primitives/checks/mismatches.hpp"
#include "primitives/folds/generated_values.hpp"
#include "primitives/local_scan/problem.hpp"

namespace gpubench {
namespace {

template <class T, Op op>
class LocalScanData final : public DataSet {
 public:
  LocalScanData(LocalScanProblem problem, uint32_t variation)
      : problem_(std::move(problem)),
        pattern_(pattern_of(problem_.fold, variation)),
        random_(Random(problem_.seed).fork(variation)) {}

  void fill(BufferId port, uint64_t offset, std::span<std::byte> block) const override {
    if (port == LocalScanProblem::kMask) {
      uint64_t thread = offset / kWordBytes;
      for (uint32_t& word : view_as<uint32_t>(block)) word = mask_word(thread++);
      return;
    }
    const auto elements = view_as<T>(block);
    const uint64_t first = offset / sizeof(T);
    walk(first, first + elements.size(),
         [&](uint64_t index, T value, const Running<T, op>*, double) {
           elements[index - first] = value;
         });
  }

  [[nodiscard]] Fault check(Outputs& outputs) const override {
    Mismatches all;
    const auto check_block = [&](uint64_t offset, std::span<const std::byte> block) {
      const auto elements = view_as<T>(block);
      const uint64_t first = offset / sizeof(T);
      Mismatches::Block bad(all);
      walk(first, first + elements.size(),
           [&](uint64_t index, T, const Running<T, op>* expected, double slack) {
             const T found = elements[index - first];
             if (expected == nullptr && !is_poison(found)) {
               bad.add(index, [] { return "written by a lane that takes no part"; });
             } else if (expected != nullptr && !expected->accepts(found, slack)) {
               bad.add(index, [&] { return mismatch_text(expected->value(), found); });
             }
           });
    };
    outputs.read(LocalScanProblem::kTarget, 0, problem_.elements() * sizeof(T), check_block);
    return all.fault("target", problem_.elements());
  }

  [[nodiscard]] std::string_view trait() const override {
    return pattern_text(problem_.fold, pattern_);
  }

 private:
  // Any bit says that a thread takes part.
  [[nodiscard]] uint32_t mask_word(uint64_t thread) const {
    if (!takes_part(thread)) return 0;
    return pattern_ == Pattern::kTimed ? 1 : uint32_t{1} << thread % 32;
  }

  [[nodiscard]] bool takes_part(uint64_t thread) const {
    if (problem_.leading_lanes) return thread % problem_.span < *problem_.leading_lanes;
    return random_.bits(thread) % 2 == 0;
  }

  // Visits the elements [begin, end) with their values, results and slack. Inactive lanes have no
  // result.
  template <class Visitor>
  void walk(uint64_t begin, uint64_t end, const Visitor& visit) const {
    for (uint64_t start = begin - begin % problem_.size % problem_.span; start < end;) {
      const uint64_t thread = start % problem_.size;
      const uint64_t lanes = std::min<uint64_t>(problem_.span, problem_.size - thread);
      const GeneratedValues<T, op> values(random_.fork(start), pattern_, lanes, lanes);
      Running<T, op> running;
      for (uint64_t lane = 0; lane < lanes && start + lane < end; ++lane) {
        const Running<T, op> before = running;
        const bool active = takes_part(thread + lane);
        if (active) running.add(values[lane]);
        const auto* result = problem_.mode == Mode::kExclusive ? &before : &running;
        if (start + lane >= begin)
          visit(start + lane, values[lane], active ? result : nullptr, values.slack());
      }
      start += lanes;
    }
  }

  LocalScanProblem problem_;
  Pattern pattern_;
  Random random_;
};

}  // namespace

std::unique_ptr<DataSet> LocalScanProblem::data(uint32_t variation) const {
  return visit_fold(fold, [&]<class T, Op op>() -> std::unique_ptr<DataSet> {
    return std::make_unique<LocalScanData<T, op>>(*this, variation);
  });
}

}  // namespace gpubench
