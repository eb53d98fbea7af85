"""Many whole donnes: simulations, their files, and matches between players."""
