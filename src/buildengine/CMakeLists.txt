sectorkit_library(buildengine sectorkit::archive sectorkit::world)
target_link_libraries(sectorkit_buildengine PRIVATE ZLIB::ZLIB)
