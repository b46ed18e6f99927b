"""What poker's pages send, a module for each feature."""
