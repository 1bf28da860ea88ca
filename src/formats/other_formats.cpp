#include "formats/other_formats.hpp"

#include <fmt/format.h>

#include <array>

#include "nerode/formats/automaton_file.hpp"

namespace nerode {
namespace {

struct Signature {
  std::string_view start;
  std::string_view name;
};

constexpr std::array kBinarySignatures = std::to_array<Signature>({
    {"PK\x03\x04", "a zip archive or a spreadsheet"},
    {"\xD0\xCF\x11\xE0", "an Excel file"},
    {"\x89HDF", "an HDF5 file"},
    {"\x93NUMPY", "a NumPy file"},
    {"PAR1\x15", "a Parquet file"},
    {"\x80\x04\x95", "a pickle"},
    {"\x80\x05\x95", "a pickle"},
    {"BZh91AY", "packed by bzip2"},
    {"\xFD"
     "7zXZ",
     "packed by xz"},
    {"\x28\xB5\x2F\xFD", "packed by zstd"},
    {"BAM\x01", "a BAM file"},
    {"\xD6\xFD\xB2\x7E", "a compiled OpenFst file"},
});

/// In lower case, and with one space for any white space.
constexpr std::array kTextSignatures = std::to_array<Signature>({
    {"digraph ", "an automaton"},
    {"digraph{", "an automaton"},
    {"strict digraph", "an automaton"},
    {"{\"", "JSON"},
    {"{ \"", "JSON"},
    {"[{\"", "JSON"},
    {"[ { \"", "JSON"},
    {"[ {\"", "JSON"},
    {"[[\"", "JSON"},
    {"[ [ \"", "JSON"},
    {"[ [\"", "JSON"},
    {"[ \"", "JSON"},
    {"<?xml", "XML"},
    {"<log ", "an XES log"},
    {"<!doctype", "a web page"},
    {"<html", "a web page"},
    {"@relation ", "an ARFF file"},
    {"@hd vn:", "a SAM file"},
    {"@sq sn:", "a SAM file"},
    {"##fileformat=vcf", "a VCF file"},
    {"# stockholm", "a Stockholm alignment"},
    {"clustal ", "a Clustal alignment"},
    {"locus ", "a GenBank file"},
    {"version https://git-lfs", "a Git LFS pointer"},
});

}  // namespace

void refuse_binary_formats(const Text& text) {
  for (const Signature& signature : kBinarySignatures) {
    if (!text.contents().starts_with(signature.start)) continue;
    text.fail(0,
              fmt::format("this is {}, and plain or gzipped text is needed here", signature.name));
  }
}

void refuse_other_text_formats(const Text& text) {
  std::string start;
  for (std::string_view line : first_lines(text, "%")) {
    while (start.size() < 64 && !line.empty()) start.append(take_token(line).substr(0, 64)) += ' ';
  }
  const auto refuse = [&](std::string_view name) {
    text.fail(1,
              fmt::format("this is {}, and a file of strings is needed here: save them as a table, "
                          "or pass ‹input-format› if the file is one",
                          name));
  };
  if (is_automaton_path(text.name())) refuse("an automaton");
  for (const Signature& signature : kTextSignatures) {
    if (equal_in_any_case(start.substr(0, signature.start.size()), signature.start))
      refuse(signature.name);
  }
}

}  // namespace nerode
