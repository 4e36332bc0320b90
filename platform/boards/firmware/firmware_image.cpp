#include "platform/boards/firmware/firmware_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "models/kernel/nearest.h"
#include "platform/boards/firmware/intel_hex.h"

namespace motevp {
namespace {

constexpr uintmax_t kLargestFirmwareFile = uintmax_t{256} << 20;

// The bits of `text` as an integer of `size` bytes, if it is one and fits.
std::optional<uint64_t> integer_bits(const std::string& text, NumberKind kind, size_t size) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  char* end = nullptr;
  const long double value = std::strtold(text.c_str(), &end);  // exact for 64 bits, and reads hex
  const long double range = std::ldexp(1.0L, static_cast<int>(8 * size));
  const long double low = kind == NumberKind::kSigned || kind == NumberKind::kUnknown ? -range / 2 : 0;
  const long double high = kind == NumberKind::kBoolean ? 2 : kind == NumberKind::kSigned ? range / 2 : range;
  if (text.empty() || *end != '\0' || !(value >= low && value < high) || value != std::floor(value)) return {};
  return static_cast<uint64_t>(value < 0 ? value + range : value);
}

std::string_view kind_name(NumberKind kind) {
  if (kind == NumberKind::kSigned) return "a signed integer";
  if (kind == NumberKind::kUnsigned) return "an unsigned integer";
  if (kind == NumberKind::kFloat) return "a floating-point number";
  return kind == NumberKind::kBoolean ? "a boolean" : "an integer (for a float, build with -g)";
}

// The global one of that name, or else every static one.
std::vector<const Symbol*> symbols_named(std::string_view name, const ElfFile& elf) {
  std::vector<const Symbol*> found;
  const bool is_linked_name =
      std::any_of(elf.symbols().begin(), elf.symbols().end(), [&](const Symbol& each) { return each.linked == name; });
  for (const Symbol& each : elf.symbols()) {
    if ((is_linked_name ? each.linked : each.name) != name) continue;
    if (each.global) return {&each};
    found.push_back(&each);
  }
  return found;
}

}  // namespace

FirmwareImage::FirmwareImage(const std::vector<FirmwareFile>& files, Chip chip) : chip_(std::move(chip)) {
  for (const FirmwareFile& named : files) {
    File& file = files_.emplace_back(File{named, nullptr, nullptr, {}});
    file.read(chip_.flash_base);
    if (file.elf && files.size() > 1)
      symbols_.insert(symbols_.end(), file.elf->symbols().begin(), file.elf->symbols().end());
    name_ += (name_.empty() ? "" : "' with '") + file.name;
  }
  std::stable_sort(symbols_.begin(), symbols_.end(),
                   [](const Symbol& a, const Symbol& b) { return a.address < b.address; });
  check_overlaps();
}

void FirmwareImage::File::read(uint32_t flash_base) {
  using Key = std::tuple<std::filesystem::path, std::optional<uint32_t>, uint32_t>;
  using Contents = std::pair<std::weak_ptr<const ElfFile>, std::weak_ptr<const std::vector<Segment>>>;
  static std::map<Key, Contents> in_use;  // by the nodes built so far
  Contents& known = in_use[{path, address, flash_base}];
  elf = known.first.lock();
  stored = known.second.lock();
  if (!stored) parse(flash_base);
  known = {elf, stored};
}

void FirmwareImage::File::parse(uint32_t flash_base) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) refuse(fmt::format("cannot be read: {}; give the path of an ELF file", error.message()));
  if (size == 0) refuse("is empty; build it again");
  if (size > kLargestFirmwareFile) refuse("is over the limit of 256 MiB; strip its debug information");
  std::string contents(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), static_cast<std::streamsize>(size))) {
    refuse(fmt::format("cannot be read: {}", std::strerror(errno)));
  }

  if (contents.compare(0, 4, "\177ELF") == 0) {
    elf = std::make_shared<const ElfFile>(std::move(contents), name, place);
    stored = {elf, &elf->segments()};
  } else if (is_intel_hex(contents)) {
    stored = std::make_shared<const std::vector<Segment>>(read_intel_hex(contents, path.string()));
  } else if (lower_case(path.extension().string()) == ".bin") {
    const uint32_t first = address.value_or(flash_base);
    stored = std::make_shared<const std::vector<Segment>>(1, Segment{first, first, {contents.begin(), contents.end()}});
    return;
  } else {
    refuse("is not an ELF file; give an ELF, an Intel HEX file, or a raw binary whose name ends in .bin");
  }
  if (address) refuse("holds its own addresses; give 'address' only for a raw binary");
}

void FirmwareImage::File::refuse(const std::string& problem) const {
  throw InputError(place, fmt::format("firmware '{}' {}", name, problem));
}

FirmwareImage::Found FirmwareImage::find(std::string_view name, const Place& place) const {
  std::vector<Found> found;
  for (size_t index = 0; index < files_.size(); ++index) {
    const File& file = files_[index];
    if (!file.elf) continue;
    std::string_view bare = name;
    for (const std::string& prefix : {file.path.stem().string() + ':', std::to_string(index + 1) + ':'}) {
      const bool is_scope = name.substr(0, prefix.size() + 1) == prefix + ':';  // as in app::main
      if (name.substr(0, prefix.size()) == prefix && !is_scope) bare = name.substr(prefix.size());
    }
    const std::vector<const Symbol*> own = symbols_named(bare, *file.elf);
    if (own.size() > 1) {
      throw InputError(
          place, fmt::format("firmware '{}' has {} static symbols named '{}'; rename one, or make it global", file.name,
                             own.size(), bare));
    }
    if (!own.empty()) found.push_back({index, *own.front()});
  }
  if (found.size() == 1) return found.front();
  if (!found.empty()) {
    const Found& last = found.back();
    throw InputError(place, fmt::format("both '{}' and '{}' have a symbol '{}'; write '{}:{}' for that of file {} in "
                                        "the list",
                                        files_[found.front().file].name, files_[last.file].name, last.symbol.name,
                                        last.file + 1, last.symbol.name, last.file + 1));
  }
  if (symbols().empty()) {
    throw InputError(place, fmt::format("firmware '{}' has no symbols, so '{}' cannot be found; give an ELF that is "
                                        "not stripped",
                                        name_, name));
  }
  std::vector<std::string> names;
  names.reserve(symbols().size());
  for (const Symbol& each : symbols()) names.push_back(each.name);
  const std::string near = nearest(name, names);
  throw InputError(place, fmt::format("firmware '{}' has no symbol '{}'; {}", name_, name,
                                      near.empty() ? "the compiler may have inlined or removed it"
                                                   : fmt::format("did you mean '{}'?", near)));
}

const Symbol& FirmwareImage::symbol(std::string_view name, const Place& place) const {
  return find(name, place).symbol;
}

// A function with a size wins over a label, and a global one over its weak aliases.
const Symbol* FirmwareImage::function_at(uint32_t address) const {
  const auto above = std::upper_bound(symbols().begin(), symbols().end(), address,
                                      [](uint32_t at, const Symbol& each) { return at < each.address; });
  const Symbol* label = nullptr;
  const Symbol* sized = nullptr;
  for (auto each = std::make_reverse_iterator(above); each != symbols().rend(); ++each) {
    if (sized != nullptr && each->address != sized->address) break;
    if (each->size == 0 && each->function && label == nullptr) label = &*each;
    if (each->size != 0 && (sized == nullptr || each->global)) sized = &*each;
  }
  if (sized != nullptr && sized->function && address - sized->address < sized->size) return sized;
  return label != nullptr && address - label->address < 0x1000 ? label : nullptr;
}

std::string FirmwareImage::describe(uint32_t address) const {
  const Symbol* function = function_at(address);
  if (function == nullptr) return {};
  for (auto file = files_.rbegin(); file != files_.rend(); ++file) {
    const std::string line = file->elf ? file->elf->source_line(address) : "";
    if (!line.empty()) return function->name + ", " + line;
  }
  return function->name;
}

bool FirmwareImage::holds(std::string_view text) const {
  for (const File& file : files_) {
    for (const Segment& segment : file.segments()) {
      if (memmem(segment.bytes.data(), segment.bytes.size(), text.data(), text.size()) != nullptr) return true;
    }
  }
  return false;
}

const ElfFile* FirmwareImage::application() const { return files_.back().elf.get(); }

void FirmwareImage::patch(std::string_view name, const void* bytes, size_t size, const Place& place) {
  const auto [file, variable] = find(name, place);
  if (variable.function || variable.size != size) {
    throw InputError(place, fmt::format("'{}' in firmware '{}' is not a variable of {} bytes", name, name_, size));
  }
  for (const Segment& segment : files_[file].segments()) {
    const uint64_t offset = variable.address - segment.run_address;
    if (offset + size > segment.bytes.size()) continue;
    const auto* const first = static_cast<const uint8_t*>(bytes);
    files_[file].patches.push_back(
        {static_cast<uint32_t>(segment.load_address + offset), variable.address, {first, first + size}});
    return;
  }
  throw InputError(place, fmt::format("'{}' in firmware '{}' has no stored value, as start-up code clears it; give it "
                                      "a value other than zero in the source, or put it in section .data",
                                      name, name_));
}

std::pair<NumberKind, size_t> FirmwareImage::number_type(std::string_view name, const Place& place) const {
  const auto [file, variable] = find(name, place);
  const NumberKind kind = files_[file].elf->kind_of(variable);
  const size_t size = variable.size;
  if (variable.function || kind == NumberKind::kOther || size == 0 || size > 8 || (size & (size - 1)) != 0) {
    throw InputError(place, fmt::format("'{}' in firmware '{}' is not a variable that holds one number", name, name_));
  }
  return {kind, size};
}

void FirmwareImage::set_number(std::string_view name, const std::string& text, const Place& place) {
  const auto [kind, size] = number_type(name, place);
  if (kind == NumberKind::kFloat) {
    char* end = nullptr;
    const double wide = std::strtod(text.c_str(), &end);
    if (!text.empty() && *end == '\0' && size == 8 && std::isfinite(wide)) return patch(name, &wide, size, place);
    if (!text.empty() && *end == '\0' && size == 4 && std::abs(wide) <= std::numeric_limits<float>::max()) {
      const auto narrow = static_cast<float>(wide);
      return patch(name, &narrow, size, place);
    }
  } else if (const std::optional<uint64_t> bits = integer_bits(text, kind, size)) {
    return patch(name, &*bits, size, place);
  }
  throw InputError(place, fmt::format("'{}' does not fit '{}', which is {} of {} bytes; write a plain number in range",
                                      text, name, kind_name(kind), size));
}

void FirmwareImage::report(Results& results) const {
  size_t stored = 0;
  std::optional<uint32_t> writable;  // one program runs at a time
  for (const File& file : files_) {
    for (const Segment& segment : file.segments()) stored += segment.bytes.size();
    if (file.elf) writable = std::max(writable.value_or(0), file.elf->writable_bytes());
  }
  results["flash_bytes"].set(stored);
  if (writable) results["ram_bytes"].set(*writable);
}

}  // namespace motevp
