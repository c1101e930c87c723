// A config with its sweeps expanded.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/primitive.hpp"

namespace gpubench {

struct CaseSpec {
  std::shared_ptr<const Variant> variant;
  Settings options;  // only those that the user gave
};

// For what is part of the catalogue, which outlives every config.
template <class T>
std::shared_ptr<const T> unowned(const T& part) {
  return {std::shared_ptr<const T>(), &part};
}

// Who chose a workload's size: the user, or the sweep of `verify`, which tries some sizes only
// where the device is quick enough.
enum class Origin : uint8_t { kConfig, kSweep, kSweepIfQuick };

// One problem, and the cases that share it.
struct Workload {
  std::string name;
  std::shared_ptr<const Primitive> primitive;
  Settings given;
  std::vector<CaseSpec> cases;
  Origin origin = Origin::kConfig;
  // The case whose outputs are the right answer. It runs for that even if it is not among the
  // cases.
  std::optional<CaseSpec> reference;

  // Ids hold only what the user gave, so that they are the same on every device and in every
  // release.
  [[nodiscard]] std::string id() const;
  [[nodiscard]] std::string id_of(const CaseSpec& spec) const;

  [[nodiscard]] Workload with_cases(std::vector<CaseSpec> others) const {
    return {name, primitive, given, std::move(others), origin, reference};
  }
  [[nodiscard]] Workload with_only(const CaseSpec& spec) const { return with_cases({spec}); }
  [[nodiscard]] bool is_reference(const CaseSpec& spec) const {
    return reference && id_of(*reference) == id_of(spec);
  }
  [[nodiscard]] std::vector<CaseSpec> cases_and_reference() const;
};

struct Config {
  Settings measure;
  std::vector<Workload> workloads;

  [[nodiscard]] size_t case_count() const;
  // The data files and kernels that its cases read, with all that those include, in the order of
  // the cases. `kernel_folder` holds replacements for built-in kernels.
  [[nodiscard]] std::vector<std::filesystem::path> files(
      const std::optional<std::filesystem::path>& kernel_folder = std::nullopt) const;

  // Drops the cases whose ids do not satisfy `wanted`, and workloads left with none.
  void keep_cases(const std::function<bool(const std::string& id)>& wanted);
};

}  // namespace gpubench
