#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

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

/// What `work` returns. Its InputError gets `subject`, such as a file or an option, in front.
template <typename Work>
auto naming(std::string_view subject, const Work& work) try {
  return work();
} catch (const InputError& error) {
  throw InputError(std::string(subject) + ": " + error.what());
}

}  // namespace nerode
