"""The host's tiling API: plain C++, whose entries are its prototypes."""
