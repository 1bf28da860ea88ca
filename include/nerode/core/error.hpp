#pragma once

#include <stdexcept>

namespace nerode {

/// A bad option or bad input. The message names the option, or the file and line.
/// Any other exception is a failure at run time.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller asked to stop, and the work has no useful partial result to return.
class Interrupted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace nerode
