#pragma once

#include "model/primitive.hpp"
#include "primitives/folds/fold_data.hpp"

namespace gpubench {

// Kernels get the segments as offsets: one for each segment, and the total at the end.
struct SegmentedProblem final : Problem, FoldPorts {
  SegmentedProblem(const Settings& settings, std::optional<Mode> mode);

  [[nodiscard]] ProblemShape shape() const override;
  [[nodiscard]] Contract contract() const;
  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override;
  [[nodiscard]] uint32_t variations(Thoroughness /*thoroughness*/) const override {
    return pattern_count(fold);
  }
  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override;

  std::shared_ptr<const Layout> segments;
  Fold fold;
  InputValues input;
  std::optional<Mode> scan;  // without it, each segment is reduced
  uint64_t seed;
};

Primitive segmented_scan_primitive();
Primitive segmented_reduce_primitive();
std::vector<Variant> segmented_variants(Operation operation);

}  // namespace gpubench
