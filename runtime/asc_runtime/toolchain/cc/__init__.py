"""`asc-cc`, which takes bisheng's command line and builds for the CPU model."""
