#pragma once

#include "model/primitive.hpp"
#include "primitives/folds/fold_data.hpp"
#include "primitives/inputs/parameters.hpp"

namespace gpubench {

enum class Direction : uint8_t { kForward, kBackward };
inline const Key<Direction> kDirection{{
    .name = "direction",
    .help = "which end the scan starts from",
    .domain = Choice{{"forward", "backward"}},
    .fallback = "forward",
}};

struct ScanProblem final : Problem, FoldPorts {
  explicit ScanProblem(const Settings& settings);

  [[nodiscard]] ProblemShape shape() const override;
  [[nodiscard]] Contract contract() const;
  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override;
  [[nodiscard]] uint32_t variations(Thoroughness /*thoroughness*/) const override {
    return pattern_count(fold);
  }
  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override;

  Fold fold;
  InputValues input;
  Mode mode;
  Direction direction;
  uint64_t seed;
};

Primitive scan_primitive();
std::vector<Variant> scan_variants();

}  // namespace gpubench
