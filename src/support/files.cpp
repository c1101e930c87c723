#include "support/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>

#include "base/error.hpp"
#include "base/numeric.hpp"
#include "support/forced_exit.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void cannot(std::string_view verb, const fs::path& path, std::string_view cause) {
  throw InputError("cannot {} {}: {}", verb, path.string(), cause);
}

OpenFile open_file(const fs::path& path, const char* mode) {
  return OpenFile(std::fopen(path.string().c_str(), mode));
}

bool write_whole(std::FILE* file, std::string_view contents) {
  return file != nullptr &&
         std::fwrite(contents.data(), 1, contents.size(), file) == contents.size() &&
         flush_to_disk(file);
}

// Where `folder` will be once its missing parts are made. It goes step by step, because a ".."
// after a missing part can lead back to a link.
fs::path resolved_folder(const fs::path& folder) {
  fs::path resolved = folder.root_path();
  for (const fs::path& part : folder.relative_path())
    resolved = fs::weakly_canonical(resolved / part / "");
  return resolved;
}

// What writing to a path would reach.
struct Destination {
  OutputKind kind = OutputKind::kFile;
  fs::path path;  // through every link, even a dangling one
  std::optional<int> descriptor;
};

Destination destination_of(const fs::path& output) try {
  constexpr int kMostLinks = 40;
  if (output == "-") return {OutputKind::kStdout};
  fs::path path = fs::absolute(output);
  for (int links = 0; links < kMostLinks; ++links) {
    path = resolved_folder(path.parent_path()) / path.filename();
    if (const auto descriptor = descriptor_named(path))
      return {*descriptor == 1 ? OutputKind::kStdout : OutputKind::kStream, path, descriptor};
    if (!fs::is_symlink(path))
      return {is_stream(path) ? OutputKind::kStream : OutputKind::kFile, path};
    path = path.parent_path() / fs::read_symlink(path);
  }
  cannot("write", output, "its links form a loop");
} catch (const fs::filesystem_error& error) {
  cannot("write", output, error.code().message());
}

// Root may write any file, and anyone may rename over one, so neither is left to the system.
void refuse_read_only(const fs::path& file, const fs::path& name) {
  using enum fs::perms;
  if (!fs::exists(file)) return;
  if ((fs::status(file).permissions() & (owner_write | group_write | others_write)) == none)
    cannot("write", name, "it is read-only");
  if (!open_file(file, "ab")) cannot("write", name, std::strerror(errno));
}

// A whole file under a new name, to be moved into place.
struct TemporaryFile : TemporaryPath {
  // `name` is the output as the user gave it.
  TemporaryFile(const fs::path& beside, std::string_view contents, const fs::path& name)
      : TemporaryPath(beside.parent_path()) {
    std::error_code ignored;
    const fs::file_status old = fs::status(beside, ignored);
    const OpenFile file = open_file(path(), "wb");
    if (file && fs::is_regular_file(old)) fs::permissions(path(), old.permissions(), ignored);
    if (!write_whole(file.get(), contents)) cannot("write", name, std::strerror(errno));
  }
};

void make_folder(const fs::path& folder, const fs::path& name) {
  // Part by part, so that "new" of "new/../old" is made too, and the path opens as it is spelt.
  const fs::path whole = fs::absolute(folder / ".");
  fs::path made = whole.root_path();
  for (const fs::path& part : whole.relative_path()) {
    std::error_code error;
    made /= part;
    if (!fs::is_directory(made, error)) fs::create_directory(made, error);
    if (error) cannot("write", name, error.message());
  }
}

}  // namespace

TemporaryPath::TemporaryPath(const fs::path& folder) : delay_(delay_forced_exit()) {
  std::random_device random;
  path_ = folder / fmt::format("gpubench-{:08x}{:08x}.tmp", random(), random());
}

TemporaryPath::~TemporaryPath() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

std::string read_file(const fs::path& path, uint64_t most_bytes) {
  const auto check_size = [&](uint64_t bytes) {
    if (bytes > most_bytes)
      cannot("read", path, "it is over the limit of " + bytes_text(most_bytes));
  };
  const OpenFile file = open_file(path, "rb");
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

OutputKind output_kind(const fs::path& path) { return destination_of(path).kind; }

fs::path output_folder(const fs::path& path) {
  return output_kind(path) == OutputKind::kFile ? path.parent_path() : "";
}

void prepare_folder(const fs::path& folder) {
  make_folder(folder / ".", folder);
  const TemporaryFile probe(folder / "", "", folder);
}

void prepare_output(const fs::path& path) {
  if (!path.has_filename()) cannot("write", path, "it names no file");
  const Destination destination = destination_of(path);
  if (destination.kind == OutputKind::kStdout) return;
  if (destination.descriptor) {
    if (!OpenFile(open_descriptor(*destination.descriptor)))
      cannot("write", path, std::strerror(errno));
    return;
  }
  if (fs::is_directory(destination.path) || path.filename() == "." || path.filename() == "..")
    cannot("write", path, "it is a folder");
  if (destination.kind == OutputKind::kStream) return;
  refuse_read_only(destination.path, path);
  make_folder(fs::absolute(path).parent_path(), path);
  make_folder(destination.path.parent_path(), path);
  const TemporaryFile probe(destination.path, "", path);
}

void replace_file(const fs::path& path, std::string_view contents) {
  const Destination destination = destination_of(path);
  if (destination.kind == OutputKind::kStdout) {
    std::fwrite(contents.data(), 1, contents.size(), stdout);
    flush_stdout();
  } else if (destination.kind == OutputKind::kStream) {
    const OpenFile file = destination.descriptor
                              ? OpenFile(open_descriptor(*destination.descriptor))
                              : open_file(destination.path, "wb");
    if (!write_whole(file.get(), contents)) cannot("write", path, std::strerror(errno));
  } else {
    const TemporaryFile temporary(destination.path, contents, path);
    std::error_code error;
    fs::rename(temporary.path(), destination.path, error);
    if (error) cannot("write", path, error.message());
  }
}

void write_output(const fs::path& path, std::string_view contents) {
  prepare_output(path);
  replace_file(path, contents);
}

void refuse_to_replace(const fs::path& input, const fs::path& output) {
  std::error_code missing;
  if (!output.empty() && fs::equivalent(input, destination_of(output).path, missing))
    cannot("write", output, "it is also an input");
}

fs::path write_new_file(const fs::path& path, std::string_view contents) {
  // Linking claims a name and fills it in one step, even against another process.
  const TemporaryFile temporary(path.parent_path() / "", contents, path);
  fs::path candidate = path;
  std::error_code error;
  for (int number = 2;; ++number) {
    fs::create_hard_link(temporary.path(), candidate, error);
    if (!error || !fs::exists(fs::symlink_status(candidate))) break;
    candidate.replace_filename(
        fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
  }
  if (error) fs::rename(temporary.path(), candidate, error);  // this file system has no links
  if (error) cannot("write", candidate, error.message());
  return candidate;
}

void flush_stdout() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    cannot("write to", "stdout", std::strerror(errno));
}

}  // namespace gpubench
