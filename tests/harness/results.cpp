#include "harness/results.hpp"

#include "base/numeric.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

const Json& fixture() {
  static const Json json = Json::parse(read_file(kVersion1Fixture, kMiB));
  return json;
}

}  // namespace

Json timed_case(const std::string& workload, const std::string& variant, double median_ns,
                double margin) {
  constexpr size_t kRounds = 11;
  Json json = fixture().at("cases").at(0);
  json.update({{"id", workload + "/" + variant},
               {"workload", workload},
               {"problem", workload},
               {"variant", variant},
               {"label", variant},
               {"warnings", Json::array()},
               {"ceiling_ns", 1000},
               {"median_ns", median_ns},
               {"q1_ns", median_ns},
               {"q3_ns", median_ns},
               {"interval_low_ns", median_ns * (1 - margin)},
               {"interval_high_ns", median_ns * (1 + margin)},
               {"precise", true},
               {"steady", true},
               {"round_sizes", std::vector(kRounds, 1)},
               {"samples_ns", std::vector(kRounds, median_ns)}});
  return json;
}

Json sized_case(uint64_t size, const std::string& variant, double median_ns) {
  Json json = timed_case("s", variant, median_ns);
  const std::string keys = "/size=" + std::to_string(size);
  json.update({{"id", "s/" + variant + keys},
               {"problem", "s" + keys},
               {"primitive", "scan"},
               {"params", {{"size", size}}},
               {"items", size}});
  return json;
}

Json failed_case(const std::string& workload, const std::string& variant,
                 const std::string& status) {
  Json json = timed_case(workload, variant, 1);
  json.erase("median_ns");
  json.update({{"status", status}, {"reason", "a <reason> & more"}});
  return json;
}

Json result_with(const std::vector<Json>& cases) {
  Json json = fixture();
  json.update({{"timer_step_ns", 32}, {"cases", cases}});
  return json;
}

WithoutVulkan::WithoutVulkan() {
  sandbox.write("libvulkan.so", "");
  sandbox.write("libvulkan.so.1", "");
  sandbox.environment["LD_LIBRARY_PATH"] = sandbox.path("");
}

}  // namespace gpubench
