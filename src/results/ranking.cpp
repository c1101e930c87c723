#include "results/ranking.hpp"

#include <algorithm>
#include <limits>

namespace gpubench {
namespace {

void assign_ranks(Ranking& ranking) {
  std::ranges::stable_sort(ranking, {}, [](const RankedCase& entry) {
    const auto& timing = entry.result->timing;
    return timing ? timing->summary.median_ns : std::numeric_limits<double>::infinity();
  });
  size_t leader = 0;
  Summary leading;
  for (size_t index = 0; index < ranking.size(); ++index) {
    const auto& timing = ranking[index].result->timing;
    if (!timing) break;
    if (index > 0 && timing->summary.overlaps(leading)) {
      ranking[leader].tied = ranking[index].tied = true;
    } else {
      leader = index;
      leading = timing->summary;
    }
    ranking[index].rank = leader + 1;
  }
}

}  // namespace

std::string RankedCase::rank_text() const {
  return rank == 0 ? "" : fmt::format("{}{}", tied ? "=" : "", rank);
}

std::vector<Ranking> rank_by_problem(std::span<const CaseResult> cases) {
  std::vector<Ranking> rankings;
  std::map<std::pair<std::string_view, std::string_view>, size_t> indices;
  for (const CaseResult& result : cases) {
    const auto [entry, is_new] =
        indices.try_emplace({result.primitive, result.problem}, rankings.size());
    if (is_new) rankings.emplace_back();
    rankings[entry->second].push_back({&result});
  }
  std::ranges::for_each(rankings, assign_ranks);
  return rankings;
}

}  // namespace gpubench
