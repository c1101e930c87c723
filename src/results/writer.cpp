#include "results/writer.hpp"

#include <cmath>

#include "config/values.hpp"

namespace gpubench {
namespace {

// To the picosecond, which is finer than any timer and keeps rounding noise out of the file.
Json time_json(double ns) {
  const double rounded = std::round(ns * 1000) / 1000;
  return rounded == std::floor(rounded) ? Json(static_cast<uint64_t>(rounded)) : Json(rounded);
}

void put_time(Json& json, const char* key, std::optional<double> ns) {
  if (ns) json[key] = time_json(*ns);
}

void put_timing(Json& json, const Timing& timing) {
  put_time(json, "median_ns", timing.summary.median_ns);
  put_time(json, "q1_ns", timing.summary.q1_ns);
  put_time(json, "q3_ns", timing.summary.q3_ns);
  put_time(json, "interval_low_ns", timing.summary.low_ns);
  put_time(json, "interval_high_ns", timing.summary.high_ns);
  put_time(json, "host_ns", timing.host_ns);
  json["precise"] = timing.precise;
  json["steady"] = timing.clock.steady;
  json["clock"] = {{"slowest_shader_canary_ns", time_json(timing.clock.slowest.shader_ns)},
                   {"peak_shader_canary_ns", time_json(timing.clock.peak.shader_ns)},
                   {"slowest_memory_canary_ns", time_json(timing.clock.slowest.memory_ns)},
                   {"peak_memory_canary_ns", time_json(timing.clock.peak.memory_ns)},
                   {"retaken_samples", timing.clock.retaken_samples}};
  json["round_sizes"] = timing.samples.round_sizes;
  Json& samples = json["samples_ns"] = Json::array();
  for (const double ns : timing.samples.ns) samples.push_back(time_json(ns));
}

Json pass_json(const PassResult& pass) {
  Json json{{"label", pass.label}, {"kernel", pass.kernel}, {"fingerprint", pass.fingerprint}};
  if (!pass.statistics.empty()) json["statistics"] = pass.statistics;
  put_time(json, "median_ns", pass.median_ns);
  return json;
}

Json case_json(const CaseResult& result) {
  Json json{{"id", result.id}, {"status", name_of(result.status)}};
  if (result.status != Status::kOk) json["reason"] = result.reason;
  if (result.expected_failure) json["expected_failure"] = true;
  if (!result.checked) json["checked"] = false;
  json.update({{"workload", result.workload},
               {"problem", result.problem},
               {"primitive", result.primitive},
               {"variant", result.variant},
               {"label", result.label},
               {"description", result.description},
               {"tuned", result.tuned},
               {"params", settings_json(result.params)},
               {"items", result.items},
               {"bytes", result.bytes},
               {"input_fingerprint", result.input_fingerprint},
               {"kernel_fingerprint", result.kernel_fingerprint},
               {"warnings", result.warnings}});
  if (result.operations) json["operations"] = *result.operations;
  put_time(json, "operation_ns", result.operation_ns());
  put_time(json, "ceiling_ns", result.ceiling_ns);
  if (result.timing) put_time(json, "wall_ns", result.wall_ns);
  if (result.timing) put_timing(json, *result.timing);
  Json& passes = json["passes"] = Json::array();
  for (const PassResult& pass : result.passes) passes.push_back(pass_json(pass));
  return json;
}

}  // namespace

Json device_json(const DeviceIdentity& device) {
  return {{"name", device.name},
          {"type", name_of(device.type)},
          {"vendor", device.vendor},
          {"vendor_id", device.vendor_id},
          {"device_id", device.device_id},
          {"uuid", device.uuid},
          {"api", device.api},
          {"driver_name", device.driver_name},
          {"driver_version", device.driver_version},
          {"subgroup_size", device.subgroup_size},
          {"queue_family", device.queue_family}};
}

std::string result_text(const RunResult& result) {
  Json head{
      {"format_version", kFormatVersion},
      {"complete", result.complete},
      {"command", result.command},
      {"tool",
       {{"name", result.tool_name},
        {"version", result.tool_version},
        {"commit", result.tool_commit}}},
      {"device", device_json(result.device)},
      {"host",
       {{"name", result.host.name}, {"system", result.host.system}, {"cores", result.host.cores}}},
      {"start_time", result.start_time}};
  if (!result.host.name.empty()) head["label"] = result.host.name;
  if (!result.files_fingerprint.empty()) head["files_fingerprint"] = result.files_fingerprint;
  put_time(head, "timer_step_ns", result.timer_step_ns);
  put_time(head, "empty_dispatch_ns", result.empty_dispatch_ns);

  std::string text = "{\n";
  for (const auto& [key, value] : head.items()) {
    text += fmt::format("\"{}\": {},\n", key, json_text(value));
  }
  text += fmt::format("\"config\": {{\"measure\":{},\"workloads\":{}}},\n\"cases\": [",
                      json_text(settings_json(result.measure)), result.workloads_json);
  std::string_view separator = "\n";
  for (const CaseResult& each : result.cases) {
    text += std::exchange(separator, ",\n");
    text += json_text(case_json(each));
  }
  return text + "\n]\n}\n";
}

}  // namespace gpubench
