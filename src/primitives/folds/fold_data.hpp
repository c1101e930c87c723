#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "model/problem.hpp"
#include "primitives/folds/fold.hpp"
#include "primitives/inputs/data_files.hpp"
#include "primitives/inputs/parameters.hpp"
#include "primitives/layouts/layout.hpp"

namespace gpubench {

// Throws BadSetting for a fold, a layout and a file of values that do not go together.
void validate_folded_layout(const Settings& settings);

// Where the elements, which are made in scan order, lie in memory.
enum class Placement : uint8_t {
  kForward,
  kBackward,
  kRotated,  // for a reduction: each variation puts the element that decides it somewhere else
};

struct FoldSpec {
  Fold fold;
  std::shared_ptr<const Layout> segments;
  InputValues input;
  uint64_t seed = 0;
  uint32_t variation = 0;
  Placement placement = Placement::kForward;
  std::optional<Mode> scan;        // without it, each segment is reduced
  uint64_t capacity = UINT64_MAX;  // totals past it are not written
};

// The ports of every scan and reduction. Only the segmented ones have the last.
struct FoldPorts {
  static constexpr BufferId kSource{0};
  static constexpr BufferId kTarget{1};
  static constexpr BufferId kOffsets{2};
};

// The input of a scan or reduction, and the serial loop that judges its outputs. A plain scan or
// reduction is the case of one segment.
std::unique_ptr<DataSet> make_fold_data(const FoldSpec& spec);

std::shared_ptr<const Layout> one_segment(uint64_t size);

}  // namespace gpubench
