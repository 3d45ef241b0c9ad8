# What `cmake --install` and CPack deliver.
set(SECTORKIT_LICENSES "" CACHE PATH "A folder of the notices of statically linked libraries")

if(WIN32)
  # Windows' users unpack one folder, and look for the program at its top.
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
endif()
include(GNUInstallDirs)

include(library.cmake)
if(SECTORKIT_PROGRAM)
  include(program.cmake)
  include(cpack.cmake)
endif()
