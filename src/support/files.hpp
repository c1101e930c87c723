#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

namespace gpubench {

// Each of these throws InputError, naming the file and the cause.

std::string read_file(const std::filesystem::path& path, uint64_t most_bytes);

// A pipe or a device, such as /dev/null.
bool is_stream(const std::filesystem::path& path);

enum class OutputKind : uint8_t {
  kFile,    // replaced whole, through any links, and so can be written many times
  kStdout,  // "-", /dev/stdout, or the file that stdout is redirected to
  kStream,  // a pipe, a device or another open descriptor, which is added to
};

OutputKind output_kind(const std::filesystem::path& path);

// What relative paths in an output start from: a file's folder, or else the working one.
std::filesystem::path output_folder(const std::filesystem::path& path);

// Makes the folder, and proves that a file could be written into it.
void prepare_folder(const std::filesystem::path& folder);

// Makes the folder of `path` and proves that the output could be written, without touching it.
// A read-only file is refused, even for a user who could replace it.
void prepare_output(const std::filesystem::path& path);

// Writes a prepared output. A reader of a file sees the old one or the whole new one, whenever the
// process dies. The file keeps its permissions.
void replace_file(const std::filesystem::path& path, std::string_view contents);

// Prepares the output and writes it.
void write_output(const std::filesystem::path& path, std::string_view contents);

// Throws if writing `output` would replace `input`.
void refuse_to_replace(const std::filesystem::path& input, const std::filesystem::path& output);

// Writes `path`, or the first of NAME-2.EXT, NAME-3.EXT ... that does not exist, and returns which.
std::filesystem::path write_new_file(const std::filesystem::path& path, std::string_view contents);

// A random name in a folder. Whatever has that name is removed with this object, which a forced
// exit waits for.
class TemporaryPath {
 public:
  explicit TemporaryPath(const std::filesystem::path& folder);
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;
  ~TemporaryPath();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::unique_lock<std::recursive_mutex> delay_;
  std::filesystem::path path_;
};

// Throws if anything that was printed to stdout did not arrive.
void flush_stdout();

}  // namespace gpubench
