#include "project/outside_nodes.hpp"

#include <algorithm>

#include "project/open_level.hpp"
#include "project/saving.hpp"
#include "reject/inspect.hpp"

namespace sectorkit::project {
namespace {

bool has_effects(const doom::Level& level) {
  const reject::RejectTable table = reject::RejectTable::stored_in(level);
  return table.fits() && count_effects(table) != 0;
}

}  // namespace

Project with_outside_nodes(const Project& input, const Blob& built, const std::string& builder,
                           bool discard_effects) {
  archive::Stack stack;
  stack.add(built, input.where() + " after " + builder);
  const Project output(std::move(stack));
  std::ignore = output.file();
  if (!std::ranges::equal(input.levels(), output.levels(), {}, &LevelEntry::name,
                          &LevelEntry::name)) {
    throw InputError(input.where(), builder + " did not keep all of its levels");
  }

  std::map<std::size_t, Blob> own_tables;
  for (const std::size_t i : input.list(Scope::doom)) {
    const OpenLevel old_level(input, i);
    const Blob table = old_level.entry().lumps.data("REJECT");
    const reject::LevelOptions& effects = old_level.options();
    if (table.empty() && effects.list.empty()) continue;
    const doom::Level& before = old_level.stored();
    const OpenLevel new_level(output, i);
    const doom::Level& after = new_level.stored();
    const bool keeps_sectors = after.sectors.size() == before.sectors.size();
    if (keeps_sectors && !table.empty()) own_tables.emplace(i, table);

    const bool breaks_options = !effects.list.empty() &&
                                (!keeps_sectors || after.linedefs.size() != before.linedefs.size());
    const bool breaks_table =
        !keeps_sectors && !discard_effects && !effects.has_file && has_effects(before);
    if (breaks_options || breaks_table) {
      throw InputError(before.source.where,
                       builder +
                           " removed sectors or lines, so the numbers that its effects go by have "
                           "changed; tell it to keep them",
                       Remedy::keep_numbers);
    }
  }
  return input.with_contents(join(with_rejects(output, own_tables)));
}

}  // namespace sectorkit::project
