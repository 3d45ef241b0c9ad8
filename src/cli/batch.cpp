#include "cli/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/failures.hpp"
#include "cli/harmless.hpp"

namespace sectorkit::cli {
namespace {

namespace fs = std::filesystem;

/// Leaves the job for a file that has none of the levels asked for.
struct NoLevel {};

enum class Verdict { done, has_faults, failed, skipped };
constexpr std::array verdict_names{"done", "faults", "failed", "skipped"};

struct Outcome {
  Verdict verdict = Verdict::skipped;
  std::string out;
  std::string err;
};

/// Hidden files belong to other programs, such as git, and macOS packs copies into __MACOSX.
bool is_hidden(const std::string& name) { return name.starts_with('.') || name == "__MACOSX"; }

/// What a batch's folder holds.
struct Listing {
  std::vector<fs::path> members;
  std::set<std::string> options_files;  ///< As `key_of` gives them.
  /// The members that are folders which could not be listed, with the cause.
  std::map<fs::path, std::string> closed_folders;
};

/// The same for a file and its options.
std::string key_of(fs::path member) { return to_lower(member.replace_extension().string()); }

bool is_options_file(const std::string& name) {
  return std::ranges::any_of(reject::options_endings, [&](std::string_view ending) {
    return to_lower(name).ends_with(ending);
  });
}

std::error_code why_unlistable(const fs::path& folder) {
  std::error_code cause;
  const fs::directory_iterator trial(folder, cause);
  return cause;
}

Listing list_folder(const fs::path& folder, const Batch& batch) {
  if (!fs::is_directory(folder)) {
    throw InputError(folder.string(), "is not a folder, which --batch needs");
  }
  Listing listing;
  fs::recursive_directory_iterator entry(folder);
  for (; entry != end(entry); ++entry) {
    const std::string name = entry->path().filename().string();
    const fs::path member = entry->path().lexically_relative(folder);
    std::error_code reported_by_reading;
    if (entry->is_directory(reported_by_reading)) {
      if (is_hidden(name) || is_same_file(entry->path(), batch.output_folder)) {
        entry.disable_recursion_pending();
      } else if (const std::error_code cause = why_unlistable(entry->path())) {
        entry.disable_recursion_pending();
        listing.members.push_back(member);
        listing.closed_folders.emplace(member, cause.message());
      }
    } else if (is_options_file(name)) {
      listing.options_files.insert(
          key_of(matches_mask(name, "*.txt") ? key_of(member) : member.string()));
    } else if (!is_hidden(name) && std::ranges::any_of(batch.file_masks, [&](const auto& mask) {
                 return matches_mask(name, mask);
               })) {
      listing.members.push_back(member);
    }
  }
  std::ranges::sort(listing.members);
  return listing;
}

Outcome attempt(const FileJob& job, const Target& target, bool quiet) try {
  std::ostringstream out;
  std::ostringstream err;
  const Console console{.out = out, .err = err, .quiet = quiet};
  const ExitStatus status = reporting_failures(console, [&] { return job(target, console); });
  const Verdict verdict = status == exit_done          ? Verdict::done
                          : status == exit_found_fault ? Verdict::has_faults
                                                       : Verdict::failed;
  return {verdict, std::move(out).str(), std::move(err).str()};
} catch (const NoLevel&) {
  return {};
}

/// Prints the files' outcomes in order, each as soon as those before it are in.
class Report {
 public:
  Report(std::span<const fs::path> members, bool as_json, const Console& console)
      : members_(members), as_json_(as_json), console_(console), waiting_(members.size()) {}

  void add(std::size_t index, Outcome outcome) {
    const std::lock_guard lock(mutex_);
    waiting_[index] = std::move(outcome);
    for (; next_ < waiting_.size() && waiting_[next_]; ++next_) {
      print(members_[next_].generic_string(), *waiting_[next_]);
      waiting_[next_].reset();
    }
  }

  [[nodiscard]] const std::vector<std::string>& with(Verdict verdict) const {
    return by_verdict_[static_cast<std::size_t>(verdict)];
  }

  void print_summary() const {
    if (as_json_) {
      Json counts;
      for (std::size_t i = 0; i < by_verdict_.size(); ++i) {
        counts[verdict_names[i]] = by_verdict_[i].size();
      }
      return console_.json({{"files", files_}, {"summary", counts}});
    }
    std::string line =
        fmt::format("{}: {} done", counted(members_.size(), "file"), with(Verdict::done).size());
    for (const auto& [verdict, words] :
         {std::pair(Verdict::has_faults, "with faults"), std::pair(Verdict::failed, "failed"),
          std::pair(Verdict::skipped, "with no level to work on")}) {
      if (!with(verdict).empty()) line += fmt::format(", {} {}", with(verdict).size(), words);
    }
    console_.result(line);
    for (const std::string& name : with(Verdict::has_faults)) console_.result("  faults: " + name);
    for (const std::string& name : with(Verdict::failed)) console_.result("  failed: " + name);
  }

 private:
  void print(const std::string& name, const Outcome& outcome) {
    const auto verdict = static_cast<std::size_t>(outcome.verdict);
    by_verdict_[verdict].push_back(name);
    if (as_json_) {
      files_.push_back({{"file", name},
                        {"outcome", verdict_names[verdict]},
                        {"result", outcome.out.empty() ? Json() : Json::parse(outcome.out)}});
    } else if (outcome.verdict != Verdict::skipped) {
      console_.result(harmless("== " + name));
      console_.out << outcome.out << std::flush;
    }
    // Standard error may be read apart from the headings above.
    std::istringstream lines(outcome.err);
    for (std::string line; std::getline(lines, line);) {
      console_.err << harmless(printable(name)) << ": " << line << '\n';
    }
  }

  std::span<const fs::path> members_;
  bool as_json_;
  const Console& console_;
  std::mutex mutex_;
  std::vector<std::optional<Outcome>> waiting_;
  std::size_t next_ = 0;
  std::array<std::vector<std::string>, verdict_names.size()> by_verdict_;
  Json files_ = Json::array();
};

}  // namespace

doom::LevelFile Target::open() const {
  if (std::error_code reported_by_reading; fs::is_directory(path, reported_by_reading)) {
    throw InputError(path, "is a folder; add --batch to work on each file in it");
  }
  return doom::LevelFile::open(path);
}

reject::OptionSource Target::options(const doom::LevelFile& file,
                                     const std::optional<std::string>& named) const {
  return {file, path, named, may_have_options};
}

std::vector<std::string> Target::masks_among(std::span<const std::string> levels) const {
  if (member.empty()) return masks;
  std::vector<std::string> matching = masks;
  std::erase_if(matching, [&](const std::string& mask) {
    return std::ranges::none_of(levels, [&](const auto& name) { return matches_mask(name, mask); });
  });
  if (levels.empty() || (matching.empty() && !masks.empty())) throw NoLevel();
  return matching;
}

std::vector<std::size_t> Target::select(const doom::LevelFile& file) const {
  // The damaged part may be the one asked for.
  if (!file.damaged().empty()) return file.select(masks);
  std::vector<std::string> names;
  for (const doom::LevelLumps& level : file.levels()) names.push_back(level.name);
  return file.select(masks_among(names));
}

void Batch::declare(Command& command) {
  command.flag("--batch", is_wanted, "IN is a folder: work on each file in it and its subfolders");
}

ExitStatus Batch::run(const std::string& input, const CommonOptions& common, const Console& console,
                      const FileJob& job) const {
  if (!is_wanted) return job({.path = input, .masks = common.levels}, console);
  const Listing listing = list_folder(input, *this);
  const std::vector<fs::path>& members = listing.members;
  Report report(members, common.json, console);
  parallel_for(members.size(), [&](std::size_t i) {
    const Target target{(input / members[i]).string(), common.levels, members[i],
                        listing.options_files.contains(key_of(members[i]))};
    const auto closed = listing.closed_folders.find(members[i]);
    const FileJob refuse = [&](const Target&, const Console&) -> ExitStatus {
      throw InputError(target.path, "cannot be read: " + closed->second);
    };
    report.add(
        i, attempt(closed == listing.closed_folders.end() ? job : refuse, target, console.quiet));
  });
  if (report.with(Verdict::skipped).size() == members.size()) {
    throw InputError(input, common.levels.empty() ? "has no file with a level"
                                                  : "has no file with the levels asked for");
  }
  report.print_summary();
  return !report.with(Verdict::failed).empty()       ? exit_bad_input
         : !report.with(Verdict::has_faults).empty() ? exit_found_fault
                                                     : exit_done;
}

}  // namespace sectorkit::cli
