#pragma once

#include <array>

#include "disk/hdf5.hpp"
#include "nerode/learn/model.hpp"

namespace nerode {

/// All that differs between the alternatives of Model::classifier. Each has a file in this folder.
struct ModelKind {
  std::string_view name;  ///< As stored.
  bool needs_known_symbols;
  const Alphabet& (*alphabet)(const Model& model);
  const Labelling& (*labelling)(const Model& model);
  std::vector<Label> (*classify)(const Model& model, const Sample& sample, const Context& context);
  std::vector<double> (*scores)(const Model& model, const Sample& sample, const Context& context);
  std::vector<Fact> (*describe)(const Model& model);
  /// Both leave the alphabet and the labelling to their caller.
  void (*store)(const Model& model, h5::File& file);
  Model (*load)(const h5::File& file, const Alphabet& alphabet, const Labelling& labelling);
};

extern const ModelKind kAutomatonKind;
extern const ModelKind kNetKind;
extern const ModelKind kSvmKind;

/// In the order of the alternatives.
inline constexpr std::array kModelKinds = {&kAutomatonKind, &kNetKind, &kSvmKind};

inline const ModelKind& kind_of(const Model& model) {
  return *kModelKinds.at(model.classifier.index());
}

}  // namespace nerode
