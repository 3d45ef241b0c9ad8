// Checks a WAD or a PK3 and writes it with new tables, as an editor might when it saves.
//
//   check_and_build INPUT OUTPUT
#include <iostream>
#include <sectorkit/tools.hpp>

int main(int argc, char** argv) try {
  namespace tools = sectorkit::tools;
  if (argc != 3) throw std::invalid_argument("usage: check_and_build INPUT OUTPUT");
  const tools::Request request{.project = {.inputs = {argv[1]}}};

  for (const tools::CheckedLevel& checked : tools::check_levels(request).levels) {
    for (const sectorkit::check::Finding& finding : checked.findings) {
      std::cout << checked.level.name << ": " << name_of(finding.severity) << ": "
                << finding.message << '\n';
    }
  }

  int status = 0;
  for (const tools::WrittenLevel& written : tools::write_tables(request, argv[2]).levels) {
    if (written.failure.empty()) continue;
    std::cerr << written.failure << '\n';
    status = 2;
  }
  return status;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
