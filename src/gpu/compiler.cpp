#include "gpu/compiler.hpp"

#include <cstring>
#include <deque>
#include <memory>
#include <set>

#include <re2/re2.h>
#include <shaderc/shaderc.hpp>

#include "base/numeric.hpp"
#include "gpu/spirv_module.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/included_files.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

using Folder = std::optional<std::filesystem::path>;

std::optional<std::string> find_on_disk(const std::filesystem::path& path) {
  if (std::error_code ignored; !is_regular_file(path, ignored)) return std::nullopt;
  return std::string(without_bom(read_file(path, kLargestKernelBytes)));
}

std::optional<std::string> find_built_in(const std::string& name, const Folder& folder) {
  if (auto replacement = folder ? find_on_disk(*folder / name) : std::nullopt) return replacement;
  const auto file = embedded_kernels().find(name);
  if (file == embedded_kernels().end()) return std::nullopt;
  return std::string(file->second);
}

bool is_on_disk(const Kernel& kernel) { return kernel.is_users && !shipped_name(kernel.source); }

// "name" is looked for beside the including file first. Then a built-in kernel's is looked for from
// the top of kernels/, and every name in the library.
class Includer final : public shaderc::CompileOptions::IncluderInterface {
 public:
  Includer(const Kernel& kernel, Folder folder) : folder_(std::move(folder)) {
    if (is_on_disk(kernel)) on_disk_.insert(kernel.source);
  }

  shaderc_include_result* GetInclude(const char* name, shaderc_include_type type,
                                     const char* includer, size_t depth) override {
    Included& file = files_.emplace_back();
    try {
      check_limits(depth);
      file = find(name, type == shaderc_include_type_relative, includer);
      bytes_ += file.text.size();
    } catch (const InputError& error) {
      file.text = error.what();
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

  // glslang goes on after a failed #include, so once a limit is passed every later one fails too.
  // Headers that include each other would otherwise branch at every level.
  void check_limits(size_t depth) {
    constexpr size_t kDeepestInclude = 32;
    constexpr size_t kMostIncludes = 10'000;
    constexpr uint64_t kMostIncludedBytes = 64 * kMiB;
    is_too_deep_ = is_too_deep_ || depth > kDeepestInclude;
    if (is_too_deep_) throw InputError("includes nest too deep; does a file include itself?");
    if (files_.size() > kMostIncludes || bytes_ > kMostIncludedBytes) {
      throw InputError("a kernel may include files {} times, and {} in all",
                       count_text(kMostIncludes), bytes_text(kMostIncludedBytes));
    }
  }

  Included find(const std::string& name, bool is_quoted, const std::string& includer) {
    const std::string beside =
        (std::filesystem::path(shipped_name(includer).value_or(includer)).parent_path() / name)
            .generic_string();
    std::vector<std::string> built_in{"include/" + name};
    if (is_quoted && on_disk_.contains(includer)) {
      if (auto text = find_on_disk(beside))
        return {*on_disk_.insert(beside).first, *std::move(text)};
    } else if (is_quoted) {
      built_in = {beside, name};
    }
    for (const std::string& path : built_in) {
      if (auto text = find_built_in(path, folder_)) return {path, *std::move(text)};
    }
    throw InputError("no such file");
  }

  std::set<std::string> on_disk_;
  Folder folder_;
  std::deque<Included> files_;
  uint64_t bytes_ = 0;
  bool is_too_deep_ = false;
};

std::string first_messages(std::string_view messages) {
  constexpr size_t kMostLines = 20;
  const std::vector<std::string_view> lines = split(trimmed(messages), '\n');
  if (lines.size() <= kMostLines) return std::string(trimmed(messages));
  return fmt::format("{}and {} more lines",
                     messages.substr(0, lines[kMostLines].data() - messages.data()),
                     count_text(lines.size() - kMostLines));
}

}  // namespace

std::vector<uint32_t> compile_kernel(const Kernel& kernel, const Folder& folder) {
  const auto source =
      is_on_disk(kernel)
          ? find_on_disk(kernel.source)
          : find_built_in(shipped_name(kernel.source).value_or(kernel.source), folder);
  if (!source) throw InputError("there is no kernel {}", kernel.source);
  if (source->starts_with("\x03\x02\x23\x07") || kernel.source.ends_with(".spv")) {
    if (source->empty() || source->size() % kWordBytes != 0) {
      throw InputError("{}: not valid SPIR-V: it has {} bytes", kernel.source, source->size());
    }
    std::vector<uint32_t> words(source->size() / kWordBytes);
    std::memcpy(words.data(), source->data(), words.size() * kWordBytes);
    return words;
  }

  // Without one, glslang prints thousands of lines of its own declarations.
  static const RE2 version("#[ \t]*version", RE2::Latin1);
  if (!RE2::PartialMatch(*source, version)) {
    throw InputError("{}: has no version; start it with #version 460", kernel.source);
  }

  shaderc::CompileOptions options;
  options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
  if (kernel.is_users) options.SetGenerateDebugInfo();  // which keeps the names of resources
  options.SetIncluder(std::make_unique<Includer>(kernel, folder));
  for (const auto& [name, value] : kernel.defines) options.AddMacroDefinition(name, value);
  std::string members;
  for (const ArgumentType& argument : kernel.arguments)
    members += fmt::format("{} {}; ", argument.is_address ? "uvec2" : "uint", argument.name);
  if (!members.empty()) options.AddMacroDefinition("ARGUMENTS", members);

  static const shaderc::Compiler compiler;
  Spirv spirv;
  // glslang recurses once for each operator or bracket of an expression, with no limit.
  explain_crashes(
      fmt::format("error: cannot compile {}: the compiler crashed; is an expression very long?\n",
                  printable(kernel.source)),
      static_cast<int>(ExitCode::kBadInput), [&] {
        const auto result = compiler.CompileGlslToSpv(*source, shaderc_compute_shader,
                                                      kernel.source.c_str(), options);
        if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
          throw InputError("cannot compile {}:\n{}", kernel.source,
                           first_messages(result.GetErrorMessage()));
        }
        // NVIDIA's driver ignores [[unroll]], and then keeps a tile in memory instead of registers.
        spirv = optimized({result.cbegin(), result.cend()}, kernel);
      });
  return spirv;
}

}  // namespace gpubench
