#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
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

/// Throws InputError if a string has both labels, and Interrupted if the context stops a large one.
PrefixTree prefix_tree(const Sample& sample, const Context& context = {});
/// Just that first check, as far as the context allows.
void refuse_contradictions(const Sample& sample, const Context& context);

struct DufaOptions {
  /// The paper's k: extraction ends when this many closest pairs all fail to merge.
  std::size_t candidates = 50;
  /// The vectors come from work that was cut short, so the result is kept as small as if this was.
  bool hurried = false;
};

/// Alquezar and Sanfeliu's extraction: clusters the prefixes by their vectors, closest centroids
/// first, as far as the labels allow. `vectors` holds one row for each prefix of
/// `prefix_tree(sample)`, all of one length. Unlabelled states and missing transitions reject.
/// Throws InputError if a value is not finite.
Learned extract_dufa(const Sample& sample, std::span<const float> vectors,
                     const DufaOptions& options = {}, const Context& context = {});

}  // namespace nerode
