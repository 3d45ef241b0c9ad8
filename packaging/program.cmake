set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

if(WIN32)
  add_subdirectory(windows)
endif()
install(TARGETS sectorkit)

# The program reads its command from these names. On Windows they are copies, since a batch file
# that runs another batch file never gets control back.
set(aliases rmb sectorcut)
foreach(alias IN LISTS aliases)
  if(WIN32)
    install(PROGRAMS $<TARGET_FILE:sectorkit> TYPE BIN RENAME ${alias}.exe)
  else()
    file(CREATE_LINK sectorkit ${CMAKE_CURRENT_BINARY_DIR}/${alias} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${alias} TYPE BIN)
  endif()
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(reference)
endif()

# Laid out as in the checkout, so that the manual's links hold.
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs ../editors ../examples ../samples TYPE DOC OPTIONAL)

# Header-only libraries become part of the program. Boost's licence asks for no notice with one.
set(licenses ${CMAKE_INSTALL_DOCDIR}/licenses)
foreach(package libcgal-dev libcli11-dev libstb-dev libtomlplusplus-dev libxsimd-dev nlohmann-json3-dev)
  string(REGEX REPLACE "^lib|3?-dev$" "" name ${package})
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${licenses} RENAME ${name}.txt OPTIONAL)
endforeach()
if(SECTORKIT_LICENSES)
  install(DIRECTORY ${SECTORKIT_LICENSES}/ DESTINATION ${licenses})
endif()
