// A config with its sweeps expanded.
#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "model/primitive.hpp"

namespace gpubench {

struct CaseSpec {
  std::shared_ptr<const Variant> variant;
  Settings options;  // only those that the user gave
};

// One problem, and the cases that share it.
struct Workload {
  std::string name;
  const Primitive* primitive = nullptr;
  Settings given;
  std::vector<CaseSpec> cases;
  bool is_generated = false;  // by `verify`, and so not of a size that the user chose

  // Ids hold only what the user gave, so that they are the same on every device and in every
  // release.
  [[nodiscard]] std::string id() const;
  [[nodiscard]] std::string id_of(const CaseSpec& spec) const;

  [[nodiscard]] Workload with_only(const CaseSpec& spec) const {
    return {name, primitive, given, {spec}, is_generated};
  }
};

struct Config {
  Settings measure;
  std::vector<Workload> workloads;

  [[nodiscard]] size_t case_count() const;
  // The kernels and data files that it names.
  [[nodiscard]] std::set<std::filesystem::path> files() const;

  // Drops the cases whose ids do not satisfy `wanted`, and workloads left with none.
  void keep_cases(const std::function<bool(const std::string& id)>& wanted);
};

}  // namespace gpubench
