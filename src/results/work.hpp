// Whether two cases did the same work. Only stored values decide, since a release may reword any
// description and retune any variant.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/primitive.hpp"
#include "results/result.hpp"

namespace gpubench {

class Work {
 public:
  // The catalogue tells a problem's parameters from a variant's options.
  Work(const CaseResult& result, const DeviceIdentity& device, const Catalogue& catalogue);

  // "op was add, and is now max", or nothing for the same work.
  [[nodiscard]] std::optional<std::string> difference_from(const Work& earlier) const;

 private:
  std::map<std::string_view, std::string> values_;
};

}  // namespace gpubench
