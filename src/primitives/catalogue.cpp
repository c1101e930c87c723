#include "primitives/catalogue.hpp"

#include "primitives/append/problem.hpp"
#include "primitives/expand/problem.hpp"
#include "primitives/histogram/problem.hpp"
#include "primitives/inputs/placement.hpp"
#include "primitives/local_scan/problem.hpp"
#include "primitives/reduce/problem.hpp"
#include "primitives/runs/problem.hpp"
#include "primitives/scan/problem.hpp"
#include "primitives/segmented/problem.hpp"
#include "primitives/sort/problem.hpp"

namespace gpubench {

const Catalogue& catalogue() {
  static const Catalogue primitives{
      with_placement(expand_primitive()),
      with_placement(append_primitive()),
      with_placement(scan_primitive()),
      with_placement(reduce_primitive()),
      local_scan_primitive(),
      with_placement(segmented_scan_primitive()),
      with_placement(segmented_reduce_primitive()),
      with_placement(sort_primitive()),
      with_placement(histogram_primitive()),
      with_placement(reduce_by_key_primitive()),
      with_placement(run_length_primitive()),
      {.name = kCustomPrimitive,
       .help = "your own buffers and images, with your own kernels",
       .parameters = {&kSeed}},
  };
  return primitives;
}

}  // namespace gpubench
