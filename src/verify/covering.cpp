#include "verify/covering.hpp"

#include <algorithm>
#include <set>

namespace gpubench {
namespace {

struct Level {
  size_t factor;
  size_t value;  // 0 leaves the parameter unset

  auto operator<=>(const Level&) const = default;
};

using LevelPair = std::pair<Level, Level>;

// Greedy: start a row from a pair that is still missing, and give each other factor the value that
// covers the most missing pairs.
class PairCover {
 public:
  PairCover(const Settings& fixed, const std::vector<Factor>& factors, const RowTest& works)
      : fixed_(fixed), factors_(factors), works_(works) {
    for (size_t first = 0; first < factors.size(); ++first) {
      for (size_t second = first; second < factors.size(); ++second) add_pairs(first, second);
    }
  }

  std::vector<Settings> rows() && {
    if (works_(fixed_)) {
      std::vector<Level> unset;
      unset.reserve(factors_.size());
      for (size_t factor = 0; factor < factors_.size(); ++factor) unset.push_back({factor, 0});
      accept(unset);
    }
    while (!missing_.empty()) {
      const auto [first, second] = *missing_.rbegin();
      std::vector<Level> row{first, second};
      for (size_t factor = 0; factor < factors_.size(); ++factor) {
        if (factor != first.factor && factor != second.factor) extend(row, factor);
      }
      accept(row);
    }
    return std::move(rows_);
  }

 private:
  // A factor is also paired with itself, so that a lone factor has each of its values tried.
  void add_pairs(size_t first, size_t second) {
    for (size_t a = 0; a <= factors_[first].values.size(); ++a) {
      for (size_t b = 0; b <= factors_[second].values.size(); ++b) {
        const LevelPair pair{{first, a}, {second, b}};
        if ((first != second || a == b) && works_(settings_of({pair.first, pair.second}))) {
          missing_.insert(pair);
        }
      }
    }
  }

  [[nodiscard]] Settings settings_of(const std::vector<Level>& row) const {
    Settings settings = fixed_;
    for (const Level level : row) {
      const Factor& factor = factors_[level.factor];
      if (level.value > 0) settings.put(factor.name, factor.values[level.value - 1]);
    }
    return settings;
  }

  void extend(std::vector<Level>& row, size_t factor) const {
    Level best{factor, 0};
    ptrdiff_t best_gain = -1;
    const size_t values = factors_[factor].values.size() + 1;
    for (size_t turn = 0; turn < values; ++turn) {
      // Ties go to a different value in each row.
      const Level level{factor, (turn + rows_.size()) % values};
      const ptrdiff_t gain = std::ranges::count_if(
          row, [&](Level other) { return missing_.contains(std::minmax(level, other)); });
      row.push_back(level);
      if (gain > best_gain && works_(settings_of(row))) {
        best = level;
        best_gain = gain;
      }
      row.pop_back();
    }
    row.push_back(best);
  }

  void accept(const std::vector<Level>& row) {
    for (const Level first : row) {
      for (const Level second : row) missing_.erase({first, second});
    }
    rows_.push_back(settings_of(row));
  }

  const Settings& fixed_;
  const std::vector<Factor>& factors_;
  const RowTest& works_;
  std::set<LevelPair> missing_;
  std::vector<Settings> rows_;
};

}  // namespace

std::vector<Settings> pairwise_rows(const Settings& fixed, const std::vector<Factor>& factors,
                                    const RowTest& works) {
  return PairCover(fixed, factors, works).rows();
}

std::vector<Settings> all_rows(const Settings& fixed, const std::vector<Factor>& factors,
                               const RowTest& works) {
  std::vector<Settings> rows{fixed};
  for (const Factor& factor : factors) {
    const size_t unset_rows = rows.size();
    for (const Value& value : factor.values) {
      for (size_t row = 0; row < unset_rows; ++row) {
        rows.push_back(Settings(rows[row]).put(factor.name, value));
      }
    }
  }
  std::erase_if(rows, [&](const Settings& row) { return !works(row); });
  return rows;
}

}  // namespace gpubench
