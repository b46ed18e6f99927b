"""The pages that deal cards or judge them."""
