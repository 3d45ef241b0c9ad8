sectorkit_test(project)
