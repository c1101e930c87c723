#pragma once

#include "model/primitive.hpp"
#include "primitives/folds/fold_data.hpp"

namespace gpubench {

struct ReduceProblem final : Problem, FoldPorts {
  explicit ReduceProblem(const Settings& settings);

  [[nodiscard]] ProblemShape shape() const override;
  [[nodiscard]] Contract contract() const;
  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override;
  [[nodiscard]] uint32_t variations(Thoroughness thoroughness) const override;
  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override;

  Fold fold;
  InputValues input;
  uint64_t seed;
};

Primitive reduce_primitive();
std::vector<Variant> reduce_variants();

}  // namespace gpubench
