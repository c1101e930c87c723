#include "primitives/catalogue.hpp"

#include "primitives/append/problem.hpp"
#include "primitives/expand/problem.hpp"
#include "primitives/local_scan/problem.hpp"
#include "primitives/reduce/problem.hpp"
#include "primitives/scan/problem.hpp"
#include "primitives/segmented/problem.hpp"

namespace gpubench {

const Catalogue& catalogue() {
  static const Catalogue primitives{
      expand_primitive(),           append_primitive(),     scan_primitive(),
      reduce_primitive(),           local_scan_primitive(), segmented_scan_primitive(),
      segmented_reduce_primitive(),
  };
  return primitives;
}

}  // namespace gpubench
