set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)

get_property(folders GLOBAL PROPERTY sectorkit_src_libraries)
set(headers "")
foreach(folder IN LISTS folders)
  set_target_properties(sectorkit_${folder} PROPERTIES EXPORT_NAME ${folder})
  target_compile_features(sectorkit_${folder} INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
  install(TARGETS sectorkit_${folder} EXPORT sectorkit
          ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/sectorkit
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  file(GLOB_RECURSE own CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.hpp)
  list(APPEND headers ${own})
endforeach()

# These need xsimd, and only the library's own source files include them.
list(FILTER headers EXCLUDE REGEX "_simd\\.hpp$")
set(copies ${CMAKE_CURRENT_BINARY_DIR}/include/sectorkit)
add_custom_command(
  OUTPUT headers.stamp
  COMMAND ${CMAKE_COMMAND} "-DHEADERS=${headers}" -DFROM=${PROJECT_SOURCE_DIR}/src -DTO=${copies}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/copy_headers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch headers.stamp
  DEPENDS ${headers} copy_headers.cmake
  VERBATIM)
add_custom_target(headers ALL DEPENDS headers.stamp)
install(DIRECTORY ${copies} TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/sectorkit)
write_basic_package_version_file(sectorkit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT sectorkit NAMESPACE sectorkit:: FILE sectorkit-targets.cmake DESTINATION ${package})
install(FILES sectorkit-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/sectorkit-config-version.cmake
              ../cmake/libzip.cmake
        DESTINATION ${package})

if(SECTORKIT_TESTS AND NOT WIN32)
  # Here the example meets our warnings and the linter. scripts/test-packages builds it as users do.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/in_tree)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR}/in_tree/sectorkit SYMBOLIC)
  add_executable(load_level ../examples/library/load_level.cpp)
  target_include_directories(load_level PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/in_tree)
  target_link_libraries(load_level PRIVATE sectorkit::io sectorkit::reject)
endif()
