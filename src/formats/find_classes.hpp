#pragma once

#include "formats/text.hpp"
#include "nerode/formats/read_options.hpp"

namespace nerode {

/// One label of a file, in all its spellings.
struct FoundLabel {
  std::string_view name;  ///< The commonest spelling.
  std::size_t line = 0;   ///< The first that has it.
  std::size_t rows = 0;
};

struct FoundClasses {
  Labelling labelling = {};
  std::vector<Label> labels = {};  ///< For each found label.
};

/// Tells classes from slips. With an expected labelling, its classes keep their numbers. Throws
/// InputError, naming the line and the option that settles it.
FoundClasses find_classes(std::span<const FoundLabel> found, const Text& text,
                          const ReadOptions& options, const Context& context);

}  // namespace nerode
