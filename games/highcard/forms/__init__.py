"""What High Card's pages send. The `simulate` command reads its options through the same forms."""
