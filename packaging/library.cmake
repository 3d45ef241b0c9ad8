set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)

install(TARGETS sectorkit_public_sectorkit sectorkit_public_tools EXPORT sectorkit
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/sectorkit TYPE INCLUDE)

# The libraries are shared and their headers stand alone, so the package has nothing to look for.
include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/sectorkit)
write_basic_package_version_file(sectorkit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT sectorkit NAMESPACE sectorkit:: FILE sectorkit-config.cmake DESTINATION ${package})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sectorkit-config-version.cmake DESTINATION ${package})

# Its paths start from its own folder, so that the package works wherever it is unpacked.
file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH include_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(sectorkit.pc.in sectorkit.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sectorkit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(SECTORKIT_TESTS)
  # Here the C++ example meets our warnings and the linter. scripts/test-packages builds both
  # examples as users do.
  add_executable(check_and_build ../examples/library/check_and_build.cpp)
  target_link_libraries(check_and_build PRIVATE sectorkit::tools)
endif()
