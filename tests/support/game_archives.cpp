#include "support/game_archives.hpp"

#include "base/byte_writer.hpp"

namespace sectorkit::test {
namespace {

std::string enciphered(std::string_view clear, std::size_t key, std::size_t count) {
  std::string bytes(clear);
  for (std::size_t i = 0; i < count && i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>(bytes[i] ^ ((key + i) / 2 % 256));
  }
  return bytes;
}

}  // namespace

Blob make_grp(const std::vector<archive::Lump>& members) {
  ByteWriter out;
  out.text("KenSilverman").u32le(members.size());
  for (const auto& member : members) out.name(member.name, 12).u32le(member.data.size());
  for (const auto& member : members) out.text(member.data.text());
  return out.finish();
}

Blob make_gob(const std::vector<archive::Lump>& members) {
  std::string body;
  ByteWriter directory;
  directory.u32le(members.size());
  for (const auto& member : members) {
    // Real packers leave rubbish after a name's NUL.
    directory.u32le(8 + body.size()).u32le(member.data.size());
    directory.name(member.name + '\0' + "rubbish", 13);
    body += member.data.text();
  }
  ByteWriter out;
  return out.text("GOB\n")
      .u32le(8 + body.size())
      .text(body)
      .text(directory.finish().text())
      .finish();
}

Blob make_rff(const std::vector<archive::Lump>& members, int version) {
  std::string body;
  ByteWriter directory;
  bool encipher = false;
  for (const auto& member : members) {
    encipher = !encipher && version >= 0x300;
    const std::size_t dot = member.name.find('.');
    directory.name("", 16).u32le(32 + body.size()).u32le(member.data.size()).name("", 8);
    directory.u8(encipher ? 16 : 0).name(member.name.substr(dot + 1), 3);
    directory.name(member.name.substr(0, dot), 8).u32le(0);
    body += enciphered(member.data.text(), 0, encipher ? 256 : 0);
  }
  const std::size_t start = 32 + body.size();
  ByteWriter out;
  out.text("RFF\x1a").u16le(version).u16le(0).u32le(start).u32le(members.size()).name("", 16);
  out.text(body).text(enciphered(directory.finish().text(), version == 0x301 ? 2 * start : start,
                                 version == 0x200 ? 0 : members.size() * 48));
  return out.finish();
}

}  // namespace sectorkit::test
