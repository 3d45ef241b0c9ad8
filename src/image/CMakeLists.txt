find_package(PNG REQUIRED)
sectorkit_library(image sectorkit::base)
target_link_libraries(sectorkit_image PRIVATE PNG::PNG)
