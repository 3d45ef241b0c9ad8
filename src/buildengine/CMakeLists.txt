sectorkit_library(buildengine sectorkit::archive)
target_link_libraries(sectorkit_buildengine PRIVATE ZLIB::ZLIB)
