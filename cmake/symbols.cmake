# Lets one compilation of a target serve both the program and the shared libraries. With its symbols
# hidden, position-independent code calls and inlines as directly as a program's does.
function(sectorkit_hide_symbols target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(NOT WIN32 AND NOT APPLE)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()
