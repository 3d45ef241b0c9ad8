# Copies HEADERS from under FROM to under TO, with "doom/level.hpp" spelled
# <sectorkit/doom/level.hpp>: a source port has a doom/ and a base/ of its own.
file(REMOVE_RECURSE ${TO})
foreach(header IN LISTS HEADERS)
  file(READ ${header} text)
  string(REGEX REPLACE "#include \"([^\"]+)\"" "#include <sectorkit/\\1>" text "${text}")
  cmake_path(RELATIVE_PATH header BASE_DIRECTORY ${FROM} OUTPUT_VARIABLE name)
  file(WRITE ${TO}/${name} "${text}")
endforeach()
