"""Key plants, and what the network can bear to lose."""
