#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <algorithm>
#include <fstream>
#include <regex>

#include "base/text.hpp"
#include "io/file.hpp"
#include "manual/stand_ins.hpp"

// Runs the examples of each page in order, in a folder of its own. In a fenced block:
//
// - a first line "# NAME" makes the block that file;
// - a line that starts with "$ " is run, and must print the lines that follow it;
// - any other line that calls sectorkit, and is no synopsis, is run and must not be refused.

namespace sectorkit::test::examples_test {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

std::vector<Lines> blocks_of(const std::string& page) {
  std::vector<Lines> blocks;
  bool is_inside = false;
  std::ifstream file(project_file(page));
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("```")) {
      is_inside = !is_inside;
      if (is_inside) blocks.emplace_back();
    } else if (is_inside) {
      blocks.back().push_back(line);
    }
  }
  return blocks;
}

/// Three dots stand for anything. Times differ, and the spaces before them.
bool shows(const std::string& shown, const std::string& printed) {
  static const std::regex time(R"( +[0-9.]+ ms)");
  static const std::regex dots(R"(\n\.\.\.|\.\.\.)");
  const std::string mask = std::regex_replace('\n' + shown, time, "");
  return matches_mask(std::regex_replace('\n' + printed, time, ""),
                      std::regex_replace(mask, dots, "*"));
}

class Page : public testing::TestWithParam<std::string> {
 protected:
  struct Outcome {
    int status;
    std::string printed;
  };

  void SetUp() override {
    write_stand_ins(folder);
    for (const char* const name : {"sectorkit", "rmb", "sectorcut"}) {
      fs::create_symlink(SECTORKIT_PROGRAM, tools.path(name));
    }
    // In place of a browser, this presses Ctrl+C.
    fs::permissions(tools.write("xdg-open", "#!/bin/sh\nkill -INT $PPID\n"), fs::perms::owner_all);
  }

  Outcome run(const std::string& command) {
    const std::string script = tools.write("example", command + "\nexit $?\n");
    const std::string line =
        fmt::format(R"(cd "{}" && PATH="{}:$PATH" MAKELEVEL= timeout 300 bash "{}" >"{}" 2>&1)",
                    folder.path(), tools.path(), script, tools.path("log"));
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), std::string(read_file(tools.path("log")).text())};
  }

  void check_transcript(const Lines& block) {
    for (auto line = block.begin(); line != block.end();) {
      const std::string command = line->substr(2);
      std::string shown;
      while (++line != block.end() && !line->starts_with("$ ")) shown += *line + '\n';
      const Outcome outcome = run(command);
      EXPECT_LE(outcome.status, 1) << command;
      EXPECT_TRUE(shows(shown, outcome.printed)) << command << '\n' << outcome.printed;
    }
  }

  void check_commands(const Lines& block) {
    static const std::regex call(R"((sectorkit|sectorcut|rmb) (?!.*\bIN\b).*)");
    constexpr int interrupted = 130;
    for (const std::string& line : block) {
      if (!std::regex_match(line, call)) continue;
      const Outcome outcome = run(line);
      const bool served = outcome.status == interrupted && line.starts_with("sectorkit view");
      EXPECT_TRUE(outcome.status <= 1 || served) << line << '\n' << outcome.printed;
    }
  }

  ScratchFolder folder;
  ScratchFolder tools;
};

TEST_P(Page, ExamplesDoWhatItSays) {
  static const std::regex file_name(R"(# (\S+))");
  for (const Lines& block : blocks_of(GetParam())) {
    ASSERT_FALSE(block.empty());
    if (std::regex_match(block[0], file_name)) {
      std::string text;
      for (const std::string& line : block) text += line + '\n';
      folder.write(block[0].substr(2), text);
    } else if (block[0].starts_with("$ ")) {
      check_transcript(block);
    } else {
      check_commands(block);
    }
  }
}

Lines pages() {
  Lines names{"README.md"};
  const fs::path docs = project_file("docs");
  for (const fs::path& path : fs::recursive_directory_iterator(docs)) {
    if (path.extension() == ".md") {
      names.push_back("docs/" + path.lexically_relative(docs).generic_string());
    }
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Manual, Page, testing::ValuesIn(pages()),
                         [](const auto& page) { return fs::path(page.param).stem().string(); });

TEST(Manual, LinksLeadToFilesAndHeadings) {
  const std::regex link(R"(\]\((?!http)([^)#]*)#?([^)]*)\))");
  const auto has_heading = [](const fs::path& page, const std::string& anchor) {
    std::ifstream file(page);
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with('#')) continue;
      line = std::regex_replace(to_lower(line), std::regex("^#+ |[^a-z0-9_ -]"), "");
      std::ranges::replace(line, ' ', '-');
      if (line == anchor) return true;
    }
    return false;
  };
  for (const std::string& name : pages()) {
    const fs::path page = project_file(name);
    const std::string text(read_file(page).text());
    for (std::sregex_iterator match(text.begin(), text.end(), link), end; match != end; ++match) {
      const fs::path target = match->length(1) == 0 ? page : page.parent_path() / match->str(1);
      EXPECT_TRUE(fs::exists(target) &&
                  (match->length(2) == 0 || has_heading(target, match->str(2))))
          << name << ": " << match->str();
    }
  }
}

TEST(Manual, ATranscriptMustMatchAllButDotsAndTimes) {
  EXPECT_TRUE(shows("a  1.0 ms\n...\nd ... f\n", "a 12.5 ms\nb\nc\nd e f\n"));
  EXPECT_TRUE(shows("...\na\n", "a\n"));
  EXPECT_FALSE(shows("a\n", "a\nb\n"));
  EXPECT_FALSE(shows("...\n12 pairs\n", "x\n112 pairs\n"));
}

}  // namespace
}  // namespace sectorkit::test::examples_test
