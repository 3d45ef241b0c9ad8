add_executable(write_reference main.cpp completions.cpp pages.cpp)
target_link_libraries(write_reference PRIVATE sectorkit::cli)
target_compile_options(write_reference PRIVATE -O0)
set_target_properties(write_reference PROPERTIES UNITY_BUILD ON)

set(here ${CMAKE_CURRENT_BINARY_DIR})
set(files options.md sectorkit.1 sectorkit.bash _sectorkit sectorkit.fish)
add_custom_command(OUTPUT ${files} COMMAND write_reference ${here} DEPENDS write_reference)
add_custom_target(reference ALL DEPENDS ${files})

set(page ${PROJECT_SOURCE_DIR}/docs/options.md)
add_custom_target(options_page COMMAND ${CMAKE_COMMAND} -E copy_if_different options.md ${page})
add_dependencies(options_page reference)
if(SECTORKIT_TESTS)
  add_test(NAME options_page
           COMMAND ${CMAKE_COMMAND} -DFRESH=${here}/options.md -DPAGE=${page}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check_page.cmake)
endif()

if(NOT WIN32)
  set(data ${CMAKE_INSTALL_DATADIR})
  install(FILES ${here}/sectorkit.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  foreach(alias IN LISTS aliases)
    file(CONFIGURE OUTPUT ${alias}.1 CONTENT ".so man1/sectorkit.1\n")
    install(FILES ${here}/${alias}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endforeach()
  install(FILES ${here}/sectorkit.bash DESTINATION ${data}/bash-completion/completions RENAME sectorkit)
  install(FILES ${here}/sectorkit.fish DESTINATION ${data}/fish/vendor_completions.d)
  # Debian's zsh looks for the first under /usr, and every zsh for the second under /usr/local.
  install(FILES ${here}/_sectorkit DESTINATION ${data}/zsh/vendor-completions)
  install(FILES ${here}/_sectorkit DESTINATION ${data}/zsh/site-functions)
endif()
