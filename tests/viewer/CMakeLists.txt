# The server is tested with another library's client.
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
sectorkit_test(viewer sectorkit::cli PkgConfig::httplib)
