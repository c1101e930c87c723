#include "cli/case_filter.hpp"

#include <re2/re2.h>

namespace gpubench {
namespace {

std::string shortened(const std::string& text) {
  constexpr size_t kLongest = 200;
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

// Tables show a size as 2^20, and ids spell it out.
std::string with_plain_numbers(std::string expression) {
  for (int power = 40; power >= 0; --power)
    RE2::GlobalReplace(&expression, fmt::format(R"(=2\^{}\b)", power),
                       fmt::format("={}", uint64_t{1} << power));
  return expression;
}

// Keeps the cases that match, or else those that do not.
void keep_by_match(const std::function<void(const IdTest&)>& keep_cases, std::string_view option,
                   const std::string& expression, bool keep_matches) {
  if (expression.empty()) return;
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(false);
  options.set_never_capture(true);
  const RE2 pattern(with_plain_numbers(expression), options);
  // An id that is pasted in may hold a + or a bracket, and need not be a regular expression.
  bool is_in_an_id = false;
  bool keeps_any = false;
  keep_cases([&](const std::string& id) {
    const bool is_in_it = id.find(expression) != std::string::npos;
    is_in_an_id = is_in_an_id || is_in_it;
    const bool keeps =
        (is_in_it || (pattern.ok() && RE2::PartialMatch(id, pattern))) == keep_matches;
    keeps_any = keeps_any || keeps;
    return keeps;
  });
  if (!pattern.ok() && !is_in_an_id) {
    throw InputError("{}: \"{}\" is no regular expression ({}): {}", option, shortened(expression),
                     pattern.error_code() == RE2::ErrorBadPerlOp
                         ? "there is no look-ahead; --exclude leaves cases out"
                         : "any text is .*",
                     shortened(pattern.error()));
  }
  if (!keeps_any) {
    throw InputError("{}: {} case matches \"{}\"", option, keep_matches ? "no" : "every",
                     shortened(expression));
  }
}

}  // namespace

void CaseFilter::declare(CLI::App& command) {
  command.add_option("--filter", wanted_, "Only the cases whose id matches this regex");
  command.add_option("--exclude", unwanted_, "Leave out the cases whose id matches this regex");
}

void CaseFilter::apply(Config& config) const {
  keep([&](const IdTest& wanted) { config.keep_cases(wanted); });
}

void CaseFilter::apply(std::span<RunResult> runs) const {
  keep([&](const IdTest& wanted) {
    for (RunResult& run : runs)
      std::erase_if(run.cases, [&](const CaseResult& each) { return !wanted(each.id); });
  });
}

void CaseFilter::keep(const std::function<void(const IdTest&)>& keep_cases) const {
  keep_by_match(keep_cases, "--filter", wanted_, true);
  keep_by_match(keep_cases, "--exclude", unwanted_, false);
}

}  // namespace gpubench
