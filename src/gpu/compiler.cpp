#include "gpu/compiler.hpp"

#include <cstring>
#include <deque>
#include <memory>

#include <shaderc/shaderc.hpp>

#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kLargestKernelBytes = 16 * kMiB;

using Folder = std::optional<std::filesystem::path>;

std::optional<std::string> find_source(const std::string& name, const Folder& folder) {
  if (folder && std::filesystem::exists(*folder / name))
    return read_file(*folder / name, kLargestKernelBytes);
  const auto file = embedded_kernels().find(name);
  if (file == embedded_kernels().end()) return std::nullopt;
  return std::string(file->second);
}

// "name" is looked for beside the including file and then from the top; <name> in the library.
class Includer final : public shaderc::CompileOptions::IncluderInterface {
 public:
  explicit Includer(Folder folder) : folder_(std::move(folder)) {}

  shaderc_include_result* GetInclude(const char* name, shaderc_include_type type,
                                     const char* includer, size_t /*depth*/) override {
    const std::filesystem::path base = type == shaderc_include_type_standard
                                           ? "include"
                                           : std::filesystem::path(includer).parent_path();
    Included& file = files_.emplace_back(Included{.text = "no such file"});
    for (const std::string& path : {(base / name).generic_string(), std::string(name)}) {
      if (auto text = find_source(path, folder_)) {
        file = {path, *std::move(text)};
        break;
      }
    }
    file.result = {file.path.data(), file.path.size(), file.text.data(), file.text.size(), nullptr};
    return &file.result;
  }

  void ReleaseInclude(shaderc_include_result* /*result*/) override {}

 private:
  struct Included {
    std::string path;  // empty tells shaderc that the text is an error
    std::string text;
    shaderc_include_result result{};
  };

  Folder folder_;
  std::deque<Included> files_;
};

}  // namespace

std::vector<uint32_t> compile_kernel(const Kernel& kernel, const Folder& folder) {
  const auto source = kernel.is_file ? read_file(kernel.source, kLargestKernelBytes)
                                     : find_source(kernel.source, folder);
  if (!source) throw InputError("there is no kernel {}", kernel.source);
  if (source->starts_with("\x03\x02\x23\x07")) {
    std::vector<uint32_t> words(source->size() / kWordBytes);
    std::memcpy(words.data(), source->data(), words.size() * kWordBytes);
    return words;
  }

  shaderc::CompileOptions options;
  // NVIDIA's driver ignores [[unroll]], and then keeps a tile in memory instead of registers.
  options.SetOptimizationLevel(shaderc_optimization_level_performance);
  options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
  options.SetIncluder(std::make_unique<Includer>(folder));
  for (const auto& [name, value] : kernel.defines) options.AddMacroDefinition(name, value);

  static const shaderc::Compiler compiler;
  const auto result =
      compiler.CompileGlslToSpv(*source, shaderc_compute_shader, kernel.source.c_str(), options);
  if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
    throw InputError("cannot compile {}:\n{}", kernel.source, trimmed(result.GetErrorMessage()));
  }
  return {result.cbegin(), result.cend()};
}

}  // namespace gpubench
