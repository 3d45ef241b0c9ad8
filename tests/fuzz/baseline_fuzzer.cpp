// A baseline of findings, which is read, used and written again.

#include "check/baseline.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/target.hpp"

namespace sectorkit::fuzz::baseline_fuzzer {

void consume(const Blob& input) {
  const check::Baseline baseline = check::Baseline::parse(input.text(), "accepted.json");
  std::vector<check::Finding> findings{{.code = "medusa", .position = {{1, 2}}},
                                       {.code = "medusa"}};
  drop(baseline.remove_accepted({"MAP01"}, findings));
  drop(baseline.text());
}

std::vector<Seed> seeds() {
  return {{"entries", text(R"({"version": 1, "accepted": [
              {"file": "a.wad", "level": "MAP01", "code": "medusa", "position": [1, 2.5], "severity": "error"},
              {"code": "patch-missing", "subject": "\u00e9", "severity": "info"}]})")},
          {"later", text(R"({"version": 2})"), "later sectorkit"}};
}

}  // namespace sectorkit::fuzz::baseline_fuzzer
