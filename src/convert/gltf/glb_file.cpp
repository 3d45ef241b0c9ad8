#include "convert/gltf/glb_file.hpp"

#include <algorithm>

#include "base/byte_writer.hpp"

namespace sectorkit::convert {
namespace {

// OpenGL's numbers, as glTF uses them.
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;

}  // namespace

GlbFile::GlbFile() { root_["asset"] = {{"version", "2.0"}, {"generator", "sectorkit"}}; }

std::size_t GlbFile::add(const char* list, Json item) {
  Json& items = root_[list];
  items.push_back(std::move(item));
  return items.size() - 1;
}

std::size_t GlbFile::add_view(const Blob& data, Target target) {
  Json view = {{"buffer", 0}, {"byteOffset", buffer_size_}, {"byteLength", data.size()}};
  if (target != no_target) view["target"] = static_cast<int>(target);
  const std::size_t padding = -data.size() % 4;
  pieces_.push_back(data);
  if (padding > 0) pieces_.push_back(Blob::own(std::string(padding, '\0')));
  buffer_size_ += static_cast<std::int64_t>(data.size() + padding);
  return add("bufferViews", std::move(view));
}

template <class T>
std::size_t GlbFile::add_accessor(std::vector<T> values, const char* type, int component,
                                  Target target, Json more) {
  more["type"] = type;
  more["componentType"] = component;
  more["count"] = values.size();
  more["bufferView"] = add_view(Blob::own(std::move(values)), target);
  return add("accessors", std::move(more));
}

std::size_t GlbFile::add_places(std::vector<std::array<float, 3>> places, Target target) {
  std::array low = places[0];
  std::array high = low;
  for (const auto& place : places) {
    for (std::size_t i = 0; i < 3; ++i) {
      low[i] = std::min(low[i], place[i]);
      high[i] = std::max(high[i], place[i]);
    }
  }
  return add_accessor(std::move(places), "VEC3", single_float, target,
                      {{"min", low}, {"max", high}});
}

std::size_t GlbFile::add_times(std::vector<float> times) {
  Json bounds = {{"min", {times.front()}}, {"max", {times.back()}}};
  return add_accessor(std::move(times), "SCALAR", single_float, no_target, std::move(bounds));
}

std::size_t GlbFile::add_texels(std::vector<std::array<float, 2>> texels) {
  return add_accessor(std::move(texels), "VEC2", single_float, vertices);
}

std::size_t GlbFile::add_colours(std::vector<std::array<std::uint16_t, 4>> colours) {
  return add_accessor(std::move(colours), "VEC4", unsigned_short, vertices, {{"normalized", true}});
}

std::size_t GlbFile::add_indices(std::vector<std::uint32_t> corners) {
  return add_accessor(std::move(corners), "SCALAR", unsigned_int, indices);
}

std::vector<Blob> GlbFile::finish() && {
  if (buffer_size_ > 0) add("buffers", {{"byteLength", buffer_size_}});
  std::string text = root_.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.append(-text.size() % 4, ' ');
  const std::int64_t data_size = buffer_size_ > 0 ? 8 + buffer_size_ : 0;
  ByteWriter head;
  head.text("glTF").u32le(2).u32le(20 + std::ssize(text) + data_size);
  head.u32le(std::ssize(text)).text("JSON").text(text);
  if (buffer_size_ > 0) head.u32le(buffer_size_).name("BIN", 4);
  pieces_.insert(pieces_.begin(), head.finish());
  return std::move(pieces_);
}

}  // namespace sectorkit::convert
