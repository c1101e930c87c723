#include "support/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>

#include "support/error.hpp"
#include "support/numeric.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void cannot(std::string_view verb, const fs::path& path, std::string_view cause) {
  throw InputError("cannot {} {}: {}", verb, path.string(), cause);
}

bool write_whole(const fs::path& path, std::string_view contents) {
  const File file(std::fopen(path.string().c_str(), "wb"));
  return file && std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
         flush_to_disk(file.get());
}

// Writes a new file beside `path` and returns its name.
fs::path write_beside(const fs::path& path, std::string_view contents) {
  fs::path temporary = fmt::format("{}.{:08x}.tmp", path.string(), std::random_device{}());
  if (write_whole(temporary, contents)) return temporary;
  const std::string cause = std::strerror(errno);
  std::error_code ignored;
  fs::remove(temporary, ignored);
  cannot("write", path, cause);
}

}  // namespace

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

std::string read_file(const fs::path& path, uint64_t most_bytes) {
  const auto check_size = [&](uint64_t bytes) {
    if (bytes > most_bytes)
      cannot("read", path, "it is over the limit of " + bytes_text(most_bytes));
  };
  const File file(std::fopen(path.string().c_str(), "rb"));
  if (!file) cannot("read", path, std::strerror(errno));
  std::string contents;
  std::error_code unknown_size;
  if (const uint64_t size = fs::file_size(path, unknown_size); !unknown_size) {
    check_size(size);
    contents.reserve(size);
  }
  std::array<char, 64 * kKiB> block{};
  while (std::feof(file.get()) == 0) {
    contents.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) cannot("read", path, std::strerror(errno));
    check_size(contents.size());
  }
  return contents;
}

void prepare_output(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error) || !path.has_filename())
    cannot("write", path, "it is a folder");
  if (is_stream(path)) return;
  fs::create_directories(fs::absolute(path).parent_path(), error);
  if (error) cannot("write", path, error.message());
  fs::remove(write_beside(path, ""), error);
}

void replace_file(const fs::path& path, std::string_view contents) {
  if (is_stream(path)) {
    if (!write_whole(path, contents)) cannot("write", path, std::strerror(errno));
    return;
  }
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);  // keeps a symbolic link a link
  if (!error) fs::rename(write_beside(target, contents), target, error);
  if (error) cannot("write", path, error.message());
}

void write_output(const fs::path& path, std::string_view contents) {
  if (path == "-") {
    fmt::print("{}", contents);
  } else {
    prepare_output(path);
    replace_file(path, contents);
  }
}

void refuse_to_replace(const fs::path& input, const fs::path& output) {
  std::error_code missing;
  if (fs::equivalent(input, output, missing)) cannot("write", output, "it is also an input");
}

fs::path write_new_file(const fs::path& path, std::string_view contents) {
  // Linking claims a name and fills it in one step, even against another process.
  const fs::path temporary = write_beside(path, contents);
  fs::path candidate = path;
  std::error_code error;
  for (int number = 2;; ++number) {
    fs::create_hard_link(temporary, candidate, error);
    if (!error || !fs::exists(fs::symlink_status(candidate))) break;
    candidate.replace_filename(
        fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
  }
  if (error) {
    fs::rename(temporary, candidate, error);  // this file system has no links
  } else {
    fs::remove(temporary, error);
  }
  if (error) cannot("write", candidate, error.message());
  return candidate;
}

}  // namespace gpubench
