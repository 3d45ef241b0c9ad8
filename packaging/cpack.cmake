set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The sectorkit developers")
set(CPACK_PACKAGE_DESCRIPTION
    "sectorkit builds the nodes, blockmap and REJECT of Doom levels, and replaces RMB and
SectorCut. It also explains moving sectors, checks levels, and converts Doom,
Build and Jedi levels to Quake maps and glTF. The package holds the program,
and the libraries for C and C++.")
string(TOLOWER sectorkit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  # The zip is for mappers, and has no libraries.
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

include(CPack)
