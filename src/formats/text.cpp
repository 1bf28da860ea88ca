#include "formats/text.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <utf8.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>
#include <utility>

#include "formats/other_formats.hpp"

namespace nerode {
namespace {

constexpr std::size_t kMaxTextBytes = 4'000'000'000;
/// gzip packs one repeated byte 230 to 1,030 times, and a log some fifty times.
constexpr std::size_t kMaxPacking = 200;
constexpr std::size_t kBytesAtAnyPacking = 100'000'000;

void check_text_size(const std::string& name, std::size_t bytes, std::size_t stored) {
  if (bytes > kMaxTextBytes) {
    throw InputError(fmt::format("{}: the text is past the limit of {} GB", name,
                                 kMaxTextBytes / 1'000'000'000));
  }
  if (bytes > kBytesAtAnyPacking && bytes / kMaxPacking > stored) {
    throw InputError(
        fmt::format("{}: the gzip data grows past the limit of {} times its size; if "
                    "that is meant, unpack it first",
                    name, kMaxPacking));
  }
}

std::string read_bytes(const std::string& path, const std::string& name, const Context& context) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(
      path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"), gzclose);
  if (!file) throw InputError(fmt::format("{}: {}", name, std::strerror(errno)));

  std::error_code no_size;
  const std::size_t stored = std::filesystem::file_size(path, no_size);
  std::string bytes;
  if (!no_size) check_text_size(name, stored, stored);
  bytes.reserve(no_size ? 0 : stored);
  // A piece that stays in the cache spares us zeroing the whole string first.
  std::string piece(std::size_t{1} << 16, '\0');
  while (const std::size_t count = gzfread(piece.data(), 1, piece.size(), file.get())) {
    bytes.append(piece, 0, count);
    // No text holds these, even in UTF-16, so what has been read is enough to refuse it.
    if (std::string_view(piece.data(), count).contains(std::string(4, '\0'))) return bytes;
    context.throw_if_stop_requested();
    // A pipe has no offset: its -1 passes for any size.
    check_text_size(name, bytes.size(), gzoffset(file.get()));
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status == Z_ERRNO) throw InputError(fmt::format("{}: {}", name, std::strerror(errno)));
  if (status != Z_OK) throw InputError(name + ": the gzip data is damaged or cut short");
  return bytes;
}

/// Spreadsheets' "Unicode text" and PowerShell's redirections are UTF-16, low byte first.
std::string from_utf16(std::string_view bytes, const Text& text) {
  std::u16string units(bytes.size() / 2, u'\0');
  std::memcpy(units.data(), bytes.data(), units.size() * 2);
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    text.fail(0, "this is damaged UTF-16 text; save the file as UTF-8");
  }
}

/// Text pasted from a web page has no-break spaces where its writer typed spaces.
void unify_spaces(std::string& text) {
  std::size_t kept = text.find("\u00A0");
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    const bool no_break = text[at] == '\xC2' && text[at + 1] == '\xA0';
    text[kept++] = no_break ? ' ' : text[at];
    if (no_break) ++at;
  }
  text.resize(kept);
}

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char byte : text) bits |= byte;
  return bits < 0x80;
}

}  // namespace

Text::Text(std::string name, std::string bytes)
    : name_(std::move(name)), contents_(std::move(bytes)) {
  refuse_binary_formats(*this);
  if (contents_.starts_with("\xFF\xFE")) contents_ = from_utf16(contents_, *this);
  if (contents_.starts_with("\xEF\xBB\xBF")) contents_.erase(0, 3);
  unify_line_ends(contents_);
  const bool ascii = is_ascii(contents_);
  if (!ascii) unify_spaces(contents_);
  const std::size_t bad =
      std::min(contents_.find('\0'), ascii ? std::string::npos : utf8::find_invalid(contents_));
  if (bad != std::string::npos) {
    fail(1 + std::ranges::count(contents().substr(0, bad), '\n'),
         "this is not UTF-8 text; save the file as UTF-8");
  }
}

Text Text::load(const std::string& path, const Context& context) {
  const std::string name = path == "-" ? "standard input" : path;
  return {name, read_bytes(path, name, context)};
}

std::string Text::about(std::size_t line, std::string_view message) const {
  if (line == 0) return fmt::format("{}: {}", name_, message);
  return fmt::format("{}:{}: {}", name_, line, message);
}

std::string_view take_token(std::string_view& text, std::string_view separator) {
  if (separator.empty()) return take_token(text);
  std::string_view token;
  while (token.empty() && !text.empty()) {
    token = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(token.size() + separator.size(), text.size()));
    if (separator[0] != '\0') token = trimmed(token);  // A null stands between whole tokens.
  }
  return token;
}

std::string_view take_character(std::string_view& text) {
  const char* end = text.data();
  utf8::unchecked::next(end);
  const std::string_view character(text.data(), end);
  text.remove_prefix(character.size());
  return character;
}

std::vector<std::string_view> first_lines(const Text& text, std::string_view comment) {
  std::vector<std::string_view> first;
  for (Lines lines(text.contents()); first.size() < kLinesProbed && lines.next_filled();) {
    if (const auto line = trimmed(lines.line()); !line.starts_with(comment)) first.push_back(line);
  }
  return first;
}

bool is_on_disk(const std::string& path) {
  std::error_code unreadable;
  return std::filesystem::exists(path, unreadable);
}

bool has_ending(std::string_view path, std::initializer_list<std::string_view> endings) {
  if (path.ends_with(".gz")) path.remove_suffix(3);
  const std::string_view own = path.substr(std::min(path.rfind('.'), path.size()));
  return std::ranges::any_of(endings, [&](auto ending) { return equal_in_any_case(own, ending); });
}

std::string quoted_excerpt(std::string_view text) {
  const char* const end = text.data() + text.size();
  const char* cut = text.data();
  for (int left = 40; left > 0 && cut != end; --left) utf8::unchecked::next(cut);
  return fmt::format("'{}{}'", std::string_view(text.data(), cut), cut == end ? "" : "...");
}

}  // namespace nerode
