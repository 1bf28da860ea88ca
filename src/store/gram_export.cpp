#include "store/gram_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "store/output_file.hpp"

namespace nerode {
namespace {

void check_exportable(const GramReader& gram, const std::string& path, std::uint64_t least_bytes) {
  if (const double done = gram.share_done(); done < 1) {
    throw InputError(fmt::format("{} is only {}% done; rerun its `nerode gram` command first",
                                 gram.file().path(), std::floor(100 * done)));
  }
  if (path != kStandardOutput) check_room(path, least_bytes);
}

std::string npy_header(const GramReader& gram, std::size_t entry_bytes) {
  std::string fields =
      fmt::format("{{'descr': '{}f{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                  std::endian::native == std::endian::little ? '<' : '>', entry_bytes, gram.rows(),
                  gram.columns());
  // The magic, the version and the fields' length, which pads the whole to 128 bytes.
  const std::string start("\x93NUMPY\x01\x00\x76\x00", 10);
  fields.resize(0x76 - 1, ' ');
  return start + fields + '\n';
}

template <typename Real>
void write_npy(const GramReader& gram, const std::string& path, bool overwrite,
               const Context& context) {
  OutputFile output(path, overwrite);
  check_exportable(gram, path, gram.rows() * gram.columns() * sizeof(Real));
  const std::string header = npy_header(gram, sizeof(Real));
  output.file().write(std::as_bytes(std::span(header)));
  gram.for_each_panel<Real>(context, [&](std::size_t, std::span<const Real> entries) {
    output.file().write(std::as_bytes(entries));
    output.file().start_sync();
  });
  output.commit();
}

/// Two classes are -1 and +1, and more count from 1. No label is 0.
std::string libsvm_label(Label label, std::size_t classes) {
  if (label == Label::unknown) return "0";
  if (classes > 2) return std::to_string(number_of(label) + 1);
  return label == Label::positive ? "+1" : "-1";
}

/// Writes the entries of a row, each in the fewest digits that read back the same.
template <typename Real>
class LibsvmRow {
 public:
  explicit LibsvmRow(std::size_t columns) : text_((columns + 1) * kMostBytes) {}

  std::span<const char> format(std::string_view name, std::size_t row,
                               std::span<const Real> entries) {
    char* at = fmt::format_to(text_.data(), "{} 0:{}", name, row + 1);
    char* const end = text_.data() + text_.size();
    for (std::size_t column = 0; column < entries.size(); ++column) {
      *at++ = ' ';
      at = std::to_chars(at, end, column + 1).ptr;
      *at++ = ':';
      // LIBSVM refuses a number that underflows.
      const Real entry =
          std::abs(entries[column]) < std::numeric_limits<Real>::min() ? 0 : entries[column];
      at = std::to_chars(at, end, entry).ptr;
    }
    *at++ = '\n';
    return {text_.data(), at};
  }

 private:
  static constexpr std::size_t kMostBytes = 48;
  std::vector<char> text_;
};

template <typename Real>
void write_libsvm(const GramReader& gram, const std::string& path, bool overwrite,
                  const Context& context) {
  const std::size_t columns = gram.columns();
  OutputFile output(path, overwrite);
  check_exportable(gram, path, gram.rows() * columns * (std::to_string(columns).size() + 2));
  const std::vector<Label> labels = gram.row_labels();
  const std::size_t unlabelled = std::ranges::count(labels, Label::unknown);
  // Among labelled training rows, svm-train would take the label 0 for a third class.
  const bool skip_unlabelled = gram.symmetric() && unlabelled < labels.size();
  if (unlabelled > 0) {
    context.note(fmt::format("{} rows have no label, and {}", unlabelled,
                             skip_unlabelled ? "are left out" : "get 0"));
  }
  const std::size_t classes = gram.labelling().size();
  LibsvmRow<Real> text(columns);
  gram.for_each_panel<Real>(context, [&](std::size_t row, std::span<const Real> entries) {
    for (; !entries.empty(); entries = entries.subspan(columns), ++row) {
      if (skip_unlabelled && labels[row] == Label::unknown) continue;
      output.file().write(std::as_bytes(
          text.format(libsvm_label(labels[row], classes), row, entries.first(columns))));
    }
    output.file().start_sync();
  });
  output.commit();
}

}  // namespace

void export_npy(const GramReader& gram, const std::string& path, bool overwrite,
                const Context& context) {
  (gram.double_precision() ? write_npy<double> : write_npy<float>)(gram, path, overwrite, context);
}

void export_libsvm(const GramReader& gram, const std::string& path, bool overwrite,
                   const Context& context) {
  if (gram.kernel().log) {
    throw InputError(
        fmt::format("{} holds logarithms, which are no kernel; for LIBSVM, make it without ‹log›",
                    gram.file().path()));
  }
  (gram.double_precision() ? write_libsvm<double> : write_libsvm<float>)(gram, path, overwrite,
                                                                         context);
}

}  // namespace nerode
