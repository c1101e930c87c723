#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace gpubench {

// Each of these throws InputError, naming the file and the cause.

std::string read_file(const std::filesystem::path& path, uint64_t most_bytes);

// Makes the folder of `path` and proves that the file could be replaced, without touching it.
void prepare_output(const std::filesystem::path& path);

// A reader sees the old file or the whole new one, whenever the process dies.
void replace_file(const std::filesystem::path& path, std::string_view contents);

// The same, or to stdout for "-".
void write_output(const std::filesystem::path& path, std::string_view contents);

// Throws if writing `output` would replace `input`.
void refuse_to_replace(const std::filesystem::path& input, const std::filesystem::path& output);

// Writes `path`, or the first of NAME-2.EXT, NAME-3.EXT ... that does not exist, and returns which.
std::filesystem::path write_new_file(const std::filesystem::path& path, std::string_view contents);

// A pipe or a device, such as /dev/null, which is written to and never replaced.
bool is_stream(const std::filesystem::path& path);

}  // namespace gpubench
