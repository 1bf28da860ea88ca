#include "formats/find_classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "formats/label_words.hpp"

namespace nerode {
namespace {

using FoundLabels = std::span<const FoundLabel>;

bool is_usual(const FoundLabel& label) { return parse_label(label.name).has_value(); }

std::size_t rows_that(FoundLabels found, const auto& test) {
  std::size_t rows = 0;
  for (const FoundLabel& label : found) rows += test(label) ? label.rows : 0;
  return rows;
}

std::string listed(FoundLabels found) {
  constexpr std::size_t kMostListed = 8;
  std::string list;
  for (const FoundLabel& label : found.first(std::min(found.size(), kMostListed))) {
    list +=
        fmt::format("{}{} ({})", list.empty() ? "" : ", ", quoted_excerpt(label.name), label.rows);
  }
  return found.size() > kMostListed ? list + " and more" : list;
}

/// The same for "blue", "bleu" and "blue.".
std::string letters_of(std::string_view name) {
  std::string letters = upper_cased(name);
  std::erase_if(letters, [](unsigned char byte) { return std::ispunct(byte) != 0 || byte == ' '; });
  std::ranges::sort(letters);
  return letters;
}

class ClassFinder {
 public:
  ClassFinder(FoundLabels found, const Text& text, const ReadOptions& options,
              const Context& context)
      : found_(found),
        text_(text),
        options_(options),
        context_(context),
        rows_(rows_that(found, [](const FoundLabel&) { return true; })) {}

  [[nodiscard]] FoundClasses find() const {
    const Expected& expected = options_.expected;
    refuse_what_is_no_class();
    if (expected.labelling != Labelling()) return as_expected(expected.labelling);
    if (options_.classes > 2) return named();
    if (std::ranges::all_of(found_, is_usual)) return usual();
    if (expected.alphabet.size() > 0 && options_.label_use == LabelUse::needed) {
      refuse(first_unusual(), fmt::format("is no label such as 1/0 or yes/no, as {} has; name the "
                                          "positive one with ‹positive LABEL›",
                                          expected.owner));
    }
    refuse_slips();
    refuse_lone_oddities();
    return named();
  }

 private:
  [[noreturn]] void refuse(const FoundLabel& label, std::string_view why) const {
    const bool may_be_header = label.line == 1 && label.rows == 1 && found_.size() > 1;
    text_.fail(
        label.line,
        fmt::format("{} {}{}", quoted_excerpt(label.name), why,
                    may_be_header ? ". If the line is a table's header, pass ‹header yes›" : ""));
  }

  [[nodiscard]] const FoundLabel& first_unusual() const {
    return *std::ranges::find_if_not(found_, is_usual);
  }

  void refuse_what_is_no_class() const {
    for (const FoundLabel& label : found_) {
      if (is_spreadsheet_error(label.name))
        refuse(label, "is a spreadsheet's error, and no class; mend it");
    }
    if (found_.size() > kMaxClasses)
      refuse(found_.back(),
             fmt::format("makes more than {} classes, which is the limit", kMaxClasses));
    if (found_.size() > 12 && found_.size() * 2 > rows_ && !options_.classes &&
        options_.expected.labelling == Labelling()) {
      text_.fail(0, fmt::format("most rows have a label of their own: {}. Say where the classes "
                                "are with ‹label-column›, or where the outputs of traces are with "
                                "‹output-column›; if these are classes, pass ‹classes {}›",
                                listed(found_), found_.size()));
    }
  }

  /// Beside 0, a -1 may be a class or the lack of one.
  void refuse_minus_one_beside_zero() const {
    const auto zero = std::ranges::find(
        found_, "0", [](const FoundLabel& label) { return class_key(label.name); });
    const auto minus_one = std::ranges::find_if(found_, is_minus_one, &FoundLabel::name);
    if (zero == found_.end() || minus_one == found_.end() || options_.classes > 2) return;
    text_.fail(
        std::max(zero->line, minus_one->line),
        fmt::format("beside 0, the label -1 may be no label or one of three classes or more. Write "
                    "? for an unlabelled string, "
                    "pass ‹classes {}›, or set one class against the rest with ‹positive LABEL›",
                    std::max<std::size_t>(found_.size(), 3)));
  }

  [[nodiscard]] FoundClasses usual() const {
    refuse_minus_one_beside_zero();
    FoundClasses classes;
    for (const FoundLabel& label : found_) classes.labels.push_back(*parse_label(label.name));
    return classes;
  }

  /// If all but two classes are rare, the file is likelier to have two and some slips.
  void refuse_slips() const {
    const auto rows_meaning = [&](Label meaning) {
      return rows_that(found_,
                       [&](const FoundLabel& label) { return parse_label(label.name) == meaning; });
    };
    std::vector<FoundLabel> others(found_.begin(), found_.end());
    std::size_t rarer = std::min(rows_meaning(Label::positive), rows_meaning(Label::negative));
    const bool yes_and_no = rarer > 0;
    if (yes_and_no) {
      std::erase_if(others, is_usual);
    } else if (others.size() > 2) {
      std::ranges::stable_sort(others, std::greater(), &FoundLabel::rows);
      rarer = others[1].rows;
      others.erase(others.begin(), others.begin() + 2);
    } else if (std::ranges::any_of(found_, is_usual)) {
      refuse(first_unusual(),
             "is not a label such as 1/0, +/-, true/false, yes/no or accept/reject, and the other "
             "is; name the positive one with ‹positive LABEL›");
    } else {
      return;
    }
    const auto is_rare = [&](const FoundLabel& label) {
      if (yes_and_no && !parse_number<double>(label.name)) {
        return label.rows == 1 || (label.rows < 5 && label.rows * 4 <= rarer) ||
               label.rows * 100 < rows_;
      }
      return label.rows == 1 ? rarer > 2 : label.rows < 5 && label.rows * 20 <= rarer;
    };
    if (!std::ranges::all_of(others, is_rare)) return;
    refuse(std::ranges::min(others, {}, &FoundLabel::line),
           fmt::format("makes more than two classes, and is rare: the labels are {}. Mend it, pass "
                       "‹classes {}› if it is a class, or set one class "
                       "against the rest with ‹positive LABEL›",
                       listed(found_), found_.size()));
  }

  /// Among many classes a rare one is usual, but not one that misspells a common one, or a word
  /// among numbers.
  void refuse_lone_oddities() const {
    const auto is_number = [](const FoundLabel& label) {
      return parse_number<std::int64_t>(class_key(label.name)).has_value();
    };
    for (const FoundLabel& lone : found_) {
      if (lone.rows > 1 || is_number(lone)) continue;
      const std::string letters = letters_of(lone.name);
      const auto is_meant = [&](const FoundLabel& other) {
        return other.rows > 4 && letters.size() > 2 && letters_of(other.name) == letters;
      };
      if ((rows_ < 5 || rows_that(found_, is_number) + 1 < rows_) &&
          std::ranges::none_of(found_, is_meant))
        continue;
      refuse(lone, fmt::format("occurs once and looks like a slip: the labels are {}. Mend it, or "
                               "pass ‹classes {}› if it is a class",
                               listed(found_), found_.size()));
    }
  }

  [[nodiscard]] FoundClasses named() const {
    refuse_minus_one_beside_zero();
    if (options_.classes && options_.classes != found_.size()) {
      text_.fail(0, fmt::format("‹classes› is {}, and there are {}: {}", *options_.classes,
                                found_.size(), listed(found_)));
    }
    std::vector<std::string> names;
    for (const FoundLabel& label : found_) names.emplace_back(label.name);
    const Labelling labelling = in_order(std::move(names));
    const auto lone = std::ranges::find(found_, 1, &FoundLabel::rows);
    if (labelling.binary()) {
      context_.note(text_.about(
          0, fmt::format("{} is the positive class, 1, and {} is 0; ‹positive LABEL› chooses",
                         quoted_excerpt(labelling.name(Label::positive)),
                         quoted_excerpt(labelling.name(Label::negative)))));
    } else if (lone != found_.end() && rows_ > 3 * found_.size()) {
      context_.note(text_.about(
          lone->line, fmt::format("no other string has the class {}", quoted_excerpt(lone->name))));
    }
    FoundClasses classes{labelling};
    for (const FoundLabel& label : found_) classes.labels.push_back(labelling.find(label.name));
    return classes;
  }

  [[nodiscard]] FoundClasses as_expected(const Labelling& expected) const {
    std::vector<std::string> names = expected.names();
    std::vector<std::string> keys;
    std::ranges::transform(names, std::back_inserter(keys), class_key);
    std::vector<Label> labels;
    for (const FoundLabel& label : found_) {
      std::size_t place = std::ranges::find(names, label.name) - names.begin();
      if (place == names.size())
        place = std::ranges::find(keys, class_key(label.name)) - keys.begin();
      if (place < keys.size()) {
        labels.push_back(nth_label(place));
        continue;
      }
      if (expected.size() == 2 && std::ranges::all_of(found_, is_usual)) return usual();
      const std::string why = fmt::format("is none of the classes of {}", options_.expected.owner);
      if (expected.size() == 2)
        refuse(label, fmt::format("{}, {} and {}", why, quoted_excerpt(names[0]),
                                  quoted_excerpt(names[1])));
      context_.note(text_.about(label.line, quoted_excerpt(label.name) + ' ' + why));
      labels.push_back(nth_label(names.size()));
      names.emplace_back(label.name);
    }
    return {naming(text_.name(), [&] { return Labelling(names); }), labels};
  }

  FoundLabels found_;
  const Text& text_;
  const ReadOptions& options_;
  const Context& context_;
  std::size_t rows_;
};

}  // namespace

FoundClasses find_classes(FoundLabels found, const Text& text, const ReadOptions& options,
                          const Context& context) try {
  return found.empty() ? FoundClasses() : ClassFinder(found, text, options, context).find();
} catch (const InputError& error) {
  // A matrix needs no labels, so it does without a column that has none of the usual ones.
  if (options.label_use != LabelUse::copied || std::ranges::any_of(found, is_usual)) throw;
  context.note(fmt::format("{}. The labels are left out", error.what()));
  return {.labels = std::vector(found.size(), Label::unknown)};
}

}  // namespace nerode
