#pragma once

#include <cstring>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "nerode/core/team.hpp"

namespace nerode {

/// Packs plain values and arrays of them, for ranks of one build to exchange.
class MessageWriter {
 public:
  template <typename Plain>
  MessageWriter& put(const Plain& value) {
    return append(std::span(&value, 1));
  }
  template <typename Array>
  MessageWriter& put_array(const Array& values) {
    return put(values.size()).append(std::span(values));
  }
  Bytes take() { return std::move(bytes_); }

 private:
  template <typename Plain>
  MessageWriter& append(std::span<const Plain> values) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    const std::size_t end = bytes_.size();
    bytes_.resize(end + values.size_bytes());
    if (!values.empty()) std::memcpy(&bytes_[end], values.data(), values.size_bytes());
    return *this;
  }

  Bytes bytes_;
};

class MessageReader {
 public:
  explicit MessageReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <typename Plain>
  Plain get() {
    Plain value{};
    copy_to(std::span<Plain>(&value, 1));
    return value;
  }
  /// A std::vector or a std::string.
  template <typename Array>
  Array get_array() {
    Array values(get<std::size_t>(), typename Array::value_type{});
    copy_to(std::span(values));
    return values;
  }

 private:
  template <typename Plain>
  void copy_to(std::span<Plain> values) {
    if (values.size_bytes() > rest_.size()) throw std::logic_error("a message was cut short");
    if (!values.empty()) std::memcpy(values.data(), rest_.data(), values.size_bytes());
    rest_ = rest_.subspan(values.size_bytes());
  }

  std::span<const std::byte> rest_;
};

}  // namespace nerode
