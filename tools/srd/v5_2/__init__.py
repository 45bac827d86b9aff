"""SRD 5.2, the 2024 rules. Each module with a `build` is one part of the pack."""
