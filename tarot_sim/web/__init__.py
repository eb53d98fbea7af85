"""`tarot-sim serve`: pages over the public API. docs/web.md describes them."""
