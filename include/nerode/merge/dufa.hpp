#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/merge/learned.hpp"

namespace nerode {

/// The prefixes of a sample's labelled strings, in shortlex order. Prefix 0 is the empty string;
/// any other prefix i is prefix parents[i] followed by symbols[i].
struct PrefixTree {
  std::vector<std::uint32_t> parents;
  std::vector<Symbol> symbols;

  [[nodiscard]] std::size_t size() const { return parents.size(); }
};

/// Gives one row for each prefix, all of one length. It may throw Interrupted after a stop.
using PrefixVectors = std::function<std::vector<float>(const PrefixTree&)>;

/// Throws InputError if a string has two labels, as far as the context lets it look.
void refuse_contradictions(const Sample& sample, const Context& context);

struct DufaOptions {
  /// The paper's k: extraction ends when this many closest pairs all fail to merge.
  std::size_t candidates = 50;
  /// The vectors come from work that was cut short, so the result is kept as small as if this was.
  bool hurried = false;
};

/// Alquezar and Sanfeliu's extraction: clusters the prefixes by their vectors, closest centroids
/// first, as far as the labels allow. Unlabelled states and missing transitions reject.
/// Throws InputError if a value is not finite.
Learned extract_dufa(const Sample& sample, const PrefixVectors& vectors_of,
                     const DufaOptions& options = {}, const Context& context = {});

}  // namespace nerode
