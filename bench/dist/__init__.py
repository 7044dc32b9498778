"""Building, packing and running the programs that users download."""
