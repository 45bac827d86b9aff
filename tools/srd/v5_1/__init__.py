"""SRD 5.1, the 2014 rules. Each module with a `build` is one part of the pack."""
