# Makes sectorkit::NAME, the shared library libFILE, of SOURCES and of what they use of LINKS.
function(sectorkit_public_library name file)
  cmake_parse_arguments(PARSE_ARGV 2 its "" "" "SOURCES;LINKS")
  set(target sectorkit_public_${name})
  add_library(${target} SHARED ${its_SOURCES})
  add_library(sectorkit::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE ${its_LINKS})
  target_compile_features(${target} INTERFACE cxx_std_20)
  target_compile_definitions(${target} PRIVATE SECTORKIT_VERSION="${PROJECT_VERSION}")
  # Until version 1.0, a new minor version may change the calls.
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file} EXPORT_NAME ${name} DEFINE_SYMBOL SECTORKIT_EXPORTS
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  sectorkit_hide_symbols(${target})
  if(NOT WIN32 AND NOT APPLE)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()

sectorkit_public_library(sectorkit sectorkit SOURCES c_binding.cpp level_calls.cpp LINKS sectorkit::nodes)
sectorkit_public_library(tools sectorkit-tools SOURCES tools.cpp LINKS sectorkit::convert)
