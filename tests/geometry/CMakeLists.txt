sectorkit_test(geometry sectorkit::geometry)
