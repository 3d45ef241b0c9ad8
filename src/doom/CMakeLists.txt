sectorkit_library(doom sectorkit::geometry sectorkit::wad)
target_link_libraries(sectorkit_doom PRIVATE ZLIB::ZLIB)
