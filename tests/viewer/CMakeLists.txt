sectorkit_test(viewer sectorkit::cli httplib::httplib)
