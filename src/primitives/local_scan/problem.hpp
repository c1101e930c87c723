#pragma once

#include "model/primitive.hpp"
#include "primitives/folds/fold.hpp"
#include "primitives/inputs/parameters.hpp"

namespace gpubench {

enum class Scope : uint8_t { kSubgroup, kGroup };

// Every subgroup or group scans its own threads' values, over and over. A value has `columns` times
// `rows` components, and each component has its own plane of `size` elements in the buffers.
struct LocalScan {
  static constexpr BufferId kSource{0};
  static constexpr BufferId kTarget{1};
  static constexpr BufferId kMask{2};  // a word for each thread: whether it takes part

  LocalScan(const Settings& settings, const DeviceInfo& device);

  [[nodiscard]] uint64_t elements() const { return size * columns * rows; }

  uint64_t size;
  Fold fold;
  Mode mode;
  Scope scope;
  uint32_t columns = 1;
  uint32_t rows = 1;
  uint32_t repeats;
  uint64_t seed;
  uint32_t group_size;
  uint32_t span;                          // threads in one scan
  std::optional<uint32_t> leading_lanes;  // the active ones; without it they are scattered
};

struct LocalScanProblem final : Problem, LocalScan {
  using LocalScan::LocalScan;

  [[nodiscard]] ProblemShape shape() const override;
  [[nodiscard]] Contract contract() const;
  [[nodiscard]] std::unique_ptr<DataSet> data(uint32_t variation) const override;
  [[nodiscard]] uint32_t variations(Thoroughness /*thoroughness*/) const override {
    return pattern_count(fold);
  }
  [[nodiscard]] std::unique_ptr<Problem> shrunk(uint64_t factor) const override;
};

Primitive local_scan_primitive();
std::vector<Variant> local_scan_variants();

}  // namespace gpubench
