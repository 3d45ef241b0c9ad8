# Debian's CMake package for libzip insists on its command-line tools.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)

sectorkit_library(archive sectorkit::base)
target_link_libraries(sectorkit_archive PRIVATE PkgConfig::libzip ZLIB::ZLIB)
