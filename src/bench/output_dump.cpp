#include "bench/output_dump.hpp"

#include <cstring>
#include <numeric>

#include <re2/re2.h>

#include "base/fingerprint.hpp"
#include "datafile/npy.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

// The id with + for each /. One that a file system might refuse, or confuse with another, gets a
// hash.
std::string folder_name(const std::string& id) {
  constexpr size_t kLongest = 150;
  static const RE2 unsafe(R"(^\.|[^\w.,=/-])", RE2::Latin1);
  std::string name = id.substr(0, kLongest);
  RE2::GlobalReplace(&name, unsafe, "_");
  if (name != id) name += "-" + fingerprint_text(hash_of(id));
  std::ranges::replace(name, '/', '+');
  return name;
}

}  // namespace

void OutputDump::write(const std::string& case_id, Workspace& workspace) const {
  for (size_t index = 0; index < workspace.ports().size(); ++index) {
    const Port& port = workspace.ports()[index];
    if (port.role != Role::kOutput) continue;
    const std::filesystem::path path = folder / folder_name(case_id) / (port.name + ".npy");
    for (const auto& input : inputs) refuse_to_replace(input, path);
    const auto shape =
        port.shape.empty() ? std::vector{port.bytes / port.scalar.bytes} : port.shape;
    const uint64_t bytes =
        std::accumulate(shape.begin(), shape.end(), uint64_t{port.scalar.bytes}, std::multiplies{});
    std::string file = npy_header(port.scalar, shape);
    const size_t start = file.size();
    file.resize(start + bytes);
    workspace.read(static_cast<BufferId>(index), 0, bytes,
                   [&](uint64_t offset, std::span<const std::byte> block) {
                     std::memcpy(&file[start + offset], block.data(), block.size());
                   });
    write_output(path, file);
  }
}

}  // namespace gpubench
