#pragma once

#include <functional>
#include <vector>

#include "disk/hdf5.hpp"
#include "nerode/core/context.hpp"
#include "nerode/core/sample.hpp"
#include "nerode/kernel/spec.hpp"

namespace nerode {

/// A Gram file, finished or not.
class GramReader {
 public:
  /// Throws InputError if it is not a Gram file.
  explicit GramReader(const std::string& path);

  [[nodiscard]] const h5::File& file() const { return file_; }
  [[nodiscard]] std::size_t rows() const { return shape_[0]; }
  [[nodiscard]] std::size_t columns() const { return shape_[1]; }
  /// False if it was made with --against.
  [[nodiscard]] bool symmetric() const { return !file_.has("column_labels"); }
  [[nodiscard]] bool double_precision() const;
  [[nodiscard]] Labelling labelling() const;
  [[nodiscard]] std::vector<Label> row_labels() const { return file_.read<Label>("labels"); }
  [[nodiscard]] std::vector<Label> column_labels() const {
    return file_.read<Label>(symmetric() ? "labels" : "column_labels");
  }
  /// The share of its tiles that are written. Below 1, the others hold nothing of meaning.
  [[nodiscard]] double share_done() const;

  /// Fills `entries` with whole rows from `first_row` on. Some hundred at a time read fastest.
  void read_rows(std::size_t first_row, std::span<float> entries) const;
  void read_rows(std::size_t first_row, std::span<double> entries) const;

  /// Calls take(first row, entries) for panels of at most 32 MB, in the file's own precision.
  /// After the last, throws InputError if they were damaged.
  template <typename Real>
  void for_each_panel(const Context& context,
                      const std::function<void(std::size_t, std::span<const Real>)>& take) const;
  /// Reads all entries just for that.
  void verify(const Context& context) const;

  /// The strings of a square matrix. Throws InputError for another, or one of format version 1.
  [[nodiscard]] Sample sample() const;
  [[nodiscard]] KernelSpec kernel() const;

 private:
  void read_rows(std::size_t first_row, std::size_t entries, hid_t type, void* data) const;

  h5::File file_;
  h5::Shape shape_;
};

}  // namespace nerode
