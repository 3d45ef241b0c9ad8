find_package(BZip2 REQUIRED)
find_package(LibLZMA REQUIRED)

sectorkit_library(archive sectorkit::wad)
target_link_libraries(sectorkit_archive PRIVATE BZip2::BZip2 LibLZMA::LibLZMA ZLIB::ZLIB)
