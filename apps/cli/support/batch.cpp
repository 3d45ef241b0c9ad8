#include "cli/support/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "base/lazy.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/support/failures.hpp"
#include "cli/support/harmless.hpp"
#include "io/file.hpp"
#include "project/stack_files.hpp"
#include "sectorkit/error.hpp"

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

struct Member {
  fs::path path;
  fs::path name;           ///< Within the folder that was given.
  std::error_code closed;  ///< Of a folder that cannot be listed.
  fs::path package;        ///< The folder that was given, if this is a WAD under its maps/.
};

bool may_hold_levels(const std::string& name, project::Scope scope) {
  const auto is = [&](const char* mask) { return matches_mask(name, mask); };
  return is("*.wad") || archive::names_zip(name) ||
         (scope != project::Scope::doom &&
          std::ranges::any_of(std::array{"*.grp", "*.rff", "*.gob", "*.map", "*.lev"}, is));
}

std::error_code why_unlistable(const fs::path& folder) {
  std::error_code cause;
  const fs::directory_iterator trial(folder, cause);
  return cause;
}

std::vector<Member> members_of(const fs::path& folder, const Batch& batch) {
  if (!fs::is_directory(folder)) return {{folder, folder.filename()}};
  std::vector<Member> members;
  for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    Member member{entry->path(), entry->path().lexically_relative(folder)};
    std::error_code reported_by_reading;
    if (project::is_hidden(member.path)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(reported_by_reading)) {
      if (archive::names_map_wad(member.name.generic_string())) member.package = folder;
      if (may_hold_levels(member.name.string(), batch.scope)) members.push_back(std::move(member));
    } else if (is_same_file(member.path, batch.output_folder) ||
               (member.closed = why_unlistable(member.path))) {
      entry.disable_recursion_pending();
      if (member.closed) members.push_back(std::move(member));
    }
  }
  std::ranges::sort(members, {}, &Member::name);
  return members;
}

/// Members of several inputs that have one name go by their paths, and cannot share an output.
std::vector<Member> members_of(const ProjectSettings& settings, const Batch& batch) {
  std::vector<Member> members;
  for (const std::string& input : settings.inputs)
    std::ranges::move(members_of(input, batch), std::back_inserter(members));
  // A project's folder may hold its IWAD.
  std::erase_if(members, [&](const Member& member) {
    return std::ranges::any_of(settings.resources, std::bind_front(is_same_file, member.path));
  });
  std::multiset<fs::path> names;
  for (const Member& member : members) names.insert(member.name);
  for (Member& member : members) {
    if (names.count(member.name) == 1) continue;
    if (!batch.output_folder.empty()) {
      throw InputError(member.path.string(), "would be written over another input's output");
    }
    member.name = member.path;
  }
  return members;
}

/// A batch wants only the masks that match, and leaves the job at once if that selects nothing.
std::vector<std::size_t> select_in_batch(const project::Project& project,
                                         std::vector<std::string> masks, project::Scope scope) {
  // The damaged part may be the one asked for.
  if (!project.stack().damaged().empty() && project.list(scope).empty())
    return project.select(masks, scope);
  const std::vector<std::size_t> levels = project.list(scope);
  const bool has_masks = !masks.empty();
  std::erase_if(masks, [&](const std::string& mask) {
    return std::ranges::none_of(levels,
                                [&](std::size_t i) { return project.levels()[i].matches(mask); });
  });
  if (levels.empty() || (has_masks && masks.empty())) {
    const std::vector<std::string> lost = project.lost_archives();
    if (lost.empty()) throw NoLevel();
    throw InputError("damaged input", lost[0]);
  }
  return project.select(masks, scope);
}

Outcome attempt(const std::function<ExitStatus(const Console&)>& job, bool quiet) try {
  std::ostringstream out;
  std::ostringstream err;
  const Console console{.out = out, .err = err, .quiet = quiet};
  const ExitStatus status = reporting_failures(console, [&] { return job(console); });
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
  Report(std::span<const Member> members, bool as_json, const Console& console)
      : members_(members), as_json_(as_json), console_(console), waiting_(members.size()) {}

  void add(std::size_t index, Outcome outcome) {
    const std::lock_guard lock(mutex_);
    waiting_[index] = std::move(outcome);
    for (; next_ < waiting_.size() && waiting_[next_]; ++next_) {
      print(members_[next_].name.generic_string(), *waiting_[next_]);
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

  std::span<const Member> members_;
  bool as_json_;
  const Console& console_;
  std::mutex mutex_;
  std::vector<std::optional<Outcome>> waiting_;
  std::size_t next_ = 0;
  std::array<std::vector<std::string>, verdict_names.size()> by_verdict_;
  Json files_ = Json::array();
};

}  // namespace

void Batch::declare(Command& command) {
  command.flag("--batch", is_wanted, "Work on each input, and each file in its folders, by itself");
}

ExitStatus Batch::run(const Inputs& inputs, const Console& console, const FileJob& job) const {
  if (!is_wanted) {
    const project::Project project = inputs.open();
    return job({project, inputs.select(project, scope)}, console);
  }
  const CommonOptions& common = inputs.common;
  const std::vector<Member> members = members_of(inputs.settings, *this);
  auto resources = std::make_shared<const project::Resources>(inputs.settings.resources);
  // What is wrong with the resources is no single file's fault.
  ProjectSettings shared = inputs.settings;
  shared.inputs.clear();
  std::ignore = project::Project(shared, resources).game();

  std::map<fs::path, Lazy<std::shared_ptr<const project::Resources>>> packages;
  for (const Member& member : members) packages.try_emplace(member.package);
  const auto resources_of = [&](const Member& member) {
    if (member.package.empty()) return resources;
    return packages.at(member.package).get([&] {
      return std::make_shared<const project::Resources>(*resources, member.package);
    });
  };

  Report report(members, common.json, console);
  parallel_for(members.size(), [&](std::size_t i) {
    const auto run_member = [&](const Console& its_console) {
      const Member& member = members[i];
      if (member.closed)
        throw InputError(member.path.string(), "cannot be read: " + member.closed.message());
      ProjectSettings settings = shared;
      settings.inputs = {member.path.string()};
      const project::Project project(std::move(settings), resources_of(member));
      return job({project, select_in_batch(project, common.levels, scope), member.name},
                 its_console);
    };
    report.add(i, attempt(run_member, console.quiet));
  });
  if (report.with(Verdict::skipped).size() == members.size()) {
    throw InputError(inputs.settings.inputs.back(), common.levels.empty()
                                                        ? "has no file with a level"
                                                        : "has no file with the levels asked for");
  }
  report.print_summary();
  return !report.with(Verdict::failed).empty()       ? exit_bad_input
         : !report.with(Verdict::has_faults).empty() ? exit_found_fault
                                                     : exit_done;
}

}  // namespace sectorkit::cli
