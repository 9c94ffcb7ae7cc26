"""The parts of the lowering of tiles: analyses, and the instructions for each op."""
