sectorkit_test(buildengine sectorkit::buildengine)
