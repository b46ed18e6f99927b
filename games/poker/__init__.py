"""Poker: Hold'em and Omaha."""
