// What the executor needs of a graphics or compute API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/numeric.hpp"
#include "model/image.hpp"
#include "model/shader_interface.hpp"
#include "plan/device_info.hpp"
#include "plan/plan.hpp"
#include "support/compile_watchdog.hpp"

namespace gpubench {

class Buffer {
 public:
  virtual ~Buffer() = default;
  [[nodiscard]] virtual uint64_t address() const = 0;
};

struct Image {
  virtual ~Image() = default;

  bool can_store = false;
  bool can_sample = false;  // with its filter
};

struct Slice {
  const Buffer* buffer = nullptr;
  uint64_t offset = 0;
  uint64_t bytes = 0;

  [[nodiscard]] uint64_t address() const { return buffer->address() + offset; }
  [[nodiscard]] Slice part(uint64_t from, uint64_t length) const {
    return {buffer, offset + from, length};
  }
};

// A slice, seen as a texel buffer.
struct TexelView {
  virtual ~TexelView() = default;
};

struct Pipeline {
  virtual ~Pipeline() = default;

  uint64_t fingerprint = 0;
  std::map<std::string, uint64_t> statistics;  // the driver's, such as registers
  ShaderInterface shader;                      // of a user's kernel
};

namespace command {

struct Fill {
  Slice target;
  uint32_t word = 0;
};

struct Upload {
  uint64_t staging_offset = 0;
  Slice target;
};

struct Download {
  Slice source;
  uint64_t staging_offset = 0;
};

struct Copy {
  Slice source;
  Slice target;
};

// Between a whole image and its texels, tightly packed in a buffer.
struct CopyImage {
  Slice texels;
  const Image* image = nullptr;
  bool into_image = false;
};

struct Descriptor {
  Slice buffer;
  const Image* image = nullptr;
  const TexelView* texels = nullptr;
};

struct Dispatch {
  const Pipeline* pipeline = nullptr;
  const char* label = "";
  std::vector<uint32_t> constants;
  std::variant<Grid, Slice> groups;
  std::vector<Descriptor> descriptors;  // for each element of each of the shader's resources
};

// What waits for the earlier dispatches, and sees their writes.
enum class Barrier : uint8_t { kDispatches, kIndirectDispatches, kEverything };

// Takes the time once all earlier commands have finished.
struct Stamp {};

}  // namespace command

using Command =
    std::variant<command::Fill, command::Upload, command::Download, command::Copy,
                 command::CopyImage, command::Dispatch, command::Barrier, command::Stamp>;
using Commands = std::vector<Command>;

inline constexpr uint32_t kMostStamps = 256;
inline constexpr uint64_t kStagingBytes = 64 * kMiB;

struct Completion {
  std::vector<uint64_t> stamps;  // in ticks
  double host_ns = 0;            // from submitting to being told of the end
};

// Its functions may be called from several threads, and throw DeviceError. After that, the
// device is good only for closing.
class Device {
 public:
  virtual ~Device() = default;

  [[nodiscard]] virtual DeviceInfo& info() = 0;
  [[nodiscard]] virtual std::shared_ptr<Buffer> allocate(uint64_t bytes) = 0;
  // Throws Unsupported if the device cannot have such an image.
  [[nodiscard]] virtual std::shared_ptr<Image> allocate_image(const ImageShape& /*shape*/) {
    throw Unsupported("the device has no images");
  }
  // Throws Unsupported if the device cannot have such a view. It leaves out a last, partial texel.
  [[nodiscard]] virtual std::shared_ptr<TexelView> view_texels(Slice /*slice*/,
                                                               const ImageFormat& /*format*/,
                                                               bool /*stores*/) {
    throw Unsupported("the device has no texel buffers");
  }
  [[nodiscard]] virtual std::shared_ptr<const Pipeline> pipeline(const Kernel& kernel) = 0;

  // Host memory that uploads read and downloads write. It belongs to one thread at a time.
  [[nodiscard]] virtual std::span<std::byte> staging() = 0;

  // Runs the commands after everything submitted before, and waits for them.
  virtual Completion submit(std::span<const Command> commands) = 0;
};

struct DeviceEntry {
  DeviceInfo info;
  std::optional<std::string> defect;  // why it cannot be used
};

struct DeviceOptions {
  std::optional<uint32_t> queue_family;
  std::optional<double> timeout_s;                     // after which a submission counts as hung
  std::optional<std::filesystem::path> kernel_folder;  // files there replace the built-in kernels
  std::optional<std::filesystem::path> spirv_folder;   // receives every compiled kernel
  CompileLimits compile_limits;                        // for kernels that come from files
  bool only_compiles = false;  // the device may be one that cannot run anything
};

class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::vector<DeviceEntry> devices() = 0;
  // The backend must outlive the device.
  [[nodiscard]] virtual std::shared_ptr<Device> open(size_t index,
                                                     const DeviceOptions& options) = 0;
};

}  // namespace gpubench
