sectorkit_library(wad sectorkit::base)
target_link_libraries(sectorkit_wad PRIVATE ZLIB::ZLIB)
