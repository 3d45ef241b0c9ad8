find_package(PNG REQUIRED)
sectorkit_library(image sectorkit::geometry)
target_link_libraries(sectorkit_image PRIVATE PNG::PNG)

find_path(STB_INCLUDE_DIR stb_easy_font.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(sectorkit_image SYSTEM PRIVATE ${STB_INCLUDE_DIR})
