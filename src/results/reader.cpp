#include "results/reader.hpp"

#include <numeric>
#include <set>

#include "base/numeric.hpp"
#include "config/fields.hpp"
#include "results/writer.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/private_paths.hpp"

namespace gpubench {
namespace {

constexpr double kLongestTimeNs = 1e15;

// An object of a result file. Keys that this release does not know are passed over.
class Record {
 public:
  explicit Record(Node node) : node_(std::move(node)) {
    if (!node_.json().is_object()) node_.expected("an object");
  }

  [[nodiscard]] bool has(const char* key) const { return node_.json().contains(key); }

  [[nodiscard]] Node at(const char* key) const {
    if (!has(key)) node_.child(node_.json(), key).fail("is missing");
    return node_.child(node_.json().at(key), key);
  }

  template <class T>
  [[nodiscard]] T get(const char* key) const {
    const Node node = at(key);
    try {
      return node.json().get<T>();
    } catch (const Json::exception&) {
      node.expected("a value of another type");
    }
  }

  [[nodiscard]] std::string text(const char* key) const { return get<std::string>(key); }

  [[nodiscard]] uint64_t count(const char* key) const {
    if (!at(key).json().is_number_unsigned()) at(key).expected("a whole number");
    return get<uint64_t>(key);
  }

  [[nodiscard]] uint32_t word(const char* key) const { return static_cast<uint32_t>(count(key)); }

  [[nodiscard]] double time(const char* key, double least_ns = 0) const {
    const auto ns = get<double>(key);
    if (ns < least_ns || ns > kLongestTimeNs) at(key).expected("a time in nanoseconds");
    return ns;
  }

  // Others are divided by such times, so they are never zero.
  [[nodiscard]] std::optional<double> duration(const char* key) const {
    return has(key) ? std::optional(time(key, 1e-3)) : std::nullopt;
  }

  [[nodiscard]] std::vector<Record> records(const char* key) const {
    const Node list = at(key);
    if (!list.json().is_array()) list.expected("a list");
    std::vector<Record> records;
    records.reserve(list.json().size());
    for (size_t index = 0; index < list.json().size(); ++index)
      records.emplace_back(list.element(index));
    return records;
  }

 private:
  Node node_;
};

Value stored_value(const Node& node) {
  const Json& json = node.json();
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_unsigned()) return json.get<uint64_t>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (!json.is_array() || !std::ranges::all_of(json, &Json::is_number_unsigned)) {
    node.expected("the value of a parameter");
  }
  return CountList(json.get<std::vector<uint32_t>>());
}

Settings stored_settings(const Node& node) {
  if (!node.json().is_object()) node.expected("an object");
  Settings settings;
  for (const auto& [key, value] : node.json().items()) {
    if (!value.is_object()) {
      settings.put(key, stored_value(node.child(value, key)));
      continue;
    }
    for (const auto& [inner, member] : value.items()) {
      const std::string name = fmt::format("{}.{}", key, inner);
      settings.put(name, stored_value(node.child(member, name)));
    }
  }
  return settings;
}

Samples stored_samples(const Record& record) {
  const Node sizes = record.at("round_sizes");
  if (!std::ranges::all_of(sizes.json(), &Json::is_number_unsigned))
    sizes.expected("whole numbers");
  Samples samples{record.get<std::vector<double>>("samples_ns"),
                  record.get<std::vector<uint32_t>>("round_sizes")};
  const auto& rounds = samples.round_sizes;
  if (rounds.size() < 2 || std::ranges::count(rounds, 0U) > 0 ||
      std::accumulate(rounds.begin(), rounds.end(), uint64_t{0}) != samples.ns.size()) {
    sizes.expected("two or more rounds that hold all the samples");
  }
  if (std::ranges::any_of(samples.ns, [](double ns) { return ns < 0 || ns > kLongestTimeNs; })) {
    record.at("samples_ns").expected("times in nanoseconds");
  }
  return samples;
}

Timing stored_timing(const Record& record, double median_ns) {
  const Record clock(record.at("clock"));
  return {
      .samples = stored_samples(record),
      .summary = {median_ns, record.time("q1_ns"), record.time("q3_ns"),
                  record.time("interval_low_ns"), record.time("interval_high_ns", median_ns)},
      .precise = record.get<bool>("precise"),
      .clock = {.steady = record.get<bool>("steady"),
                .slowest = {clock.time("slowest_shader_canary_ns"),
                            clock.time("slowest_memory_canary_ns")},
                .peak = {clock.time("peak_shader_canary_ns"), clock.time("peak_memory_canary_ns")},
                .retaken_samples = clock.word("retaken_samples")},
      .host_ns = record.duration("host_ns")};
}

PassResult stored_pass(const Record& record) {
  PassResult pass{record.text("label"), record.text("kernel"), record.text("fingerprint")};
  if (record.has("statistics")) {
    const Node node = record.at("statistics");
    const Record statistics(node);
    for (const auto& [name, value] : node.json().items()) {
      pass.statistics[name] = statistics.count(name.c_str());
    }
  }
  pass.median_ns = record.duration("median_ns");
  return pass;
}

CaseResult stored_case(const Record& record) {
  CaseResult result{.id = record.text("id"),
                    .workload = record.text("workload"),
                    .problem = record.text("problem"),
                    .primitive = record.text("primitive"),
                    .variant = record.text("variant"),
                    .label = record.text("label"),
                    .description = record.text("description"),
                    .tuned = record.get<bool>("tuned"),
                    .params = stored_settings(record.at("params")),
                    .expected_failure = record.has("expected_failure"),
                    .checked = !record.has("checked") || record.get<bool>("checked"),
                    .warnings = record.get<std::vector<std::string>>("warnings"),
                    .items = record.count("items"),
                    .bytes = record.count("bytes"),
                    .input_fingerprint = record.text("input_fingerprint"),
                    .kernel_fingerprint = record.text("kernel_fingerprint"),
                    .ceiling_ns = record.duration("ceiling_ns"),
                    .wall_ns = record.duration("wall_ns")};
  if (record.has("operations"))
    result.operations = std::max<uint64_t>(record.count("operations"), 1);
  if (const auto median_ns = record.duration("median_ns")) {
    result.timing = stored_timing(record, *median_ns);
  }
  for (const Record& pass : record.records("passes")) result.passes.push_back(stored_pass(pass));
  const auto status = static_cast<Status>(read_name(record.at("status"), kStatusNames));
  if (status != Status::kOk) result.fail(status, record.text("reason"));
  result.drop_folders();
  return result;
}

DeviceIdentity stored_device(const Record& record) {
  return {.name = record.text("name"),
          .type = static_cast<DeviceType>(read_name(record.at("type"), kDeviceTypeNames)),
          .vendor = record.text("vendor"),
          .vendor_id = record.word("vendor_id"),
          .device_id = record.word("device_id"),
          .uuid = record.text("uuid"),
          .api = record.text("api"),
          .driver_name = record.text("driver_name"),
          .driver_version = record.text("driver_version"),
          .subgroup_size = record.word("subgroup_size"),
          .queue_family = record.word("queue_family")};
}

Json parse_result_json(std::string_view text, const std::string& file) {
  try {
    return parse_json(text, file);
  } catch (const InputError& error) {
    throw InputError("{} (the file is cut short, damaged, or no gpubench result)", error.what());
  }
}

}  // namespace

RunResult parse_result(std::string_view text, const std::string& file) {
  const Json json = parse_result_json(text, file);
  if (!json.contains("format_version") || !json.contains("cases")) {
    throw InputError("{}: not a gpubench result; `gpubench run CONFIG -o FILE` writes one", file);
  }
  const Record root(Node(json, file));
  if (const uint64_t version = root.count("format_version"); version != kFormatVersion) {
    throw InputError("{}: has format version {}, and this gpubench reads {}; use a newer release",
                     file, version, kFormatVersion);
  }
  const Record tool(root.at("tool"));
  const Record host(root.at("host"));
  const Record config(root.at("config"));
  RunResult result{
      .file = file,
      .complete = root.get<bool>("complete"),
      .command = root.text("command"),
      .tool_name = tool.text("name"),
      .tool_version = tool.text("version"),
      .tool_commit = tool.text("commit"),
      .device = stored_device(Record(root.at("device"))),
      // The host's "name" is not read, since in early files it is the network name.
      .host = HostInfo{root.has("label") ? root.text("label") : "", host.text("system"),
                       host.word("cores")},
      .start_time = root.text("start_time"),
      .measure = stored_settings(config.at("measure")),
      .workloads_json = json_text(config.at("workloads").json()),
      .files_fingerprint = root.has("files_fingerprint") ? root.text("files_fingerprint") : "",
      .timer_step_ns = root.duration("timer_step_ns"),
      .empty_dispatch_ns = root.duration("empty_dispatch_ns")};
  std::set<std::string> ids;
  for (const Record& record : root.records("cases")) {
    if (!ids.insert(result.cases.emplace_back(stored_case(record)).id).second) {
      record.at("id").expected("an id that no other case has");
    }
  }
  return result;
}

RunResult read_result(const std::string& file) {
  RunResult result = parse_result(read_file(resolve_private_path(file), kLargestResultBytes), file);
  // Comparisons print this, and get published too.
  if (std::filesystem::path(file).has_parent_path()) result.file = private_path(file, "");
  return result;
}

std::vector<RunResult> read_results(std::span<const std::string> files) {
  std::vector<RunResult> results(files.size());
  parallel_for(files.size(), [&](uint64_t index) { results[index] = read_result(files[index]); });
  return results;
}

}  // namespace gpubench
