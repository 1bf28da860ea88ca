#pragma once

#include <hdf5.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "disk/seal.hpp"

/// Small owners over HDF5's C interface. The library is not thread-safe: one thread at a time.
namespace nerode::h5 {

/// The layout of every kind of file that this build writes, and the newest that it reads.
inline constexpr std::uint64_t kFormatVersion = 2;

/// Throws std::runtime_error with HDF5's own reason if `status` is negative.
hid_t check(hid_t status);

/// Owns any HDF5 identifier.
class Id {
 public:
  explicit Id(hid_t id) : id_(check(id)) {}
  Id(Id&& other) noexcept : id_(other.release()) {}
  Id& operator=(Id&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Id();

  operator hid_t() const { return id_; }
  hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

 private:
  hid_t id_;
};

/// The type of a number or an enumeration's underlying number.
template <typename Number>
hid_t type_of() {
  if constexpr (std::is_enum_v<Number>) {
    return type_of<std::underlying_type_t<Number>>();
  } else if constexpr (std::is_floating_point_v<Number>) {
    return sizeof(Number) == 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
  } else if constexpr (sizeof(Number) == 1) {
    return std::is_signed_v<Number> ? H5T_NATIVE_INT8 : H5T_NATIVE_UINT8;
  } else if constexpr (sizeof(Number) == 2) {
    return std::is_signed_v<Number> ? H5T_NATIVE_INT16 : H5T_NATIVE_UINT16;
  } else if constexpr (sizeof(Number) == 4) {
    return std::is_signed_v<Number> ? H5T_NATIVE_INT32 : H5T_NATIVE_UINT32;
  } else {
    return std::is_signed_v<Number> ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT64;
  }
}

using Value = std::variant<std::uint64_t, double, std::string>;

struct Attribute {
  std::string name;
  Value value;
};
using Attributes = std::vector<Attribute>;

std::string to_text(const Value& value);

using Shape = std::vector<hsize_t>;

/// Whether a plain file starts as HDF5 does. A pipe loses no byte to this, and text does not pay
/// for starting the library. Throws InputError for a file of ours that is damaged just there.
bool is_hdf5(const std::string& path);

/// A file of Nerode's. Attributes belong to its root, and a dataset's name may hold slashes.
class File {
 public:
  /// Replaces whatever is at `path`. `kind` is "gram", "sweep", "model"...
  static File create(const std::string& path, std::string_view kind);
  /// Throws InputError if it is missing, not ours, of a newer format, or damaged.
  static File open(const std::string& path, bool writable = false);

  [[nodiscard]] hid_t id() const { return id_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string kind() const;
  [[nodiscard]] std::uint64_t format_version() const {
    return get<std::uint64_t>("format_version");
  }
  /// Throws InputError, saying what the file holds instead.
  void expect_kind(std::string_view expected) const;

  /// An existing number is rewritten in place, which leaves the file's structure alone.
  void set(const std::string& name, const Value& value);
  /// In the order of their names.
  [[nodiscard]] Attributes attributes() const;
  template <typename Type>
  [[nodiscard]] Type get(const std::string& name) const {
    const Value value = attribute(name);
    if (!std::holds_alternative<Type>(value)) damaged(name);
    return std::get<Type>(value);
  }

  /// An array of numbers: one-dimensional, unless a shape is given.
  template <typename Array>
  void write(const std::string& name, const Array& numbers, const Shape& shape = {}) {
    write_raw(name, type_of<typename Array::value_type>(),
              shape.empty() ? Shape{numbers.size()} : shape, numbers.data());
  }
  void write_texts(const std::string& name, const std::vector<std::string>& texts);
  void write_raw(const std::string& name, hid_t type, const Shape& shape, const void* data);

  /// A one-dimensional dataset of zeros, whose place in the file is fixed from now on.
  void reserve(const std::string& name, hid_t type, std::size_t count);

  /// Makes room for a checksum of all that was set, written or reserved so far. Unlike the seal,
  /// it outlasts a tool that adds to the file or repacks it.
  void reserve_checksum();

  [[nodiscard]] bool has(const std::string& name) const;
  /// Readers throw InputError if the dataset is missing or unreadable.
  [[nodiscard]] Id dataset(const std::string& name) const;
  [[nodiscard]] Shape shape(const std::string& name) const;
  [[nodiscard]] std::size_t elements(const std::string& name) const;
  template <typename Plain>
  [[nodiscard]] std::vector<Plain> read(const std::string& name, hid_t type) const {
    std::vector<Plain> values(elements(name));
    read_raw(name, type, values.data());
    return values;
  }
  template <typename Number>
  [[nodiscard]] std::vector<Number> read(const std::string& name) const {
    return read<Number>(name, type_of<Number>());
  }
  [[nodiscard]] std::vector<std::string> read_texts(const std::string& name) const;
  /// Throws InputError: the part of that name is not as Nerode writes it.
  [[noreturn]] void damaged(const std::string& name) const;

  void flush();
  /// Unlike the destructor, reports a failure to write.
  void close();
  /// For a finished file: fills in the checksum, if it has room for one, and adds the seal.
  void close_and_seal(ByteRange skipped = {});

 private:
  File(Id id, std::string path) : id_(std::move(id)), path_(std::move(path)) {}
  [[nodiscard]] Value attribute(const std::string& name) const;
  void read_raw(const std::string& name, hid_t type, void* data) const;

  [[nodiscard]] std::uint64_t checksum_of_parts() const;

  Id id_;
  std::string path_;
  std::string parts_;  ///< The names made so far, with "@" before an attribute's.
};

}  // namespace nerode::h5
