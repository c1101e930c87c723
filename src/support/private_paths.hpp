// Paths as they go into files that get published, which must not say who made them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gpubench {

// The way from `folder` to `file`, with * for this user's name in any folder, and ** for another
// user's home: "../home/*/kernels/scan.comp".
std::string private_path(const std::filesystem::path& file, const std::filesystem::path& folder);

// Fills those in: a * with this user's name if the file is there, and otherwise with the only
// folder that has the file. Leaves the path as it is if there is no single answer.
std::filesystem::path resolve_private_path(const std::filesystem::path& path);

// Cuts each path in a message that is absolute, or leads through ".." or "home", down to the file's
// name.
std::string without_folders(std::string_view message);

}  // namespace gpubench
