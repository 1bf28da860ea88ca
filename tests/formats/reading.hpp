#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "formats/parsers.hpp"

namespace nerode::testing {

using Typed = std::initializer_list<std::pair<std::string_view, std::string_view>>;

inline ReadOptions options_of(Typed typed) {
  ReadOptions options;
  for (const auto& option : typed) set_read_option(options, option.first, option.second);
  return options;
}

/// As `predict` reads, for a model of these symbols.
inline ReadOptions for_model(const std::vector<std::string>& symbols,
                             const Splitting& splitting = {}, Typed typed = {}) {
  ReadOptions options = options_of(typed);
  options.label_use = LabelUse::ignored;
  options.expected.alphabet = Alphabet(symbols);
  options.expected.splitting = splitting;
  options.expected.owner = "the model";
  return options;
}

/// As `gram` reads.
inline ReadOptions for_matrix(Typed typed = {}) {
  ReadOptions options = options_of(typed);
  options.label_use = LabelUse::copied;
  return options;
}

/// Such as "+a.b - ?b": each string's label, then its symbols with dots between them.
inline std::string shown(const Sample& sample) {
  std::string text;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    text += row == 0 ? "" : " ";
    text += "?-+"[static_cast<int>(sample.labels()[row]) + 1];
    for (std::size_t at = 0; at < sample[row].size(); ++at) {
      text += (at == 0 ? "" : ".") + sample.alphabet().text(sample[row][at]);
    }
  }
  return text;
}

/// The sample as shown, followed by any warnings; or else the error.
inline std::string outcome(std::string_view contents, const ReadOptions& options,
                           const std::string& name = "in") {
  std::string warnings;
  Context context;
  context.note = [&](std::string_view note) { warnings.append(" | ").append(with_flags(note)); };
  try {
    const Sample sample = parse_sample(Text(name, std::string(contents)), options, context);
    return shown(sample) + warnings;
  } catch (const InputError& error) {
    return "error: " + with_flags(error.what());
  }
}
inline std::string outcome(std::string_view contents, Typed typed = {}) {
  return outcome(contents, options_of(typed));
}

inline ::testing::AssertionResult says(const std::string& text,
                                       std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (!text.contains(part)) {
      return ::testing::AssertionFailure() << "no '" << part << "' in: " << text;
    }
  }
  return ::testing::AssertionSuccess();
}

/// A file that lasts as long as this object.
struct ScratchFile {
  ScratchFile(std::string_view name, std::string_view contents)
      : path(::testing::TempDir() + std::to_string(getpid()) + std::string(name)) {
    std::ofstream(path, std::ios::binary) << contents;
  }
  ~ScratchFile() { std::filesystem::remove(path); }

  std::string path;
};

}  // namespace nerode::testing
