#include "results/sweeps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

using Names = std::set<std::string>;

// A problem's id, taken apart.
struct ProblemKeys {
  const CaseResult* result = nullptr;
  std::map<std::string, std::string> values;
  Names sizes;
  Names layouts;

  [[nodiscard]] std::string value(const std::string& name) const {
    const auto found = values.find(name);
    return found != values.end() ? found->second : "default";
  }

  [[nodiscard]] std::string shown(const std::string& name) const {
    const auto whole = as_whole(parse_real(value(name)));
    return whole && sizes.contains(name) ? size_text(*whole) : value(name);
  }

  [[nodiscard]] std::string title_without(const Names& left_out) const {
    std::vector<std::string> parts;
    for (const auto& [name, text] : values) {
      if (!left_out.contains(name)) parts.push_back(name + "=" + shown(name));
    }
    return fmt::format("{}{}{}", result->workload, parts.empty() ? "" : ": ",
                       fmt::join(parts, ", "));
  }
};

ProblemKeys keys_of(const CaseResult& result, const Catalogue& catalogue) {
  ProblemKeys keys{&result};
  if (!result.problem.starts_with(result.workload + "/")) return keys;
  std::string name;
  for (const std::string_view part :
       split(std::string_view(result.problem).substr(result.workload.size() + 1), ',')) {
    const size_t equals = part.find('=');
    if (equals == std::string_view::npos) {
      keys.values[name] += fmt::format(",{}", part);  // the comma belongs to the last value
      continue;
    }
    name = part.substr(0, equals);
    keys.values[name] = part.substr(equals + 1);
    if (result.params.values().contains("numbers." + name)) keys.sizes.insert(name);
  }
  const auto primitive = std::ranges::find(catalogue, result.primitive, &Primitive::name);
  if (primitive == catalogue.end()) return keys;
  for (const Parameter* parameter : primitive->parameters) {
    if (parameter->role == ParameterRole::kSize) keys.sizes.emplace(short_name(parameter->name));
    if (parameter->role == ParameterRole::kLayout)
      keys.layouts.emplace(short_name(parameter->name));
  }
  return keys;
}

using Problems = std::vector<const ProblemKeys*>;

size_t count_values(const Problems& problems, const std::string& name) {
  Names values;
  for (const ProblemKeys* keys : problems) values.insert(keys->value(name));
  return values.size();
}

// A blur's radius does not, and its width does.
bool changes_items(const Problems& problems, const std::string& name) {
  std::set<std::pair<std::string, uint64_t>> seen;
  return std::ranges::all_of(problems, [&](const ProblemKeys* keys) {
    return keys->result->items == 0 ||
           seen.emplace(keys->title_without({name}), keys->result->items).second;
  });
}

// Of problems that differ only in keys that may be sizes: those that are, or else the one that has
// the most values.
Names axis_of(const Problems& problems) {
  Names axis;
  std::pair<size_t, std::string> widest{1, ""};
  for (const std::string& name : problems.front()->sizes) {
    const size_t values = count_values(problems, name);
    if (values > 1 && changes_items(problems, name)) axis.insert(name);
    if (values > widest.first) widest = {values, name};
  }
  if (axis.empty() && widest.first > 1) axis.insert(widest.second);
  return axis;
}

SweepPlace place_in(const ProblemKeys& keys, const Names& axis, Names left_out) {
  SweepPlace place{.title = keys.title_without(left_out), .position = 1};
  left_out.insert(axis.begin(), axis.end());
  place.sweep = keys.title_without(left_out);
  std::vector<std::string> sizes;
  for (const std::string& name : axis) {
    sizes.push_back(keys.shown(name));
    const double value = parse_real(keys.value(name)).value_or(1);
    if (std::isfinite(place.position * value)) place.position *= value;
  }
  place.axis = fmt::format("{}", fmt::join(axis, ", "));
  place.size = fmt::format("{}", fmt::join(sizes, ", "));
  return place;
}

// For each row: 1 where the first variant beats the second, -1 where it is beaten, 0 for a tie, and
// nothing where one has no time.
using Leads = std::vector<std::optional<int>>;

Leads leads_of(std::span<const Summary* const> first, std::span<const Summary* const> second) {
  Leads leads(first.size());
  for (size_t row = 0; row < leads.size(); ++row) {
    if (first[row] == nullptr || second[row] == nullptr) continue;
    const int sign = first[row]->median_ns < second[row]->median_ns ? 1 : -1;
    leads[row] = first[row]->overlaps(*second[row]) ? 0 : sign;
  }
  return leads;
}

std::vector<Crossover> stretches_in_the_lead(const Leads& leads) {
  std::vector<Crossover> stretches;
  const auto row_of = [&](auto place) { return static_cast<size_t>(place - leads.begin()); };
  for (auto first = std::ranges::find(leads, 1); first != leads.end();) {
    const auto lost = std::find(first, leads.end(), -1);
    auto end = lost;
    while (lost != leads.end() && end[-1] != 1) --end;
    if (first != leads.begin() || lost == leads.end()) {
      stretches.push_back(
          {.first_row = row_of(first),
           .last_row = lost == leads.end() ? std::nullopt : std::optional(row_of(end) - 1),
           .has_ties = std::find(first, end, 0) != end});
    }
    first = std::find(lost, leads.end(), 1);
  }
  return stretches;
}

}  // namespace

std::string size_text(uint64_t size) {
  constexpr uint64_t kLeastPower = 1024;
  return size >= kLeastPower && std::has_single_bit(size)
             ? fmt::format("2^{}", std::countr_zero(size))
             : count_text(size);
}

SweepIndex::SweepIndex(std::span<const CaseResult* const> cases, const Catalogue& catalogue) {
  std::vector<ProblemKeys> all;
  for (const CaseResult* result : cases) {
    if (places_.try_emplace({result->primitive, result->problem}).second)
      all.push_back(keys_of(*result, catalogue));
  }
  std::map<std::pair<std::string, std::string>, Problems> families;
  std::map<std::pair<std::string, std::string>, Names> layout_values;
  for (const ProblemKeys& keys : all) {
    families[{keys.result->primitive, keys.title_without(keys.sizes)}].push_back(&keys);
    for (const std::string& name : keys.layouts)
      layout_values[{keys.result->workload, name}].insert(keys.value(name));
  }
  for (const auto& [family, problems] : families) {
    const Names axis = axis_of(problems);
    for (const ProblemKeys* keys : problems) {
      // The workload's name says enough of a layout that all its problems share.
      Names shared = keys->layouts;
      std::erase_if(shared, [&](const std::string& name) {
        return layout_values[{keys->result->workload, name}].size() > 1;
      });
      places_[{keys->result->primitive, keys->result->problem}] =
          place_in(*keys, axis, std::move(shared));
    }
  }
}

const RankedCase* SweepRow::find(std::string_view label) const {
  const auto found = std::ranges::find_if(
      ranking, [&](const RankedCase& entry) { return entry.result->label == label; });
  return found != ranking.end() ? &*found : nullptr;
}

std::vector<SweepRows> sweeps_of(std::span<const CaseResult> cases, const Catalogue& catalogue) {
  std::vector<const CaseResult*> all;
  all.reserve(cases.size());
  for (const CaseResult& each : cases) all.push_back(&each);
  const SweepIndex index(all, catalogue);
  std::vector<SweepRows> sweeps;
  std::map<std::pair<std::string, std::string>, size_t> known;
  for (Ranking& ranking : rank_by_problem(cases)) {
    const CaseResult& best = *ranking.front().result;
    const SweepPlace& place = index.place_of(best);
    const auto [entry, is_new] = known.try_emplace(
        {best.primitive, place.axis.empty() ? best.problem : place.sweep}, sweeps.size());
    if (is_new) sweeps.emplace_back();
    sweeps[entry->second].push_back({place, std::move(ranking)});
  }
  for (SweepRows& rows : sweeps)
    std::ranges::stable_sort(rows, {}, [](const SweepRow& row) { return row.place.position; });
  return sweeps;
}

std::vector<std::string> labels_of(const SweepRows& rows) {
  std::map<const CaseResult*, std::string_view> in_order;
  for (const SweepRow& row : rows) {
    for (const RankedCase& entry : row.ranking) in_order[entry.result] = entry.result->label;
  }
  std::vector<std::string> labels;
  std::set<std::string_view> seen;
  for (const auto& [result, label] : in_order) {
    if (seen.insert(label).second) labels.emplace_back(label);
  }
  return labels;
}

std::vector<Crossover> crossovers_of(const SweepRows& rows) {
  const std::vector<std::string> labels = labels_of(rows);
  std::vector<std::vector<const Summary*>> times(labels.size());
  for (size_t column = 0; column < labels.size(); ++column) {
    for (const SweepRow& row : rows) {
      const RankedCase* entry = row.find(labels[column]);
      times[column].push_back(
          entry != nullptr && entry->result->timing ? &entry->result->timing->summary : nullptr);
    }
  }
  std::map<std::tuple<size_t, size_t, std::optional<size_t>, bool>, std::vector<std::string>>
      losers;
  for (size_t winner = 0; winner < labels.size(); ++winner) {
    for (size_t loser = 0; loser < labels.size(); ++loser) {
      for (const Crossover& each : stretches_in_the_lead(leads_of(times[winner], times[loser])))
        losers[{each.first_row, winner, each.last_row, each.has_ties}].push_back(labels[loser]);
    }
  }
  std::vector<Crossover> crossovers;
  for (auto& [key, beaten] : losers) {
    const auto& [first_row, winner, last_row, has_ties] = key;
    crossovers.push_back({first_row, last_row, has_ties, labels[winner], std::move(beaten)});
  }
  return crossovers;
}

}  // namespace gpubench
