#include "precompile/c_source.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "runtime/descriptions.hpp"
#include "support/parallel.hpp"

namespace gpubench {
namespace {

const CaseSpec& tuned_case(const Workload& workload) {
  const auto is_tuned = [](const CaseSpec& spec) { return spec.variant->tuned; };
  const auto count = std::ranges::count_if(workload.cases, is_tuned);
  if (count == 1) return *std::ranges::find_if(workload.cases, is_tuned);
  if (count > 1) {
    throw InputError(
        "{}: sweeps the options of its tuned variant; give one value for each, or let "
        "`gpubench tune` choose",
        workload.id());
  }
  const auto& variants = workload.primitive->variants;
  const auto tuned = std::ranges::find(variants, true, &Variant::tuned);
  if (tuned == variants.end())
    throw InputError("{}: the library has no {}", workload.id(), workload.primitive->name);
  throw InputError(R"({}: the library ships the variant "{}", so list that)", workload.id(),
                   tuned->name);
}

std::string options_source(const Settings& options) {
  std::string text;
  for (const auto& [name, value] : options.values()) {
    const auto* flag = std::get_if<bool>(&value);
    text += fmt::format(R"({{"{}", {}}}, )", name,
                        flag != nullptr ? static_cast<uint64_t>(*flag) : std::get<uint64_t>(value));
  }
  return text + "{NULL, 0}";
}

std::string description_source(const GbDescription& op) {
  return fmt::format(
      "{{(GbPrimitive){}, (GbType){}, (GbOp){}, {}u}}", static_cast<int>(op.primitive),
      static_cast<int>(op.type), static_cast<int>(op.op),
      fmt::join({op.flags, op.per_item, op.indirect_groups_of, op.max_count, op.max_segments,
                 op.capacity, op.keep_below, op.payload_bytes, op.begin_bit, op.end_bit, op.bins},
                "u, "));
}

std::string words_source(std::span<const uint32_t> words) {
  constexpr size_t kWordsPerLine = 16;
  std::string text;
  for (size_t first = 0; first < words.size(); first += kWordsPerLine) {
    text += fmt::format(
        "\n{},",
        fmt::join(words.subspan(first, std::min(kWordsPerLine, words.size() - first)), ","));
  }
  return text;
}

// Kernels that differ in a macro which they do not use share their words.
std::string modules_source(const std::vector<Kernel>& kernels, const KernelCompiler& compile) {
  std::vector<std::vector<uint32_t>> modules(kernels.size());
  parallel_for(kernels.size(), [&](uint64_t index) { modules[index] = compile(kernels[index]); });
  std::map<std::vector<uint32_t>, size_t> numbers;
  std::string arrays;
  std::string table;
  for (size_t index = 0; index < kernels.size(); ++index) {
    const auto [entry, is_new] = numbers.try_emplace(std::move(modules[index]), numbers.size());
    if (is_new) {
      arrays += fmt::format("static const uint32_t words{}[] = {{{}\n}};\n", entry->second,
                            words_source(entry->first));
    }
    table += fmt::format("  {{UINT64_C({0:#x}), words{1}, sizeof words{1}}},\n",
                         kernel_key(kernels[index]), entry->second);
  }
  return fmt::format("{}static const GbSpirv modules[] = {{\n{}}};\n", arrays, table);
}

}  // namespace

CompiledSource compile_config(const Config& config, std::span<const DeviceFamily> families,
                              const std::string& name, const KernelCompiler& compile) {
  std::vector<DeviceInfo> classes;
  for (const DeviceFamily family : families)
    std::ranges::move(device_classes(family), std::back_inserter(classes));
  std::set<Kernel> kernels;
  std::string options;
  std::string workloads;
  for (const Workload& workload : config.workloads) {
    const CaseSpec& spec = tuned_case(workload);
    const Description op = workload.primitive->make_problem(workload.given, {})->shape().operation;
    for (Kernel& kernel : kernels_for_classes(op, classes, spec.options))
      kernels.insert(std::move(kernel));
    const auto number = &workload - config.workloads.data();
    options += fmt::format("static const GbOption options{}[] = {{{}}};\n", number,
                           options_source(spec.options));
    workloads += fmt::format("  {{{}, options{}}},\n", description_source(to_c(op)), number);
  }
  return {
      fmt::format(R"(/* Written by `gpubench compile`. */
#include <gpubench/kernels.h>

{modules}
{options}static const GbWorkload workloads[] = {{
{workloads}}};

#ifdef __cplusplus
extern "C"
#endif
const GbKernels {name} = {{{version}, workloads, {workload_count}, modules, {module_count}}};
)",
                  fmt::arg("modules", modules_source({kernels.begin(), kernels.end()}, compile)),
                  fmt::arg("options", options), fmt::arg("workloads", workloads),
                  fmt::arg("name", name), fmt::arg("version", GB_KERNELS_VERSION),
                  fmt::arg("workload_count", config.workloads.size()),
                  fmt::arg("module_count", kernels.size())),
      config.workloads.size(), kernels.size()};
}

}  // namespace gpubench
