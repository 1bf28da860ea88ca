#include "learn/extract/queries.hpp"

#include <algorithm>
#include <unordered_set>
#include <vector>

namespace nerode {
namespace {

using Query = std::vector<Symbol>;

class QueryMaker {
 public:
  QueryMaker(const Sample& asked, const Sample& examples, std::optional<StateRange> lengths,
             Random& random)
      : asked_(asked), examples_(examples), given_(lengths.has_value()), random_(random) {
    lengths_ = lengths.value_or(StateRange{SIZE_MAX, examples.strings().max_length()});
    for (std::size_t row = 0; row < examples.size() && !given_; ++row)
      lengths_.first = std::min(lengths_.first, examples[row].size());
    rows_of_class_.resize(asked.labelling().size());
    for (std::size_t row = 0; row < asked.size(); ++row)
      rows_of_class_[number_of(asked.labels()[row])].push_back(row);
    std::erase_if(rows_of_class_, [](const auto& rows) { return rows.empty(); });
  }

  [[nodiscard]] bool has_fit_length(Word word) const {
    return word.size() >= lengths_.first && word.size() <= lengths_.last;
  }

  Query any() {
    const std::uint64_t kind = random_.below(asked_.size() == 0 ? 3 : 8);
    if (kind == 0 || (kind < 3 && examples_.size() == 0)) return uniform();
    if (kind < 3) return {std::from_range, example()};
    const auto& rows = rows_of_class_[random_.below(rows_of_class_.size())];
    const auto parent = [&] { return asked_[rows[random_.below(rows.size())]]; };
    const Word first = parent();
    return kind < 6 ? spliced(first, parent()) : edited({std::from_range, first});
  }

 private:
  Word example() { return examples_[random_.below(examples_.size())]; }
  Symbol symbol() { return static_cast<Symbol>(random_.below(examples_.alphabet().size())); }

  Query uniform() {
    Query query(given_ ? lengths_.first + random_.below(lengths_.last - lengths_.first + 1)
                       : example().size());
    std::ranges::generate(query, [&] { return symbol(); });
    return query;
  }

  /// It is as long as the second.
  Query spliced(Word head, Word tail) {
    const std::size_t joint = random_.below(std::min(head.size(), tail.size()) + 1);
    Query query(std::from_range, tail);
    std::ranges::copy(random_.coin() ? head.first(joint) : head.last(joint), query.begin());
    return query;
  }

  Query edited(Query query) {
    do {
      const auto place =
          query.begin() + static_cast<std::ptrdiff_t>(random_.below(query.size() + 1));
      const std::uint64_t kind = place == query.end() ? 0 : random_.below(3);
      if (kind == 0) {
        query.insert(place, symbol());
      } else if (kind == 1) {
        query.erase(place);
      } else {
        *place = symbol();
      }
    } while (random_.below(4) > 0);
    return query;
  }

  const Sample& asked_;
  const Sample& examples_;
  bool given_;
  StateRange lengths_;
  Random& random_;
  std::vector<std::vector<std::size_t>> rows_of_class_;
};

}  // namespace

Strings new_queries(std::size_t count, const Sample& asked, const Sample& examples,
                    std::optional<StateRange> lengths, Random& random) {
  constexpr std::size_t kTriesAQuery = 20;
  std::unordered_set<std::uint64_t> seen(asked.size() + count);
  const auto is_new = [&](Word word) {
    return seen.insert(hash_bytes(std::as_bytes(word))).second;
  };
  for (std::size_t row = 0; row < asked.size(); ++row) is_new(asked[row]);
  QueryMaker maker(asked, examples, lengths, random);
  Strings queries;
  for (std::size_t tries = 0; queries.size() < count && tries < kTriesAQuery * count; ++tries) {
    const Query query = maker.any();
    if (maker.has_fit_length(query) && is_new(query)) queries.push_back(query);
  }
  return queries;
}

}  // namespace nerode
