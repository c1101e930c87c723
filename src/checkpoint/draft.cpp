#include "checkpoint/draft.hpp"

#include <utility>

#include "support/forced_exit.hpp"

namespace gpubench {

Draft::Draft(std::filesystem::path path) : path_(std::move(path)), kind_(output_kind(path_)) {
  prepare_output(path_);
}

std::filesystem::path Draft::folder() const { return output_folder(path_); }

void Draft::keep(const std::function<void()>& work) {
  const ExitSteps steps({}, [this] { flush(); });
  try {
    work();
  } catch (const std::exception&) {
    flush();
    throw;
  }
  flush();
}

void Draft::update(std::string text) {
  if (kind_ == OutputKind::kFile) {
    replace_file(path_, text);
  } else {
    const std::scoped_lock lock(mutex_);
    unwritten_ = std::move(text);
  }
}

void Draft::flush() {
  const std::scoped_lock lock(mutex_);
  if (const auto text = std::exchange(unwritten_, std::nullopt)) replace_file(path_, *text);
}

}  // namespace gpubench
