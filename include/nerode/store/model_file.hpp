#pragma once

#include <string>

#include "nerode/formats/read_options.hpp"
#include "nerode/learn/method.hpp"
#include "nerode/learn/model.hpp"

namespace nerode {

/// Throws InputError unless the path's ending names a format that can hold what the method learns
/// from this sample: .dot or .gv for an automaton, .att for an acceptor, and .h5 for any model.
void check_model_format(const std::string& path, const Method& method, const Sample& sample);

/// In the format that the path's ending names. The file appears whole or not at all. An .att
/// file gets its symbol table beside it, and "-" writes DOT to standard output.
void save_model(const Model& model, const std::string& path, bool overwrite);

/// Reads an HDF5 model or an automaton as text, whatever the file's name. Throws InputError.
Model load_model(const std::string& path, const Context& context = {});

/// For ReadOptions, so that strings are read as the model's were.
Expected expected_by(const Model& model);

}  // namespace nerode
