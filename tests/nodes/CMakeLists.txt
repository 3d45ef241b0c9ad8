sectorkit_test(nodes sectorkit::nodes)
