"""Each stored format, key by key. docs/storage.md describes them."""
