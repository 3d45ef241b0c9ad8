sectorkit_test(api sectorkit::sectorkit sectorkit::tools)
