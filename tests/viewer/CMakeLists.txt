sectorkit_test(viewer sectorkit::cli PkgConfig::httplib)
