#include "primitives/folds/fold_data.hpp"

#include <cstring>
#include <tuple>
#include <vector>

#include "primitives/checks/mismatches.hpp"
#include "primitives/folds/float_range.hpp"
#include "primitives/folds/generated_values.hpp"
#include "primitives/layouts/layout_settings.hpp"
#include "support/parallel.hpp"

namespace gpubench {
namespace {

template <class T, Op op>
class FoldData final : public DataSet {
  using Total = Running<T, op>;
  static constexpr uint64_t kBlock = uint64_t{1} << 14;

 public:
  explicit FoldData(const FoldSpec& spec)
      : segments_(spec.segments),
        input_(spec.input),
        given_(input_.given<T>(spec.variation)),
        size_(segments_->total()),
        scan_(spec.scan),
        capacity_(spec.capacity),
        backward_(spec.placement == Placement::kBackward),
        variation_(spec.variation),
        random_(Random(spec.seed).fork(spec.variation)),
        trait_(input_.range ? "" : pattern_text(spec.fold, pattern_of(spec.fold, spec.variation))),
        values_(random_, pattern_of(spec.fold, spec.variation), size_, segments_->largest()),
        rotation_(spec.placement == Placement::kRotated && given_ == nullptr ? rotation_for(spec)
                                                                             : 0),
        carries_(block_carries()) {
    if (given_ != nullptr && spec.fold.rounds())
      risk_ = range_risk(spec.fold, given_, *segments_, backward_);
  }

  void fill(BufferId port, uint64_t offset, std::span<std::byte> block) const override {
    if (port == FoldPorts::kOffsets) {
      std::memcpy(block.data(), &segments_->offsets()[offset / kWordBytes], block.size());
      return;
    }
    uint64_t index = offset / sizeof(T);
    for (T& element : view_as<T>(block)) {
      const uint64_t position = mirrored(index++) + rotation_;
      element = at(position < size_ ? position : position - size_);
    }
  }

  [[nodiscard]] Fault check(Outputs& outputs) const override {
    if (risk_ && risk_->is_certain) throw Unjudgeable("{}", risk_->reason);
    const uint64_t count = scan_ ? size_ : std::min(segments_->items(), capacity_);
    Mismatches all;
    const auto check_block = [&](uint64_t offset, std::span<const std::byte> block) {
      const auto elements = view_as<T>(block);
      const uint64_t first = offset / sizeof(T);
      Mismatches::Block bad(all);
      walk(first, elements.size(), [&](uint64_t index, const Total& expected, double slack) {
        const T found = elements[index - first];
        if (expected.accepts(found, slack)) [[likely]]
          return;
        bad.add(index, [value = expected.value(), found] { return mismatch_text(value, found); });
      });
    };
    outputs.read(FoldPorts::kTarget, 0, count * sizeof(T), check_block);
    Fault fault = all.fault("target", count, scan_ ? outputs.tile() : 0);
    if (fault && risk_) throw Unjudgeable("{}", risk_->reason);
    return fault;
  }

  void fill_bounds(uint64_t offset, std::span<std::byte> low,
                   std::span<std::byte> high) const override {
    if constexpr (std::is_floating_point_v<T> && op <= Op::kMul) {
      const uint64_t first = offset / sizeof(T);
      walk(first, low.size() / sizeof(T), [&](uint64_t index, const Total& expected, double slack) {
        std::tie(view_as<T>(low)[index - first], view_as<T>(high)[index - first]) =
            expected.bounds(slack);
      });
    }
  }

  [[nodiscard]] std::string_view trait() const override { return trait_; }

 private:
  // Visits `count` outputs from `first` on, with their totals and slack.
  template <class Visitor>
  void walk(uint64_t first, uint64_t count, const Visitor& visit) const {
    if (!scan_) {
      for (uint64_t segment = first; segment < first + count; ++segment) {
        visit(segment, fold_range(segments_->begin(segment), segments_->end(segment)),
              slack_after(segments_->count(segment)));
      }
      return;
    }
    const uint64_t begin = backward_ ? size_ - first - count : first;
    uint64_t segment = segments_->item_at(begin);
    Total running = fold_range(segments_->begin(segment), begin);
    for (uint64_t position = begin; position < begin + count; ++position) {
      for (; segments_->end(segment) == position; ++segment) running = {};
      const Total before = running;
      running.add(at(position));
      visit(mirrored(position), scan_ == Mode::kExclusive ? before : running,
            slack_after(position - segments_->begin(segment)));
    }
  }

  // A user's floats may all round the same way, so they get the worst case of so many operations.
  [[nodiscard]] double slack_after(uint64_t operations) const {
    return given_ != nullptr || input_.range ? static_cast<double>(operations + 1)
                                             : values_.slack();
  }

  // Variations 2 and 3 put the last event at the two ends, where a kernel's bounds are tested.
  [[nodiscard]] uint64_t rotation_for(const FoldSpec& spec) const {
    if (size_ == 0) return 0;
    if (spec.variation == 2) return values_.last_event();
    if (spec.variation == 3) return (values_.last_event() + 1) % size_;
    return Random(spec.seed).below(size_, spec.variation);
  }

  [[nodiscard]] uint64_t mirrored(uint64_t index) const {
    return backward_ ? size_ - 1 - index : index;
  }

  [[nodiscard]] T at(uint64_t position) const {
    if (given_ != nullptr) return given_[mirrored(position)];
    if (!input_.range) return values_[position];
    return static_cast<T>(input_.range->at(random_, position, variation_, std::is_integral_v<T>));
  }

  [[nodiscard]] Total fold_onto(Total total, uint64_t begin, uint64_t end) const {
    for (uint64_t position = begin; position < end; ++position) total.add(at(position));
    return total;
  }

  // At the start of each block: the total so far of the segment that the previous block ends in.
  // With these, threads can start the serial loop anywhere.
  [[nodiscard]] std::vector<Total> block_carries() const {
    std::vector<Total> carries(size_ / kBlock + 1);
    const auto tail_start = [&](uint64_t block) -> uint64_t {
      return segments_->begin(segments_->item_at((block + 1) * kBlock - 1));
    };
    parallel_for(size_ / kBlock, [&](uint64_t block) {
      const uint64_t begin = std::max(block * kBlock, tail_start(block));
      carries[block + 1] = fold_onto({}, begin, (block + 1) * kBlock);
    });
    for (uint64_t block = 1; block < size_ / kBlock; ++block) {
      if (tail_start(block) < block * kBlock) carries[block + 1].add(carries[block]);
    }
    return carries;
  }

  // The total of a segment from its start, `begin`, up to `end`.
  [[nodiscard]] Total fold_range(uint64_t begin, uint64_t end) const {
    const uint64_t block = end / kBlock;
    if (begin >= block * kBlock) return fold_onto({}, begin, end);
    return fold_onto(carries_[block], block * kBlock, end);
  }

  std::shared_ptr<const Layout> segments_;
  InputValues input_;
  const T* given_;
  uint64_t size_;
  std::optional<Mode> scan_;
  uint64_t capacity_;
  bool backward_;
  uint32_t variation_;
  Random random_;
  std::string_view trait_;
  GeneratedValues<T, op> values_;
  uint64_t rotation_;
  std::vector<Total> carries_;
  std::optional<RangeRisk> risk_;
};

}  // namespace

std::unique_ptr<DataSet> make_fold_data(const FoldSpec& spec) {
  return visit_fold(spec.fold, [&]<class T, Op op>() -> std::unique_ptr<DataSet> {
    return std::make_unique<FoldData<T, op>>(spec);
  });
}

std::shared_ptr<const Layout> one_segment(uint64_t size) {
  return std::make_shared<const Layout>(std::vector{static_cast<uint32_t>(size)});
}

void validate_folded_layout(const Settings& settings) {
  const Fold fold = fold_of(settings);
  validate_layout(settings);
  // Only a whole layout can say whether a file has the right number of values.
  if (names_value_file(settings))
    std::ignore = InputValues(settings, fold, make_layout(settings).total());
}

}  // namespace gpubench
