#include "disk/hdf5.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "core/valid_utf8.hpp"
#include "nerode/core/error.hpp"
#include "nerode/core/random.hpp"
#include "nerode/core/version.hpp"

namespace nerode::h5 {
namespace {

constexpr std::string_view kFormatPrefix = "nerode-";

Id access_list() {
  H5dont_atexit();  // After a failed write, HDF5's own clean-up at exit crashes.
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  Id list(H5Pcreate(H5P_FILE_ACCESS));
  // Runs exclude each other by a lock of their own; HDF5's would let a reader break a run.
  check(H5Pset_file_locking(list, false, true));
  // Ranks on different nodes write big datasets, and must not share a page with anything else.
  check(H5Pset_alignment(list, getpagesize(), getpagesize()));
  return list;
}

Id text_type() {
  Id type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type, H5T_VARIABLE));
  check(H5Tset_cset(type, H5T_CSET_UTF8));
  return type;
}

std::string quoted_field(const std::string& record, std::string_view opening) {
  const std::size_t found = record.find(opening);
  if (found == std::string::npos) return "";
  const std::size_t begin = found + opening.size();
  return record.substr(begin, record.find("', ", begin) - begin);
}

std::string take_text(char* allocated) {
  std::string text = valid_utf8(allocated == nullptr ? "" : allocated);
  H5free_memory(allocated);
  return text;
}

std::string last_error() {
  std::string reason = "unknown error";
  const auto innermost = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    if (depth == 0) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, innermost, &reason);
  // A failed system call comes as a long record, of which two fields matter.
  const std::string file = quoted_field(reason, "filename = '");
  const std::string cause = quoted_field(reason, "error message = '");
  return !file.empty() && !cause.empty() ? fmt::format("{}: {}", file, cause) : "HDF5: " + reason;
}

}  // namespace

hid_t check(hid_t status) {
  if (status < 0) throw std::runtime_error(last_error());
  return status;
}

Id::~Id() {
  if (id_ >= 0) H5Idec_ref(id_);
}

std::string to_text(const Value& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

bool is_hdf5(const std::string& path) {
  if (!std::filesystem::is_regular_file(path)) return false;
  std::string start(4, '\0');
  if (!std::ifstream(path, std::ios::binary).read(start.data(), 4)) return false;
  return start == "\x89HDF" || verify_seal(path);
}

File File::create(const std::string& path, std::string_view kind) {
  const Id access = access_list();
  File file(Id(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access)), path);
  file.set("format", fmt::format("{}{}", kFormatPrefix, kind));
  file.set("format_version", kFormatVersion);
  file.set("version", std::string(version()));
  return file;
}

File File::open(const std::string& path, bool writable) {
  if (!std::filesystem::exists(path)) throw InputError(fmt::format("{}: no such file", path));
  if (access(path.c_str(), R_OK) != 0)
    throw InputError(fmt::format("{}: {}", path, std::strerror(errno)));
  if (!is_hdf5(path)) throw InputError(fmt::format("{}: not a readable HDF5 file", path));
  const bool sealed = verify_seal(path);
  const Id access = access_list();
  const hid_t id = H5Fopen(path.c_str(), writable ? H5F_ACC_RDWR : H5F_ACC_RDONLY, access);
  if (id < 0) {
    const std::string reason = last_error();
    throw InputError(fmt::format("{} {}: {}", path,
                                 reason.contains("to lock") ? "is in use" : "is damaged", reason));
  }
  File file(Id(id), path);
  if (H5Aexists(id, "format") <= 0 || H5Aexists(id, "format_version") <= 0 ||
      !to_text(file.attribute("format")).starts_with(kFormatPrefix)) {
    throw InputError(fmt::format("{}: an HDF5 file that Nerode did not write", path));
  }
  if (const auto found = file.get<std::uint64_t>("format_version"); found > kFormatVersion) {
    throw InputError(fmt::format("{}: format version {} needs a newer Nerode; this one reads {}",
                                 path, found, kFormatVersion));
  }
  if (!sealed && file.format_version() > 1 && H5Aexists(id, "checksum") > 0) {
    const auto stored = file.get<std::uint64_t>("checksum");
    if (stored != 0 && stored != file.checksum_of_parts()) {
      throw InputError(path + " is damaged: its checksum does not fit its contents");
    }
  }
  return file;
}

std::string File::kind() const { return get<std::string>("format").substr(kFormatPrefix.size()); }

void File::expect_kind(std::string_view expected) const {
  if (kind() == expected) return;
  throw InputError(fmt::format("{}: a {} file, not a {} file", path_, kind(), expected));
}

void File::set(const std::string& name, const Value& value) {
  if (H5Aexists(id_, name.c_str()) <= 0) parts_ += " @" + name;
  const auto write = [&](hid_t type, const void* data) {
    const Id scalar(H5Screate(H5S_SCALAR));
    const Id attribute(H5Aexists(id_, name.c_str()) > 0
                           ? H5Aopen(id_, name.c_str(), H5P_DEFAULT)
                           : H5Acreate2(id_, name.c_str(), type, scalar, H5P_DEFAULT, H5P_DEFAULT));
    check(H5Awrite(attribute, type, data));
  };
  if (const auto* text = std::get_if<std::string>(&value)) {
    const std::string valid = valid_utf8(*text);
    const char* characters = valid.c_str();
    write(text_type(), &characters);
  } else if (const auto* real = std::get_if<double>(&value)) {
    write(H5T_NATIVE_DOUBLE, real);
  } else {
    write(H5T_NATIVE_UINT64, &std::get<std::uint64_t>(value));
  }
}

Value File::attribute(const std::string& name) const {
  if (H5Aexists(id_, name.c_str()) <= 0) damaged(name);
  const Id attribute(H5Aopen(id_, name.c_str(), H5P_DEFAULT));
  const Id type(H5Aget_type(attribute));
  // Users may add attributes of their own, of any type and shape.
  if (H5Sget_simple_extent_npoints(Id(H5Aget_space(attribute))) != 1) return "(an array)";
  const auto read = [&](auto value, hid_t as) {
    check(H5Aread(attribute, as, &value));
    return value;
  };
  if (H5Tget_class(type) == H5T_INTEGER) return read(std::uint64_t{}, H5T_NATIVE_UINT64);
  if (H5Tget_class(type) == H5T_FLOAT) return read(double{}, H5T_NATIVE_DOUBLE);
  if (H5Tis_variable_str(type) > 0) return take_text(read(static_cast<char*>(nullptr), type));
  return "(another type)";
}

Attributes File::attributes() const {
  Attributes all;
  const auto collect = [](hid_t, const char* name, const H5A_info_t*, void* into) -> herr_t {
    static_cast<Attributes*>(into)->push_back({name, {}});
    return 0;
  };
  check(H5Aiterate2(id_, H5_INDEX_NAME, H5_ITER_INC, nullptr, collect, &all));
  for (Attribute& each : all) each.value = attribute(each.name);
  return all;
}

void File::write_texts(const std::string& name, const std::vector<std::string>& texts) {
  std::vector<std::string> valid(texts.size());
  std::ranges::transform(texts, valid.begin(), valid_utf8);
  std::vector<const char*> pointers(texts.size());
  std::ranges::transform(valid, pointers.begin(),
                         [](const std::string& text) { return text.c_str(); });
  write_raw(name, text_type(), {texts.size()}, pointers.data());
}

void File::write_raw(const std::string& name, hid_t type, const Shape& shape, const void* data) {
  const Id space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
  const Id links(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_create_intermediate_group(links, 1));
  const Id created(H5Dcreate2(id_, name.c_str(), type, space, links, H5P_DEFAULT, H5P_DEFAULT));
  parts_ += ' ' + name;
  if (H5Sget_simple_extent_npoints(space) == 0) return;
  check(H5Dwrite(created, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data));
}

void File::reserve(const std::string& name, hid_t type, std::size_t count) {
  const Id creation(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY));
  check(H5Pset_fill_time(creation, H5D_FILL_TIME_ALLOC));
  const hsize_t extent = count;
  const Id space(H5Screate_simple(1, &extent, nullptr));
  const Id created(H5Dcreate2(id_, name.c_str(), type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
  // A sweep's rows can be gigabytes, and have a checksum each.
  if (H5Tget_class(type) != H5T_COMPOUND) parts_ += ' ' + name;
}

void File::reserve_checksum() {
  set("checksum_of", parts_.substr(1));
  set("checksum", std::uint64_t{0});
}

std::uint64_t File::checksum_of_parts() const {
  std::uint64_t checksum = 0;
  std::istringstream names(get<std::string>("checksum_of"));
  for (std::string name; names >> name;) {
    if (name[0] == '@') {
      checksum = hash_text(to_text(attribute(name.substr(1))), checksum);
    } else if (const Id type(H5Dget_type(dataset(name))); H5Tis_variable_str(type) > 0) {
      for (const std::string& text : read_texts(name)) checksum = hash_text(text, checksum);
    } else {
      std::vector<std::byte> bytes(elements(name) * H5Tget_size(type));
      read_raw(name, type, bytes.data());
      checksum = hash_bytes(bytes, checksum);
    }
  }
  return checksum;
}

bool File::has(const std::string& name) const {
  return H5Lexists(id_, name.c_str(), H5P_DEFAULT) > 0;
}

Id File::dataset(const std::string& name) const {
  const hid_t id = H5Dopen2(id_, name.c_str(), H5P_DEFAULT);
  if (id < 0) damaged(name);
  return Id(id);
}

Shape File::shape(const std::string& name) const {
  const Id space(H5Dget_space(dataset(name)));
  Shape extents(check(H5Sget_simple_extent_ndims(space)));
  check(H5Sget_simple_extent_dims(space, extents.data(), nullptr));
  return extents;
}

std::size_t File::elements(const std::string& name) const {
  return check(H5Sget_simple_extent_npoints(Id(H5Dget_space(dataset(name)))));
}

void File::read_raw(const std::string& name, hid_t type, void* data) const {
  if (elements(name) == 0) return;
  if (H5Dread(dataset(name), type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data) < 0) damaged(name);
}

std::vector<std::string> File::read_texts(const std::string& name) const {
  std::vector<std::string> texts;
  for (char* allocated : read<char*>(name, text_type())) texts.push_back(take_text(allocated));
  return texts;
}

void File::damaged(const std::string& name) const {
  throw InputError(fmt::format("{} is damaged: '{}' is missing or wrong", path_, name));
}

void File::flush() { check(H5Fflush(id_, H5F_SCOPE_LOCAL)); }

void File::close() {
  flush();
  check(H5Fclose(id_.release()));
}

void File::close_and_seal(ByteRange skipped) {
  if (H5Aexists(id_, "checksum") > 0) set("checksum", checksum_of_parts());
  const bool has_seals = format_version() > 1;
  close();
  if (has_seals) add_seal(path_, skipped);
}

}  // namespace nerode::h5
