sectorkit_library(io sectorkit::base)

# The macros of windows.h would leak.
set_source_files_properties(file_system.cpp folder_lock.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
