"""The hot loops. Cards with the same boxes filled face the same choices, so each is a lane of a vector."""
