sectorkit_library(project sectorkit::buildengine sectorkit::check sectorkit::io sectorkit::jedi
                  sectorkit::nodes sectorkit::regions sectorkit::reject_query)

# As headers alone, so that the program loads one library fewer.
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
target_include_directories(sectorkit_project SYSTEM PRIVATE ${TOML_INCLUDE_DIR})

# toml++ is slow to compile.
set_source_files_properties(project_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
