"""Rate limits, and the gates that heavy work passes."""
