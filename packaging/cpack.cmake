set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The sectorkit developers")
set(CPACK_PACKAGE_DESCRIPTION
    "sectorkit builds the REJECT table of Doom-engine levels, and replaces RMB and
SectorCut. It also explains moving sectors, checks levels, and converts Doom,
Build and Jedi levels to Quake maps and glTF. The package holds the program,
and the C++ library as a CMake package.")
string(TOLOWER sectorkit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  # The library would be of no use without the ones that it was built with.
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} sectorkit program /)
else()
  set(CPACK_GENERATOR TGZ)
  if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only users of the library need these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libfmt-dev, liblzma-dev, libpng-dev, libzip-dev, pkg-config, zlib1g-dev")

include(CPack)
