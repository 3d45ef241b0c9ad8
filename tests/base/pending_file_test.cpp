#include "io/pending_file.hpp"

#include <gtest/gtest.h>

#include "support/files.hpp"

namespace sectorkit::test::pending_file_test {
namespace {

auto files_in(const ScratchFolder& folder) {
  return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST(PendingFile, ChangesNothingUntilItIsCommitted) {
  const ScratchFolder folder;
  const std::string path = folder.write("map", "old");
  std::vector<PendingFile> files;
  for (const std::string& name : {path, folder.path("other")}) {
    PendingFile& file = files.emplace_back(name);
    file.write("ne");
    file.write("w");
    file.close();
  }
  EXPECT_EQ(read_file(path).text(), "old");
  files.front().commit();
  files.clear();
  EXPECT_EQ(read_file(path).text(), "new");
  EXPECT_EQ(files_in(folder), 1);
}

TEST(PendingFile, HasNoNameWhileItIsWritten) {
  const ScratchFolder folder;
  if (!open_unnamed_file(folder.path())) GTEST_SKIP() << "this disk has no unnamed files";
  PendingFile file(folder.path("map"));
  file.write("new");
  EXPECT_EQ(files_in(folder), 0);
  file.commit();
  EXPECT_EQ(read_file(folder.path("map")).text(), "new");
}

}  // namespace
}  // namespace sectorkit::test::pending_file_test
