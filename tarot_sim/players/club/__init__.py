"""Hand-written players that track cards and voids."""
